import type { ReactNode } from 'react';
import { useReply } from '../../api/hooks.ts';
import { Loaded } from '../../shell/states.tsx';
import { linkToMessage } from '../address.ts';
import { Letter } from '../inbox/message.tsx';

/** The mail that a task came from. */
export function Source({ id }: { id: string }): ReactNode {
  const reply = useReply('GET /messages/:id', { id });
  return (
    <section className="source stack" aria-label="The message that it came from">
      <Loaded reply={reply} what="its message">
        {(message) => (
          <>
            <a className="subject" href={linkToMessage(id)}>
              {message.subject || '(no subject)'}
            </a>
            <Letter message={message} />
          </>
        )}
      </Loaded>
    </section>
  );
}

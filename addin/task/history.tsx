import type { ReactNode } from 'react';
import { useReply } from '../api/hooks.ts';
import { useSession } from '../shell/session.ts';
import { Loaded } from '../shell/states.tsx';

export function TaskHistory({ id }: { id: string }): ReactNode {
  const { time } = useSession();
  const reply = useReply('GET /tasks/:id/history', { id });
  return (
    <div className="drawer">
      <Loaded reply={reply} what="its history">
        {({ events }) => (
          <ol className="timeline" aria-label="History">
            {events.map(({ number, at, text }) => (
              <li key={number}>
                <p>{text}</p>
                <time className="quiet small" dateTime={at}>
                  {time.moment(at)}
                </time>
              </li>
            ))}
          </ol>
        )}
      </Loaded>
    </div>
  );
}

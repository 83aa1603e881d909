import { Avatar } from '@fluentui/react-components';
import { AttachRegular, DeleteRegular, DismissRegular } from '@fluentui/react-icons';
import type { ReactNode } from 'react';
import type { MessageView } from '../../../core/api/mail.ts';
import type { Person } from '../../../core/person.ts';
import { useReply } from '../../api/hooks.ts';
import { Pane } from '../../pane/pane.tsx';
import { useSelectedMailText } from '../../pane/selection.ts';
import { AnswerAs } from '../../sample/answer-as.tsx';
import { IconButton } from '../../shell/icon-button.tsx';
import { useSession } from '../../shell/session.ts';
import { Loaded } from '../../shell/states.tsx';
import { amend } from '../address.ts';
import { MessageBody } from './body.tsx';

const NAMES_SHOWN = 6;

export const namesOf = (people: Person[]): string => people.map(({ name, email }) => name || email).join('; ');

function Recipients({ label, people }: { label: string; people: Person[] }): ReactNode {
  if (people.length === 0) return null;
  if (people.length <= NAMES_SHOWN) return <p>{`${label}: ${namesOf(people)}`}</p>;
  return (
    <details>
      <summary>{`${label}: ${people.length} people`}</summary>
      {namesOf(people)}
    </details>
  );
}

/** A message's people, date and text. */
export function Letter({ message }: { message: MessageView }): ReactNode {
  const { time } = useSession();
  const { from, attachments } = message;
  return (
    <>
      {message.gone && (
        <p className="banner gone">
          <DeleteRegular />
          This message has been deleted from your mailbox.
        </p>
      )}
      <div className="sender">
        <Avatar name={namesOf([from])} color="colorful" size={40} aria-hidden />
        <div className="grow">
          <p>
            <strong>{namesOf([from])}</strong> {from.name && <span className="quiet small">{from.email}</span>}
          </p>
          <div className="quiet small">
            <Recipients label="To" people={message.to} />
            <Recipients label="Cc" people={message.cc} />
            <time dateTime={message.sentAt}>{time.moment(message.sentAt)}</time>
          </div>
        </div>
      </div>
      {attachments.length > 0 && (
        <p className="row quiet">
          <AttachRegular aria-label="Attachments" fontSize={16} />
          {attachments.join(', ')}
        </p>
      )}
      <MessageBody message={message} />
    </>
  );
}

export function OpenMessage({ id }: { id: string }): ReactNode {
  const reply = useReply('GET /messages/:id', { id });
  const selection = useSelectedMailText();

  return (
    <>
      <section className="letter surface stack" aria-label="Message">
        <div className="row subject">
          <h2 className="grow">{reply.data ? reply.data.subject || '(no subject)' : 'Message'}</h2>
          <IconButton icon={DismissRegular} label="Close the message" onClick={() => amend({ message: undefined })} />
        </div>
        <Loaded reply={reply} what="this message">
          {(message) => <Letter message={message} />}
        </Loaded>
        {reply.data && <AnswerAs messageId={id} />}
      </section>
      {reply.data && (
        <section className="beside surface" aria-label="Tasks in this message">
          <Pane messageId={id} selection={selection} />
        </section>
      )}
    </>
  );
}

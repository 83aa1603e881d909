import { type ReactNode, useState } from 'react';
import type { Reason } from '../../core/api/history.ts';
import { useReply } from '../api/hooks.ts';
import { ConsoleLink } from '../console/link.tsx';
import { Loaded } from '../shell/states.tsx';
import { bringIntoView } from './into-view.ts';
import './history.css';

interface AskProps {
  /** What the server is asked about, as in `rank:ID`. */
  id: string;
  label?: string;
  /** What is asked about, where the label stands beside it. */
  children?: ReactNode;
  /** Whether the answer begins by saying what it explains. */
  headed?: boolean;
}

export const MailLink = ({ id }: { id?: string }): ReactNode =>
  id && <ConsoleLink to={{ page: 'inbox', message: id }}>Open the mail</ConsoleLink>;

/** A question that opens into its answer. */
export function AskWhy({ id, label = 'Why?', children, headed = !children }: AskProps): ReactNode {
  const [asked, setAsked] = useState(false);
  return (
    <div className="ask-why">
      <p>
        {children}{' '}
        <button type="button" className="link" aria-expanded={asked} onClick={() => setAsked(!asked)}>
          {label}
        </button>
      </p>
      {asked && <Why id={id} headed={headed} />}
    </div>
  );
}

function Because({ reason: { text, id, mailId } }: { reason: Reason }): ReactNode {
  return (
    <li>
      {id ? (
        <AskWhy id={id}>{text}</AskWhy>
      ) : (
        <p>
          {text} <MailLink id={mailId} />
        </p>
      )}
    </li>
  );
}

/** An answer from the record. `headed` is false where what it explains has just been said. */
export function Why({ id, headed = true }: { id: string; headed?: boolean }): ReactNode {
  return (
    <Loaded reply={useReply('GET /why/:id', { id })} what="the reasons">
      {({ text, because, also = [] }) => (
        <div ref={bringIntoView} className="why">
          {headed && <strong>{text}</strong>}
          <ul aria-label="Reasons">
            {because.map((reason) => (
              <Because key={`${reason.id} ${reason.text}`} reason={reason} />
            ))}
            {because.length === 0 && <li className="quiet">Nothing more is on record.</li>}
          </ul>
          {headed &&
            also.map((question) => question.id && <AskWhy key={question.id} id={question.id} label={question.text} />)}
        </div>
      )}
    </Loaded>
  );
}

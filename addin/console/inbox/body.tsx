import { type ReactNode, useMemo } from 'react';
import type { MessageView } from '../../../core/api/mail.ts';
import type { BodyPart } from '../../../core/reading.ts';
import { highlight } from './highlight.ts';

const FOLDED: Partial<Record<BodyPart['kind'], string>> = {
  quote: 'Earlier messages',
  forward: 'Forwarded message',
  disclaimer: 'Disclaimer',
};

function Part({ part: { kind, text }, evidence }: { part: BodyPart; evidence: string[] }): ReactNode {
  const stretches = useMemo(() => highlight(text.trim(), evidence), [text, evidence]);
  const words = (
    <p className={kind === 'own' ? 'words' : 'words quiet'}>
      {stretches.map(({ from, text, marked }) => (marked ? <mark key={from}>{text}</mark> : text))}
    </p>
  );
  const label = FOLDED[kind];
  if (!label) return words;
  // A forward explains the ask above it, so it starts open.
  return (
    <details open={kind === 'forward'}>
      <summary>{label}</summary>
      {words}
    </details>
  );
}

/** The mail as text alone: nothing in it is markup, a link or a thing to fetch. */
export function MessageBody({ message: { parts, tasks, gone } }: { message: MessageView }): ReactNode {
  const evidence = useMemo(() => tasks.flatMap((task) => task.evidence), [tasks]);
  if (!parts)
    return (
      <p className="quiet">Radar no longer keeps this message’s text. {!gone && 'Open it in your mail program.'}</p>
    );
  const shown = parts.filter(({ text }) => text.trim());
  if (shown.length === 0) return <p className="quiet">This message has no text that Radar can show.</p>;
  return (
    <div className="mail-body stack">
      {shown.map((part, index) => (
        <Part key={index} part={part} evidence={evidence} />
      ))}
    </div>
  );
}

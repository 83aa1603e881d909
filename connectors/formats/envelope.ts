import { decodeWords } from 'postal-mime';
import { digestOfAll } from '../../core/digest.ts';
import type { Message } from '../../core/message.ts';
import type { Person } from '../../core/person.ts';
import { parsePeople, withExchangeNames } from './addresses.ts';
import type { Body } from './body.ts';
import { repairText } from './charset.ts';
import { dateOf } from './mail-date.ts';

/** What the headers say. `messageId` is empty when they give none. */
export type Envelope = Omit<Message, keyof Body>;

function idsIn(value: string): string[] {
  const bracketed = value.replace(/\s+/g, '').match(/<[^<>]+>/g);
  return bracketed ?? value.split(/[\s,<>]+/).flatMap((word) => (word.includes('@') ? `<${word}>` : []));
}

export function readEnvelope(headers: Message['headers']): Envelope {
  const all = (wanted: string): string[] => headers.filter(({ name }) => name === wanted).map(({ value }) => value);
  const first = (name: string): string => all(name)[0] ?? '';
  const people = (name: string): Person[] => withExchangeNames(all(name).flatMap(parsePeople), first(`x-${name}`));

  const id = decodeWords(first('message-id')).trim();
  const messageId = idsIn(id)[0] ?? (/^[^\s<>]+$/.test(id) ? `<${id}>` : '');
  const ancestors = ['references', 'in-reply-to'].flatMap((name) => idsIn(decodeWords(first(name))));
  const authors = people('from');
  return {
    messageId,
    references: [...new Set(ancestors.reverse())].reverse().filter((ancestor) => ancestor !== messageId),
    subject: repairText(decodeWords(first('subject')))
      .replace(/\s+/g, ' ')
      .trim(),
    from: authors.find(({ email }) => email) ?? authors[0] ?? people('sender')[0] ?? { email: '' },
    to: people('to'),
    cc: people('cc'),
    replyTo: people('reply-to'),
    ...dateOf(headers),
    headers,
  };
}

/** The same for every copy of a mail, whatever its line ends and whichever servers it passed. */
function contentId({ from, to, subject, sentAt }: Envelope, { text, html, attachments }: Body): string {
  const words = (text ?? html ?? '').replace(/\s+/g, ' ').trim();
  const digest = digestOfAll(
    from,
    to,
    subject,
    sentAt,
    words,
    attachments.map(({ name }) => name),
  );
  return `<${digest}@radar.invalid>`;
}

export const toMessage = (envelope: Envelope, body: Body): Message => ({
  ...envelope,
  ...body,
  messageId: envelope.messageId || contentId(envelope, body),
});

import { randomUUID } from 'node:crypto';
import { convert } from 'html-to-text';
import { bareSubject, type Message } from '../../core/message.ts';
import type { Person } from '../../core/person.ts';
import type { KnownPerson } from '../../core/reading.ts';
import type { Instant } from '../../core/time/instant.ts';
import { inZone } from '../../core/time/local-time.ts';
import { parseInvitation } from '../formats/invitation.ts';

/** A mail as its writer sees it. */
export interface Letter {
  from: string;
  to: string[];
  cc?: string[];
  subject: string;
  text?: string;
  html?: string;
  headers?: Record<string, string>;
  /** An attached invitation. */
  ics?: string;
}

/** The message that a mail client would make of a letter. */
export function compose(
  letter: Letter,
  parent: Message | undefined,
  now: Instant,
  personAt: (email: string) => KnownPerson,
): Message {
  const person = (email: string): Person => ({ email, name: personAt(email).name });
  const headers = Object.entries(letter.headers ?? {}).map(([name, value]) => ({ name: name.toLowerCase(), value }));
  const given = (name: string): string => headers.find((header) => header.name === name)?.value ?? '';
  const statedParents = `${given('references')} ${given('in-reply-to')}`.match(/<[^<>]+>/g) ?? [];
  return {
    messageId: given('message-id') || `<${randomUUID()}@local.invalid>`,
    references: parent ? [...parent.references, parent.messageId] : statedParents,
    subject: letter.subject,
    from: person(letter.from),
    to: letter.to.map(person),
    cc: (letter.cc ?? []).map(person),
    replyTo: (
      given('reply-to')
        .toLowerCase()
        .match(/[^\s<>,]+@[^\s<>,]+/g) ?? []
    ).map(person),
    sentAt: now,
    utcOffset: inZone(now, personAt(letter.from).timeZone ?? 'UTC').offsetNanoseconds / 60e9,
    text: letter.text ?? null,
    html: letter.html ?? null,
    headers,
    attachments: [],
    encrypted: false,
    invitation: letter.ics === undefined ? undefined : parseInvitation(letter.ics),
  };
}

const listed = (people: Person[]): string =>
  people.map(({ name, email }) => (name ? `${name} <${email}>` : email)).join('; ');

/** A reply above the mail that it answers, quoted as Outlook does. */
export function quotingReply(parent: Message, text: string, zone: string): Pick<Letter, 'subject' | 'text'> {
  const sent =
    parent.sentAt &&
    new Date(parent.sentAt).toLocaleString('en-US', { timeZone: zone, dateStyle: 'full', timeStyle: 'short' });
  const heading = [
    '________________________________',
    `From: ${listed([parent.from])}`,
    sent && `Sent: ${sent.replace(' at ', ' ')}`,
    `To: ${listed(parent.to)}`,
    parent.cc.length > 0 && `Cc: ${listed(parent.cc)}`,
    `Subject: ${parent.subject}`,
  ];
  const quoted = parent.text ?? convert(parent.html ?? '');
  return {
    subject: `RE: ${bareSubject(parent.subject)}`,
    text: `${text}\n\n${heading.filter(Boolean).join('\n')}\n\n${quoted}`,
  };
}

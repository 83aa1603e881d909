import MailComposer from 'nodemailer/lib/mail-composer';
import type { OutgoingMail } from '../../core/action.ts';
import type { Identity } from '../../core/person.ts';
import type { Instant } from '../../core/time/instant.ts';
import { spokenTime, type Zone } from '../../core/time/local-time.ts';
import { type OutgoingInvitation, writeInvitation } from './write-invitation.ts';

export type Letter = Pick<OutgoingMail, 'to' | 'subject' | 'text' | 'html'> & {
  cc?: string[];
  messageId?: string;
  inReplyTo?: string;
  headers?: Record<string, string>;
  icalEvent?: { method: string; content: string };
};

const PREFIXES = { REQUEST: '', CANCEL: 'Cancelled: ', REPLY: 'Answer: ', COUNTER: 'New time proposed: ' };

/** An Internet mail from the user, marked as Radar's. */
export async function writeMail(letter: Letter, { email, name = '' }: Identity, at: Instant): Promise<string> {
  const mime = new MailComposer({
    ...letter,
    from: { name, address: email },
    references: letter.inReplyTo,
    date: new Date(at),
    headers: { 'X-Radar': '1', ...letter.headers },
    newline: 'windows',
    disableFileAccess: true,
    disableUrlAccess: true,
  });
  return String(await mime.compile().build());
}

/** The mail that carries an invitation (RFC 6047). It may have nobody to go to. */
export function letterWith(
  invitation: OutgoingInvitation,
  zone: Zone,
  at: Instant,
): Letter & Required<Pick<Letter, 'icalEvent'>> {
  const { method, response, organizer, attendees, room, start, note } = invitation;
  return {
    to: response ? [organizer] : [...attendees, ...(room ? [room] : [])],
    subject: PREFIXES[method] + invitation.subject,
    text: [`${spokenTime(start, zone)} (${zone})`, note].filter(Boolean).join('\n\n'),
    icalEvent: { method, content: writeInvitation(invitation, at) },
  };
}

import { createHash } from 'node:crypto';
import MailComposer from 'nodemailer/lib/mail-composer';
import type { OutgoingMail } from '../../../core/action.ts';
import type { Identity } from '../../../core/person.ts';
import type { Storage } from '../../../core/ports/storage.ts';
import type { Instant } from '../../../core/time/instant.ts';
import { inZone, spokenTime } from '../../../core/time/local-time.ts';
import { type OutgoingInvitation, writeInvitation } from '../../formats/write-invitation.ts';

export const OUTBOX = 'outbox';

const PREFIXES = { REQUEST: '', CANCEL: 'Cancelled: ', REPLY: 'Answer: ', COUNTER: 'New time proposed: ' };

type Letter = Pick<OutgoingMail, 'to' | 'subject' | 'text' | 'html'> & {
  cc?: string[];
  messageId?: string;
  inReplyTo?: string;
  icalEvent?: { method: string; content: string };
};

/** The folder that stands in for sending. The same `key` gives the same file, so a second try makes no second mail. */
export class Outbox {
  constructor(
    private readonly storage: Storage,
    private readonly me: Identity,
  ) {}

  private nameOf(subject: string, key: string, at: Instant): string {
    const words = [...subject.replace(/[^\p{L}\p{N}]+/gu, ' ').trim()].slice(0, 40).join('').trim();
    const mark = createHash('sha256').update(key).digest('hex').slice(0, 8);
    return `${OUTBOX}/${[inZone(at, this.me.timeZone).toPlainDate(), words, mark].filter(Boolean).join(' ')}`;
  }

  async saveMail(letter: Letter, key: string, at: Instant): Promise<void> {
    const { email, name = '' } = this.me;
    const mime = new MailComposer({
      ...letter,
      from: { name, address: email },
      references: letter.inReplyTo,
      date: new Date(at),
      // With X-Unsent, Outlook opens the file as a mail to send.
      headers: { 'X-Radar': '1', 'X-Unsent': '1' },
      newline: 'windows',
      disableFileAccess: true,
      disableUrlAccess: true,
    });
    this.storage.write(`${this.nameOf(letter.subject, key, at)}.eml`, String(await mime.compile().build()));
  }

  removeMail(subject: string, key: string, at: Instant): void {
    this.storage.remove(`${this.nameOf(subject, key, at)}.eml`);
  }

  /** The `.ics` is for the user's own calendar, and the `.eml` takes it to the others. */
  async saveInvitation(invitation: OutgoingInvitation, at: Instant): Promise<void> {
    const { method, uid, due, sequence, response, organizer, attendees, room, start, note } = invitation;
    const subject = PREFIXES[method] + invitation.subject;
    const key = [method, uid, due, sequence, response].join();
    const content = writeInvitation(invitation, at);
    this.storage.write(`${this.nameOf(subject, key, at)}.ics`, content);
    const to = response ? [organizer] : [...attendees, ...(room ? [room] : [])];
    const text = [`${spokenTime(start, this.me.timeZone)} (${this.me.timeZone})`, note].filter(Boolean).join('\n\n');
    if (to.length > 0) await this.saveMail({ to, subject, text, icalEvent: { method, content } }, key, at);
  }
}

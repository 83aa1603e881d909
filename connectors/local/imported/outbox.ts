import { createHash } from 'node:crypto';
import type { Identity } from '../../../core/person.ts';
import type { Storage } from '../../../core/ports/storage.ts';
import type { Instant } from '../../../core/time/instant.ts';
import { inZone } from '../../../core/time/local-time.ts';
import type { OutgoingInvitation } from '../../formats/write-invitation.ts';
import { type Letter, letterWith, writeMail } from '../../formats/write-mail.ts';

export const OUTBOX = 'outbox';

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
    // With X-Unsent, Outlook opens the file as a mail to send.
    const mime = await writeMail({ ...letter, headers: { 'X-Unsent': '1' } }, this.me, at);
    this.storage.write(`${this.nameOf(letter.subject, key, at)}.eml`, mime);
  }

  removeMail(subject: string, key: string, at: Instant): void {
    this.storage.remove(`${this.nameOf(subject, key, at)}.eml`);
  }

  /** The `.ics` is for the user's own calendar, and the `.eml` takes it to the others. */
  async saveInvitation(invitation: OutgoingInvitation, at: Instant): Promise<void> {
    const { method, uid, due, sequence, response } = invitation;
    const key = [method, uid, due, sequence, response].join();
    const letter = letterWith(invitation, this.me.timeZone, at);
    this.storage.write(`${this.nameOf(letter.subject, key, at)}.ics`, letter.icalEvent.content);
    if (letter.to.length > 0) await this.saveMail(letter, key, at);
  }
}

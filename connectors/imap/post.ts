import type { ImapFlow } from 'imapflow';
import { digestOfAll } from '../../core/digest.ts';
import { domainOf } from '../../core/person.ts';
import { PortFailure } from '../../core/ports/failure.ts';
import type { OutgoingInvitation } from '../formats/write-invitation.ts';
import { letterWith, writeMail } from '../formats/write-mail.ts';
import type { ImapOptions } from './account.ts';
import { ownFolders } from './folders.ts';
import { Ledger } from './ledger.ts';
import { checkAlive, openFolder, search, withImap } from './session.ts';
import { withSmtp } from './smtp.ts';

/** The UIDs of a mail in a folder, which is left open. */
export async function copiesIn(client: ImapFlow, path: string, messageId: string): Promise<number[]> {
  await openFolder(client, path);
  return search(client, { header: { 'message-id': messageId }, deleted: false });
}

export async function remove(client: ImapFlow, path: string, uids: number[]): Promise<void> {
  if (uids.length === 0) return;
  await openFolder(client, path, false);
  // Without UIDPLUS, an expunge would also take whatever the user has marked as deleted.
  const isExact = client.capabilities.has('UIDPLUS') || client.enabled.has('IMAP4REV2');
  const done = isExact
    ? await client.messageDelete(uids, { uid: true })
    : await client.messageFlagsAdd(uids, ['\\Deleted'], { uid: true });
  if (!done) throw new PortFailure('unavailable', 'The IMAP server would not delete a draft.');
}

/** Sends no mail twice unasked, whatever fails and whenever Radar stops, and keeps a copy in Sent. */
export class Post {
  private readonly ledger: Ledger;

  constructor(private readonly options: ImapOptions) {
    this.ledger = new Ledger(options.storage, options.me.id, options.clock);
  }

  messageIdFor(...parts: unknown[]): string {
    const { email } = this.options.me;
    return `<${digestOfAll(email, ...parts)}@${new URL(`https://${domainOf(email)}`).hostname}>`;
  }

  /** Sent is asked too, since the ledger may be from a backup, and the user may have sent a draft themselves. */
  async wasSent(messageId: string): Promise<boolean> {
    if (this.ledger.read().mail[messageId]?.state === 'sent') return true;
    return withImap(
      await this.options.account(),
      async (client) => (await copiesIn(client, (await ownFolders(client)).sent, messageId)).length > 0,
    );
  }

  forgetUnclear(messageId: string): void {
    if (this.ledger.read().mail[messageId]?.state === 'unclear') this.ledger.note(messageId, null);
  }

  /** For mail that `wasSent` does not know. */
  async send(
    { messageId, to, subject }: { messageId: string; to: string[]; subject: string },
    mime: string,
  ): Promise<void> {
    const { ledger, options } = this;
    if (ledger.read().mail[messageId]) throw new PortFailure('unknown', 'Radar cannot tell whether the mail was sent.');
    const account = await options.account();
    const refused = await withSmtp(account, async (submit) => {
      ledger.note(messageId, { state: 'unclear' });
      return submit(options.me.email, to, mime).catch((error) => {
        if (error instanceof PortFailure && error.kind !== 'unknown') ledger.note(messageId, null);
        throw error;
      });
    });
    ledger.note(messageId, { state: 'sent', unfiled: mime });
    if (refused.length > 0)
      await options.tell(
        `“${subject}” did not go to ${refused.join(', ')}, whom the SMTP server refused. The others got it.`,
      );
    await withImap(account, (client) => this.fileCopies(client)).catch(() =>
      options.tell(
        `“${subject}” was sent, but is not in your Sent folder yet. Radar will keep trying to put it there.`,
      ),
    );
  }

  /** Puts what has been sent in Sent, unless the server has done so itself, and takes its draft away. */
  async fileCopies(client: ImapFlow): Promise<void> {
    for (const [messageId, { unfiled }] of Object.entries(this.ledger.read().mail)) {
      if (!unfiled) continue;
      const { sent, drafts } = await ownFolders(client);
      await remove(client, drafts, await copiesIn(client, drafts, messageId));
      if ((await copiesIn(client, sent, messageId)).length === 0) await client.append(sent, unfiled, ['\\Seen']);
      checkAlive(client);
      this.ledger.note(messageId, { state: 'sent' });
    }
  }

  /** After an unclear result the change stands, since the others have probably heard of it, and the user is told. */
  async invite(invitation: OutgoingInvitation): Promise<void> {
    const { me, clock, tell } = this.options;
    const letter = letterWith(invitation, me.timeZone, clock());
    if (letter.to.length === 0) return;
    const { method, uid, due, sequence, response, start, end } = invitation;
    const [topic, news] = [digestOfAll(uid, due, letter.to), digestOfAll(method, sequence, response, start, end)];
    const messageId = this.messageIdFor(topic, news, this.ledger.numberOf(topic, news));
    if (await this.wasSent(messageId)) return;
    await this.send({ ...letter, messageId }, await writeMail({ ...letter, messageId }, me, clock())).catch((error) => {
      if (!(error instanceof PortFailure && error.kind === 'unknown')) throw error;
      const people = letter.to.join(', ');
      return tell(
        `Radar cannot tell whether “${letter.subject}” reached ${people}, and will not send it twice. Ask them.`,
      );
    });
  }
}

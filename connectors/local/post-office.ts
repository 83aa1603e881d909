import { randomUUID } from 'node:crypto';
import { Refusal } from '../../core/errors.ts';
import { participantsOf } from '../../core/mail.ts';
import { header, type Message } from '../../core/message.ts';
import type { ReadMailPort, WriteMailPort } from '../../core/ports/connector.ts';
import { PortFailure } from '../../core/ports/failure.ts';
import type { Clock } from '../../core/time/instant.ts';
import { compose, type Letter, quotingReply } from './compose.ts';
import type { Faults } from './faults.ts';
import { type Cast, type LocalState, personIn, type WrittenMail } from './state.ts';

/** Everyone's mailboxes, inside the organisation and outside it. */
export class PostOffice {
  private readonly named = new Map<string, Message>();

  constructor(
    private readonly cast: Cast,
    private readonly state: LocalState,
    private readonly clock: Clock,
  ) {}

  private compose(letter: Letter, parent?: Message): Message {
    return compose(letter, parent, this.clock(), (email) => personIn(this.cast, email));
  }

  /** Puts a mail in its sender's Sent Items and in its recipients' inboxes. */
  deliver(message: Message): void {
    const { state } = this;
    state.revision += 1;
    const source = `local:${state.revision}`;
    // A forger has no access to the real sender's Sent Items.
    const forged = /(dmarc|compauth)=fail/i.test(header(message, 'authentication-results') ?? '');
    if (!forged) state.mail.push({ owner: message.from.email, message, folder: 'sent', source });
    for (const owner of new Set([...message.to, ...message.cc].map(({ email }) => email))) {
      state.mail.push({ owner, message, folder: 'inbox', source });
    }
  }

  /** Sends a mail. `id` names it, so that a later one can be `inReplyTo` it. */
  post({ id, inReplyTo, ...letter }: Letter & { id?: string; inReplyTo?: string }): void {
    const parent = inReplyTo === undefined ? undefined : this.named.get(inReplyTo);
    if (inReplyTo !== undefined && !parent) throw new Refusal('invalid', `No earlier mail has the id "${inReplyTo}".`);
    const message = this.compose(letter, parent);
    if (id !== undefined) this.named.set(id, message);
    this.deliver(message);
  }

  /** Replies to all on a mail that this person got: by default, the newest. */
  replyToAll(from: string, text: string, messageId?: string): void {
    const parent = this.state.mail
      .filter(({ owner, folder }) => owner === from && folder === 'inbox')
      .findLast(({ message }) => messageId === undefined || message.messageId === messageId)?.message;
    if (!parent) throw new Refusal('invalid', `${from} has had no ${messageId ? 'such ' : ''}mail to reply to.`);
    const others = (emails: string[]): string[] => [...new Set(emails)].filter((email) => email !== from);
    const to = others(participantsOf({ ...parent, cc: [] }).map(({ email }) => email));
    const cc = others(parent.cc.map(({ email }) => email));
    this.deliver(
      this.compose(
        { from, to, cc, ...quotingReply(parent, text, personIn(this.cast, from).timeZone ?? 'UTC') },
        parent,
      ),
    );
  }

  portsFor(owner: string, faults: Faults): { readMail: ReadMailPort; writeMail: Required<WriteMailPort> } {
    const { state } = this;
    const written = (matches: (one: WrittenMail) => boolean): WrittenMail | undefined =>
      state.written.find((one) => one.owner === owner && matches(one));
    return {
      readMail: {
        changes: async (cursor) => ({
          arrived: state.mail.slice(Number(cursor)).filter((delivery) => delivery.owner === owner),
          cursor: String(state.mail.length),
          more: false,
        }),
      },
      writeMail: {
        saveDraft: (mail, key, parent) =>
          faults.around('draft', () => {
            const known = state.mail.find(({ message }) => message.messageId === parent?.messageId)?.message;
            const headers = { 'X-Radar': '1', ...(parent && { 'In-Reply-To': parent.messageId }) };
            const message = this.compose({ ...mail, from: owner, headers }, known);
            const id = randomUUID();
            state.written.push({ id, key, owner, mail, message, at: this.clock(), sent: false });
            state.revision += 1;
            return { id, messageId: message.messageId };
          }),
        findDraft: async (key) => {
          const draft = written((one) => one.key === key);
          return draft ? { id: draft.id, messageId: draft.message.messageId } : null;
        },
        discardDraft: async (id) => {
          const draft = written((one) => one.id === id && !one.sent && one.message.text === one.mail.text);
          state.written = state.written.filter((one) => one !== draft);
          state.revision += 1;
        },
        send: (id) =>
          faults.around('send', () => {
            const draft = written((one) => one.id === id && !one.sent);
            if (!draft) throw new PortFailure('rejected', 'The draft is no longer there.');
            Object.assign(draft, { sent: true, at: this.clock(), message: { ...draft.message, sentAt: this.clock() } });
            this.deliver(draft.message);
          }),
        wasSent: async (id) => written((one) => one.id === id)?.sent ?? false,
      },
    };
  }
}

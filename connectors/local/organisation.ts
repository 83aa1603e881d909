import { Refusal } from '../../core/errors.ts';
import { participantsOf } from '../../core/mail.ts';
import type { Delivery, Message } from '../../core/message.ts';
import type { Colleague, Connector } from '../../core/ports/connector.ts';
import type { Room } from '../../core/reading.ts';
import type { Clock } from '../../core/time/instant.ts';
import { compose, type Letter, quotingReply } from './compose.ts';

export interface Cast {
  domains: string[];
  /** Outsiders too, whose zones set the dates of their mail. */
  people: Colleague[];
  rooms: Room[];
}

/** An organisation's mail system in memory, and the people outside it. */
export class LocalOrganisation {
  /** Goes up whenever a mailbox changes. */
  revision = 0;
  private readonly mailboxes = new Map<string, Delivery[]>();
  private readonly named = new Map<string, Message>();

  constructor(
    private readonly cast: Cast,
    private readonly clock: Clock,
  ) {}

  private personAt = (email: string): Colleague =>
    this.cast.people.find((person) => person.email === email) ?? { email };

  private mailboxOf(email: string): Delivery[] {
    const mailbox = this.mailboxes.get(email) ?? [];
    this.mailboxes.set(email, mailbox);
    return mailbox;
  }

  private deliver(message: Message): void {
    this.revision += 1;
    const source = `local:${this.revision}`;
    // A forger has no access to the real sender's Sent Items.
    const forged = message.headers.some(
      ({ name, value }) => name === 'authentication-results' && /(dmarc|compauth)=fail/i.test(value),
    );
    if (!forged) this.mailboxOf(message.from.email).push({ message, folder: 'sent', source });
    for (const email of new Set([...message.to, ...message.cc].map((person) => person.email))) {
      this.mailboxOf(email).push({ message, folder: 'inbox', source });
    }
  }

  /** Sends a mail. `id` names it, so that a later one can be `inReplyTo` it. */
  post({ id, inReplyTo, ...letter }: Letter & { id?: string; inReplyTo?: string }): void {
    const parent = inReplyTo === undefined ? undefined : this.named.get(inReplyTo);
    if (inReplyTo !== undefined && !parent) throw new Refusal('invalid', `No earlier mail has the id "${inReplyTo}".`);
    const message = compose(letter, parent, this.clock(), this.personAt);
    if (id !== undefined) this.named.set(id, message);
    this.deliver(message);
  }

  /** Replies to all on the newest mail that this person got. */
  replyToAll(from: string, text: string): void {
    const parent = this.mailboxOf(from).findLast(({ folder }) => folder === 'inbox')?.message;
    if (!parent) throw new Refusal('invalid', `${from} has had no mail to reply to.`);
    const others = (emails: string[]): string[] => [...new Set(emails)].filter((email) => email !== from);
    const to = others(participantsOf({ ...parent, cc: [] }).map(({ email }) => email));
    const cc = others(parent.cc.map(({ email }) => email));
    const letter = { from, to, cc, ...quotingReply(parent, text, this.personAt(from).timeZone ?? 'UTC') };
    this.deliver(compose(letter, parent, this.clock(), this.personAt));
  }

  connectorFor(owner: string): Connector {
    const colleagues = this.cast.people.filter(({ email }) =>
      this.cast.domains.some((domain) => email.endsWith(`@${domain}`)),
    );
    return {
      readMail: {
        changes: async (cursor) => {
          const mailbox = this.mailboxOf(owner);
          return { arrived: mailbox.slice(Number(cursor)), cursor: String(mailbox.length), more: false };
        },
      },
      directory: {
        person: async (wanted) => {
          const found = colleagues.find(({ email }) => email === wanted);
          return found
            ? { email: found.email, name: found.name, timeZone: found.timeZone, manager: found.manager }
            : null;
        },
      },
      rooms: { list: async () => this.cast.rooms },
    };
  }
}

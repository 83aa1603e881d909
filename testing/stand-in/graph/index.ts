import type { Room } from '@microsoft/microsoft-graph-types';
import express, { Router } from 'express';
import type { Clock } from '../../../core/time/instant.ts';
import { ALL_PERMISSIONS, type Caller, type Identify } from './access.ts';
import { Calendar } from './calendar.ts';
import { Deltas } from './delta.ts';
import { dispatch } from './dispatch.ts';
import { Faults } from './faults.ts';
import { Mailbox, type Owner } from './mailbox.ts';

/** One tenant's Graph, with the behaviour that Microsoft documents and, where that is unclear, the least convenient one. */
export class GraphStandIn {
  readonly router = Router().use(express.json({ limit: '4mb' }), (request, response) =>
    dispatch(this, request, response),
  );
  readonly mailboxes: Mailbox[] = [];
  readonly rooms: { room: Room; calendar: Calendar }[] = [];
  readonly faults = new Faults();
  readonly deltas = new Deltas();
  /** Every request, as `GET /me/messages/ID`. */
  readonly requests: string[] = [];
  /** Where a request or a reply departed from Graph's schema. */
  readonly breaches: string[] = [];
  readonly outbox: (() => void)[] = [];
  /** Graph may give shorter pages than were asked for. */
  longestPage = 1000;
  private readonly callers = new Map<string, Caller>();
  identify: Identify = (token) => this.callers.get(token) ?? null;

  constructor(readonly clock: Clock) {}

  addUser(owner: Owner): Mailbox {
    const mailbox = new Mailbox(this, owner);
    this.mailboxes.push(mailbox);
    return mailbox;
  }

  /** A room does not answer its invitations until `roomsAnswer` is called. */
  addRoom(room: Room & { emailAddress: string }): Calendar {
    const calendar = new Calendar(this, room.emailAddress.toLowerCase(), 'UTC');
    this.rooms.push({ room, calendar });
    return calendar;
  }

  roomsAnswer(): void {
    for (const { calendar } of this.rooms) calendar.answerRequests();
  }

  flushOutbox(): void {
    for (const send of this.outbox.splice(0)) send();
  }

  mailboxOf(idOrAddress: string): Mailbox | undefined {
    const wanted = idOrAddress.toLowerCase();
    return this.mailboxes.find(({ id, owner }) => [id, owner.email, ...(owner.aliases ?? [])].includes(wanted));
  }

  calendarOf(email: string): Calendar | undefined {
    return this.mailboxOf(email)?.calendar ?? this.rooms.find(({ calendar }) => calendar.email === email)?.calendar;
  }

  /** A token for tests that have no use for Entra. */
  tokenFor(who: Mailbox | 'app', permissions: readonly string[] = ALL_PERMISSIONS): string {
    const claims = Buffer.from(JSON.stringify({ oid: who === 'app' ? who : who.id })).toString('base64url');
    const token = `stand-in.${claims}.${this.callers.size}`;
    this.callers.set(token, who === 'app' ? { app: true, permissions } : { userId: who.id, permissions });
    return token;
  }
}

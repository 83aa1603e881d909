import type { NewEvent, OutgoingMail, TodoItem } from '../action.ts';
import type { Availability, CalendarEntry } from '../calendar.ts';
import type { Mail } from '../mail.ts';
import type { Damaged, Delivery, Folder } from '../message.ts';
import type { KnownPerson, Room } from '../reading.ts';
import type { Instant } from '../time/instant.ts';
import type { Span } from '../time/spans.ts';

// Ports fail with `PortFailure`, and never retry a write by themselves: the action gate does, after it has looked.
// A `key` is the gate's idempotency key, by which the thing made can be found again.

/** How one copy of a mail stands in a live mailbox. */
export interface MailState {
  source: string;
  /** `place` is the connector's own id of the folder. Null once it is deleted, or lies where Radar does not read. */
  at: { folder: Folder; place: string } | null;
  /** It lies in a folder that the policy bars. */
  barred?: true;
  /** Absent when it has not changed. */
  flag?: 'none' | 'flagged' | 'complete';
}

/** The copies that Radar has, so that a connector need not fetch them again and can tell which have gone. */
export interface HeldMail {
  has(source: string): Promise<boolean>;
  sourcesIn(place: string): Promise<string[]>;
}

export interface MailNews {
  /** Mail may come again, in this page or a later one. */
  arrived: (Delivery | Damaged)[];
  /** A live mailbox gives one for each arrival, and for held mail that may have changed. */
  states?: MailState[];
}

/** What Outlook knows of the message that is open. */
export interface OpenMail {
  itemId?: string;
  messageId?: string;
}

export interface MailChanges extends MailNews {
  /** Radar stores it in the same transaction as the mail. */
  cursor: string;
  /** Another page is ready now. */
  more: boolean;
}

export interface ReadMailPort {
  /** One page of what has changed. Without a cursor it starts from the mail received at `since`. */
  changes(cursor: string | null, since: Instant, held: HeldMail): Promise<MailChanges>;
  /** The newest mail that the inbox has got since then, for a connector whose first import would leave it until last. */
  latest?(cursor: string, since: Instant, held: HeldMail): Promise<MailNews>;
  /** One message, ahead of its turn and of any age. There is no news of a draft, of junk or of another's mail. */
  fetch?(open: OpenMail, cursor: string | null, held: HeldMail): Promise<MailNews>;
}

export interface Draft {
  id: string;
  /** The Message-ID that it will be sent under, by which Radar knows its own mail. */
  messageId: string;
}

export interface WriteMailPort {
  /** `parent` is the mail that it answers. The draft carries the header `X-Radar: 1`. */
  saveDraft(mail: OutgoingMail, key: string, parent?: Pick<Mail, 'messageId' | 'source'>): Promise<Draft>;
  findDraft(key: string): Promise<Draft | null>;
  /** Leaves alone a draft that has been sent, deleted or edited by the user. */
  discardDraft(id: string): Promise<void>;
  /** Absent when Radar has no leave to send. `again` is the user's leave to repeat a try whose result is unknown. */
  send?(draftId: string, again?: boolean): Promise<void>;
  /** False proves nothing yet, since Sent Items can lag. */
  wasSent(draftId: string): Promise<boolean>;
}

export interface CalendarPort {
  /** The occurrences that overlap the span, by start. Cancelled ones may be left out. */
  entries(span: Span): Promise<CalendarEntry[]>;
  get(id: string): Promise<CalendarEntry | null>;
}

export interface WriteCalendarPort {
  /** Invites the attendees and the room, and gives the entry's id. A hold is tentative and invites nobody. */
  create(event: NewEvent, status: 'confirmed' | 'hold', key: string): Promise<string>;
  find(key: string): Promise<string | null>;
  /** With `attendees`, the meeting has exactly those people afterwards. */
  move(id: string, to: Span & { room: string | null; attendees?: string[] }): Promise<void>;
  /** Removes an entry that the user organises, and tells its attendees. One that is gone already is no failure. */
  cancel(id: string, note?: string): Promise<void>;
  respond(id: string, response: 'accepted' | 'tentative' | 'declined', proposed?: Span): Promise<void>;
  /** Whether that is how the user's answer stands. An entry that is gone counts as declined. */
  hasResponded?(id: string, response: 'accepted' | 'tentative' | 'declined'): Promise<boolean>;
}

export interface FreeBusyPort {
  /** One answer for each address, in order. It serves the user, colleagues and rooms alike. */
  of(emails: string[], span: Span): Promise<Availability[]>;
}

export interface Colleague extends KnownPerson {
  manager?: string;
  office?: string;
}

export interface DirectoryPort {
  /** Null for someone outside the organisation. */
  person(email: string): Promise<Colleague | null>;
  reportsOf(email: string): Promise<Colleague[]>;
  /** Colleagues whose first, last or whole name starts so. */
  search(name: string): Promise<Colleague[]>;
  /** When their automatic replies are set to end; null if they are off, or have no end. */
  awayUntil?(email: string): Promise<Instant | null>;
}

export interface RoomsPort {
  list(): Promise<Room[]>;
}

export interface LabelsPort {
  /** Replaces Radar's categories on the mail with those of these task types, and keeps the user's own. */
  set(mailSource: string, types: string[]): Promise<void>;
}

export interface TodoPort {
  /** Makes or updates the task's one item, and gives its id. It is safe to repeat. */
  put(item: TodoItem): Promise<string>;
  /** Radar's items that have changed since the cursor. */
  changes(cursor: string | null): Promise<{ items: { taskId: string; done: boolean }[]; cursor: string }>;
}

/** Only the sample mailbox has it, since its people are invented. */
export interface PlayPort {
  /** Someone who got the mail with this Message-ID replies to all. */
  replyAs(from: string, messageId: string, text: string): Promise<void>;
}

/** One user's way to the outside. It offers the ports that it can, and Radar does what it can with those. */
export interface Connector {
  /** How often to look for changes, in milliseconds. Absent when someone else says when. */
  pollEvery?: number;
  /** The organisation's mail domains. Absent means those of the user's own addresses. */
  domains?: string[];
  readMail?: ReadMailPort;
  writeMail?: WriteMailPort;
  calendar?: CalendarPort;
  writeCalendar?: WriteCalendarPort;
  freeBusy?: FreeBusyPort;
  directory?: DirectoryPort;
  rooms?: RoomsPort;
  labels?: LabelsPort;
  todo?: TodoPort;
  play?: PlayPort;
  /** Nothing leaves this computer: mail and invitations are saved in this folder, for the user to send. */
  outbox?: string;
}

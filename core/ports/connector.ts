import type { Damaged, Delivery } from '../message.ts';
import type { KnownPerson, Room } from '../reading.ts';
import type { Instant } from '../time/instant.ts';

export interface MailChanges {
  /** Mail may come again, in this page or a later one. */
  arrived: (Delivery | Damaged)[];
  /** Radar stores it in the same transaction as the mail. */
  cursor: string;
  /** Another page is ready now. */
  more: boolean;
}

export interface ReadMailPort {
  /** One page of what has changed. Without a cursor it starts from the mail received at `since`. */
  changes(cursor: string | null, since: Instant): Promise<MailChanges>;
}

export interface Colleague extends KnownPerson {
  manager?: string;
}

export interface DirectoryPort {
  /** Null for someone outside the organisation. */
  person(email: string): Promise<Colleague | null>;
}

export interface RoomsPort {
  list(): Promise<Room[]>;
}

/** One user's way to the outside. It offers the ports that it can, and Radar does what it can with those. */
export interface Connector {
  /** How often to look for changes, in milliseconds. Absent when someone else says when. */
  pollEvery?: number;
  readMail?: ReadMailPort;
  directory?: DirectoryPort;
  rooms?: RoomsPort;
}

import type { OutgoingMail } from '../../core/action.ts';
import type { CalendarEntry, ShowAs } from '../../core/calendar.ts';
import type { Delivery, Message } from '../../core/message.ts';
import type { Colleague } from '../../core/ports/connector.ts';
import type { Room } from '../../core/reading.ts';
import type { Instant } from '../../core/time/instant.ts';
import type { Span } from '../../core/time/spans.ts';

export interface LocalPerson extends Colleague {
  /** As `09:00-17:00`, Monday to Friday. */
  workingHours?: string;
}

export interface Cast {
  domains: string[];
  /** Outsiders too, whose zones set the dates of their mail. */
  people: LocalPerson[];
  rooms: Room[];
}

/** A mail that Radar wrote. */
export interface WrittenMail {
  id: string;
  key: string;
  owner: string;
  mail: OutgoingMail;
  message: Message;
  at: Instant;
  sent: boolean;
}

/** One event or series, shared by every calendar that it stands in. */
export interface LocalEvent
  extends Span,
    Pick<CalendarEntry, 'subject' | 'organizer' | 'attendees' | 'room' | 'roomResponse' | 'status' | 'private'> {
  id: string;
  key?: string;
  showAs: ShowAs;
  /** The zone in which it repeats. */
  zone: string;
  rrule?: string;
  /** The starts of occurrences that were taken out of the series. */
  except: Instant[];
  responses: Record<string, 'accepted' | 'tentative' | 'declined'>;
  /** Present when it came from a calendar file. */
  loaded?: { calendar: string; uid: string; allDay: boolean };
  /** Goes up with each change that its attendees are told of. */
  sequence?: number;
  /** As in its first invitation. An update replaces the whole event, so it says them again. */
  wording?: { location?: string; note?: string };
  /** When the newest mail about it came, by sender. An older one changes nothing. */
  heard?: Record<string, Instant>;
}

/** All that changes in a local organisation. It is plain data, so it can be saved. */
export interface LocalState {
  /** Goes up with every change. */
  revision: number;
  mail: (Delivery & { owner: string })[];
  written: WrittenMail[];
  events: LocalEvent[];
  closures: (Span & { room: string })[];
}

export const emptyState = (): LocalState => ({ revision: 0, mail: [], written: [], events: [], closures: [] });

/** An occurrence's id is that of its series, `@`, and the start that the series gives it. */
export function seriesOf(entryId: string): { seriesId: string; due?: Instant } {
  const [seriesId = entryId, due] = entryId.split('@');
  return { seriesId, due };
}

export const uidOf = ({ id, loaded }: LocalEvent): string => loaded?.uid ?? seriesOf(id).seriesId;

export const personIn = ({ people }: Cast, email: string): LocalPerson =>
  people.find((person) => person.email === email) ?? { email };

export const isInside = ({ domains }: Cast, email: string): boolean =>
  domains.some((domain) => email.endsWith(`@${domain}`));

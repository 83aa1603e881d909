import type { Span } from './time/spans.ts';

export type ShowAs = 'free' | 'tentative' | 'busy' | 'away';

/** One occurrence in the user's calendar. */
export interface CalendarEntry extends Span {
  id: string;
  /** The iCalendar UID, which is the same in every attendee's calendar. */
  uid: string;
  subject: string;
  organizer: string;
  /** Everyone but the organiser and the room. */
  attendees: string[];
  /** Null when there is none, or it has declined. */
  room: string | null;
  /** How the room that was asked has answered. A meeting has its room only once it has accepted. */
  roomResponse?: { room: string; response: 'pending' | 'accepted' | 'declined' };
  /** `free` too for one that the user declined. */
  showAs: ShowAs;
  /** A `hold` is one of Radar's own. */
  status: 'confirmed' | 'hold' | 'cancelled';
  /** This user's Radar booked it. Absent where the calendar cannot tell. */
  byRadar?: true;
  private: boolean;
  allDay: boolean;
  recurring: boolean;
}

export interface WorkingHours {
  /** Monday is 1. */
  weekdays: number[];
  /** Local times as `09:00`. */
  from: string;
  until: string;
  zone: string;
}

/** Assumed of someone whose own hours are not known. */
export const OFFICE_HOURS = { weekdays: [1, 2, 3, 4, 5], from: '09:00', until: '17:00' };

/** Someone's or a room's free/busy. It holds times and never subjects. */
export type Availability =
  | { email: string; busy: (Span & { showAs: Exclude<ShowAs, 'free'> })[]; hours?: WorkingHours }
  /** An unreadable calendar is unknown, never free. */
  | { email: string; unknown: string };

export const blocks = ({ showAs }: { showAs: ShowAs }): boolean => showAs === 'busy' || showAs === 'away';

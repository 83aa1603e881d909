import type { Zone } from '../../core/time/local-time.ts';
import type { Day, Days } from './calendar.ts';

export interface CalendarDate {
  day: number;
  month?: number;
  year?: number;
  /** Day and month may be the other way round, as in 04/05. */
  ambiguous?: boolean;
}

export interface ClockTime {
  hour: number;
  minute: number;
  /** Morning or afternoon is not in doubt. */
  settled?: boolean;
  /** A bare number, which only its neighbours can make a time or a day of the month. */
  bare?: boolean;
  /** "EOD", "COB". */
  closeOfBusiness?: boolean;
}

/** A time of day in minutes from midnight. */
export interface DayPart {
  from: number;
  until: number;
}

export interface Length {
  months: number;
  days: number;
  minutes: number;
  working?: boolean;
}

export interface Period extends Days {
  unit: 'week' | 'month' | 'other';
  month?: number;
  year?: number;
}

/** What words can say about a time. Neighbouring words that fill different slots speak of the same time. */
export interface Slots {
  date?: CalendarDate;
  day?: Day;
  period?: Period;
  weekday?: number;
  /** Which such weekday: "next", "last", or the nth of a month. */
  which?: string;
  /** A week picked from what follows: 0 for "the week of", else the nth of a month, with -1 the last. */
  week?: number;
  edge?: 'start' | 'middle' | 'late' | 'end' | 'first half' | 'second half' | 'rest' | 'weekend';
  /** So much from the start of what follows, or from its end: "the last three days of". */
  portion?: { length: Length; last: boolean };
  clock?: ClockTime;
  part?: DayPart;
  /** It counts from the day last named, if there is one: "the day after". */
  follows?: boolean;
  /** It comes round: "mornings", "every Friday". */
  recurs?: boolean;
  weekdays?: number[];
  length?: Length;
  /** Minutes from the moment of writing: "now", "in an hour". */
  fromNow?: number;
  /** Minutes between the moment of writing and a limit: "within 2 hours". */
  withinMinutes?: number;
  zone?: Zone;
}

/** Characters `from` up to `to` of a sentence, and what they say. */
export interface Piece extends Slots {
  from: number;
  to: number;
}

export interface Setting {
  today: Day;
  /** Whether 04/05 is the 4th of May; undefined when the user's locale does not say. */
  dayFirst: boolean | undefined;
  writerZone: Zone;
  readerZone: Zone;
}

export interface Surroundings extends Setting {
  /** The few words before and after the match, in lower case. */
  before: string;
  after: string;
  /** The match with its capitals. */
  written: string;
}

export interface Rule {
  pattern: RegExp;
  read(groups: (string | undefined)[], around: Surroundings): Slots | null;
}

/** `source` is tried at the start of each word of the sentence in lower case, and must end where a word does. */
export const rule = (source: string, read: Rule['read']): Rule => ({
  pattern: new RegExp(`(?:${source})(?![a-z0-9%])`, 'y'),
  read,
});

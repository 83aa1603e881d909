import type { Instant } from '../../core/time/instant.ts';

// The little that date fields need, on Intl alone: Temporal would add to the pane's first load.

const DAY_MS = 86_400_000;

/** As date and time fields hold them: `2027-03-12` and `17:00`. */
export interface WallClock {
  day: string;
  time: string;
}

const readers = new Map<string, Intl.DateTimeFormat>();

export function toWallClock(instant: Instant | number, timeZone: string): WallClock {
  // Swedish writes dates and times as ISO 8601 does.
  const reader =
    readers.get(timeZone) ?? new Intl.DateTimeFormat('sv', { timeZone, dateStyle: 'short', timeStyle: 'short' });
  readers.set(timeZone, reader);
  const [day = '', time = ''] = reader.format(new Date(instant)).split(' ');
  return { day, time };
}

const asIfUtc = ({ day, time }: WallClock): number => Date.parse(`${day}T${time}Z`);

/** As in Temporal, a time that a clock change repeats means the first, and one that it skips moves forward. */
export function fromWallClock(clock: WallClock, timeZone: string): Instant {
  const wanted = asIfUtc(clock);
  const withOffsetAt = (moment: number): number => wanted - (asIfUtc(toWallClock(moment, timeZone)) - moment);
  const reads = (moment: number): boolean => asIfUtc(toWallClock(moment, timeZone)) === wanted;
  const [before, after] = [withOffsetAt(wanted - DAY_MS), withOffsetAt(wanted + DAY_MS)];
  return new Date(!reads(before) && reads(after) ? after : before).toISOString();
}

export const addDays = (day: string, count: number): string =>
  new Date(Date.parse(day) + count * DAY_MS).toISOString().slice(0, 10);

/** Monday is 1. */
export const weekdayOf = (day: string): number => new Date(day).getUTCDay() || 7;

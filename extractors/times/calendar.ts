import { Temporal } from 'temporal-polyfill';
import { DAY, type Instant } from '../../core/time/instant.ts';
import { instantOf, inZone, type Zone } from '../../core/time/local-time.ts';

/** A calendar day in no zone, counted from 1 January 1970. Plain numbers keep Temporal out of the inner loops. */
export type Day = number;

/** Days `from` up to, but not including, `to`. */
export interface Days {
  from: Day;
  to: Day;
}

/** A month or day that overflows runs on into the next year or month. */
export const dayOf = (year: number, month: number, day: number): Day => Date.UTC(year, month - 1, day) / DAY;

export function dateOf(day: Day): { year: number; month: number; day: number } {
  const date = new Date(day * DAY);
  return { year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate() };
}

const modulo7 = (count: number): number => ((count % 7) + 7) % 7;

/** Monday is 1. */
export const weekdayOf = (day: Day): number => modulo7(day + 3) + 1;

export const onOrAfter = (day: Day, weekday: number): Day => day + modulo7(weekday - weekdayOf(day));

export const mondayOf = (day: Day): Day => day - weekdayOf(day) + 1;

export const weekOf = (day: Day): Days => ({ from: mondayOf(day), to: mondayOf(day) + 7 });

/** The weekend nearest to a day, with the days between. */
export function weekendAround(day: Day): Days {
  const saturday = onOrAfter(day - 2, 6);
  return { from: Math.min(day, saturday), to: Math.max(day + 1, saturday + 2) };
}

export const monthsOf = (year: number, month: number, count = 1): Days => ({
  from: dayOf(year, month, 1),
  to: dayOf(year, month + count, 1),
});

/** The first, second, ... such weekday among some days; -1 is the last. */
export const nthWeekday = ({ from, to }: Days, weekday: number, nth: number): Day =>
  nth < 0 ? onOrAfter(to - 7, weekday) : onOrAfter(from, weekday) + 7 * (nth - 1);

export function addMonths(from: Day, count: number): Day {
  const { year, month, day } = dateOf(from);
  return Math.min(dayOf(year, month + count, day), dayOf(year, month + count + 1, 0));
}

export function addWorkdays(from: Day, count: number): Day {
  let day = from;
  for (let left = Math.abs(count); left > 0; left -= Number(weekdayOf(day) <= 5)) day += Math.sign(count);
  return day;
}

/** What the wall calendar and clock show; `minutes` count from midnight. */
export function wallTime(instant: Instant, zone: Zone): { day: Day; minutes: number } {
  const { year, month, day, hour, minute } = inZone(instant, zone).toPlainDateTime();
  return { day: dayOf(year, month, day), minutes: hour * 60 + minute };
}

/** The instant at which the wall clock shows `minutes` past midnight, whatever clock change lies between. */
export function instantAt(day: Day, minutes: number, zone: Zone): Instant {
  const wall = new Date(day * DAY + Math.round(minutes * 60) * 1000);
  const local = new Temporal.PlainDateTime(
    wall.getUTCFullYear(),
    wall.getUTCMonth() + 1,
    wall.getUTCDate(),
    wall.getUTCHours(),
    wall.getUTCMinutes(),
    wall.getUTCSeconds(),
  );
  return instantOf(local.toZonedDateTime(zone));
}

/** As `09:30`. */
export const clockText = (minutes: number): string => new Date(minutes * 60_000).toISOString().slice(11, 16);

/** As `Tue 9 Mar`. */
export const dayText = (day: Day): string => new Date(day * DAY).toUTCString().replace(/, 0?(\d+ \w+).*/, ' $1');

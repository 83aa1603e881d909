import { Temporal } from 'temporal-polyfill';
import { z } from 'zod';
import { type Instant, toInstant } from './instant.ts';

/** An IANA name such as `Europe/London`, or a fixed offset such as `+05:30`. */
export type Zone = string;

export const END_OF_BUSINESS = '17:00';

export const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];

export const inZone = (instant: Instant, zone: Zone): Temporal.ZonedDateTime =>
  Temporal.Instant.fromEpochMilliseconds(Date.parse(instant)).toZonedDateTimeISO(zone);

/** True in the hour that the clocks repeat when they go back, where only UTC says which time is meant. */
export function comesTwice(instant: Instant, zone: Zone): boolean {
  const local = inZone(instant, zone).toPlainDateTime();
  return !local.toZonedDateTime(zone).equals(local.toZonedDateTime(zone, { disambiguation: 'later' }));
}

export const instantOf = (local: Temporal.ZonedDateTime): Instant => toInstant(local.epochMilliseconds);

/** The instant with the zone's own offset, as `2027-03-12T17:00:00-05:00`. */
export const withOffset = (instant: Instant, zone: Zone): string =>
  inZone(instant, zone).toString({ timeZoneName: 'never', smallestUnit: 'second' });

export function isZone(name: string): boolean {
  try {
    inZone('2000-01-01T00:00:00.000Z', name);
    return !/^\d/.test(name); // Temporal would also take a whole timestamp for its zone.
  } catch {
    return false;
  }
}

export const zoneSchema = z.string().refine(isZone, 'Not a time zone. Use a name such as Europe/London');

export const isWorkingDay = (day: { dayOfWeek: number }): boolean => day.dayOfWeek <= 5;

/** The same local time, `count` working days (Monday to Friday) on. */
export function addWorkingDays(from: Temporal.ZonedDateTime, count: number): Temporal.ZonedDateTime {
  let day = from;
  for (let left = count; left > 0; left -= Number(isWorkingDay(day))) day = day.add({ days: 1 });
  return day;
}

/** For people: `Tue 9 Mar, 17:00`. */
export function spokenTime(instant: Instant, zone: Zone): string {
  const local = inZone(instant, zone);
  const day = local.toPlainDate().toLocaleString('en-GB', { weekday: 'short', day: 'numeric', month: 'short' });
  return `${day.replace(',', '')}, ${local.toPlainTime().toString({ smallestUnit: 'minute' })}`;
}

import { z } from 'zod';

/** A moment, written as `Date.toISOString` does, so that instants sort and compare as text. */
export type Instant = string;

export type Clock = () => Instant;

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export const toInstant = (time: number | string | Date): Instant => new Date(time).toISOString();

/** Accepts any offset, and gives the normal form. */
export const instantSchema = z.iso.datetime({ offset: true }).overwrite((text) => {
  const time = Date.parse(text);
  return Number.isNaN(time) ? text : toInstant(time);
});

export const systemClock: Clock = () => toInstant(Date.now());

/** Elapsed time, blind to clock changes. Calendar steps are in `local-time.ts`. */
export const later = (instant: Instant, milliseconds: number): Instant => toInstant(Date.parse(instant) + milliseconds);

export const elapsed = (from: Instant, to: Instant): number => Date.parse(to) - Date.parse(from);

export const earliest = (a: Instant, b: Instant): Instant => (a < b ? a : b);

export const latest = (a: Instant, b: Instant): Instant => (a > b ? a : b);

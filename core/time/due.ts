import { type Instant, later } from './instant.ts';
import { END_OF_BUSINESS, instantOf, inZone, isWorkingDay } from './local-time.ts';
import type { TimeMention } from './mention.ts';

/**
 * When something wanted at or by this time is due, or null if the words set no limit ("an hour", "after 3").
 * A day means 17:00 where the words were written, and a stretch of days its last working day.
 */
export function dueOf({ text, kind, start, end, zone, said }: TimeMention): Instant | null {
  if (kind === 'point') return start ?? null;
  if (kind === 'day') return start ? instantOf(inZone(start, zone).withPlainTime(END_OF_BUSINESS)) : null;
  if (!end) return null;
  const limit = inZone(end, zone);
  if (said.hour !== undefined || limit.hour + limit.minute > 0) return end;

  const lastDay = inZone(later(end, -1), zone).withPlainTime(END_OF_BUSINESS);
  // A count of days ends when it ends, weekend or not.
  if (/\bdays?$/i.test(text)) return instantOf(lastDay);
  const workingDay = lastDay.subtract({ days: isWorkingDay(lastDay) ? 0 : lastDay.dayOfWeek - 5 });
  const inStretch = [workingDay, lastDay].map(instantOf).find((due) => !start || due >= start);
  return inStretch ?? later(end, -60_000);
}

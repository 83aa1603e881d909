import type { Instant } from '../../core/time/instant.ts';
import { addDays, fromWallClock, toWallClock, weekdayOf } from '../wording/wall-clock.ts';

const THREE_HOURS_MS = 3 * 3_600_000;

export const morningOf = (day: string, zone: string): Instant => fromWallClock({ day, time: '09:00' }, zone);

export function snoozeTimes(now: Instant, zone: string): { label: string; until: Instant }[] {
  const today = toWallClock(now, zone).day;
  return [
    { label: 'In three hours', until: new Date(Date.parse(now) + THREE_HOURS_MS).toISOString() },
    { label: 'Tomorrow', until: morningOf(addDays(today, 1), zone) },
    { label: 'Next week', until: morningOf(addDays(today, 8 - weekdayOf(today)), zone) },
  ];
}

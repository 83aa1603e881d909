import { Temporal } from 'temporal-polyfill';
import { DAY, HOUR, type Instant, MINUTE, toInstant } from '../../core/time/instant.ts';
import { instantOf, inZone, type Zone } from '../../core/time/local-time.ts';

/** Measures time in days, as it passes for whatever is waited for. */
export interface Ruler {
  at(instant: Instant): number;
  instant(days: number): Instant;
}

export const everyHour: Ruler = {
  at: (instant) => Date.parse(instant) / DAY,
  instant: (days) => toInstant(Math.round(days * DAY)),
};

const [MORNING, SHIFT] = [9 * HOUR, 9 * HOUR];
const A_MONDAY = Date.UTC(1970, 0, 5);

/** Time passes from 9 to 18, Monday to Friday, so nothing falls due at night or at the weekend. */
export const workingHours = (zone: Zone): Ruler => ({
  at(instant) {
    const local = Date.parse(instant) + inZone(instant, zone).offsetNanoseconds / 1e6 - A_MONDAY;
    const day = Math.floor(local / DAY);
    const [week, weekday] = [Math.floor(day / 7), day % 7];
    const worked = Math.min(1, Math.max(0, (local - day * DAY - MORNING) / SHIFT));
    return 5 * week + Math.min(5, weekday + worked);
  },
  instant(days) {
    const worked = Math.round((days * SHIFT) / MINUTE) * MINUTE;
    const day = Math.floor(worked / SHIFT);
    const local = A_MONDAY + (7 * Math.floor(day / 5) + (day % 5)) * DAY + MORNING + (worked % SHIFT);
    return instantOf(Temporal.PlainDateTime.from(toInstant(local).slice(0, -1)).toZonedDateTime(zone));
  },
});

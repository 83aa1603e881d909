import type { Identity } from '../../core/person.ts';
import type { Window } from '../../core/task-contents.ts';
import { DAY, type Instant, later } from '../../core/time/instant.ts';
import { addDays, toWallClock } from './wall-clock.ts';

const NEAR_DAYS = 60;

/** Times in the user's own zone and locale, whatever the computer's are. */
export interface TimeWording {
  /** `Tomorrow` or `Fri 12 Mar`, with the year when it could be mistaken. */
  day(instant: Instant): string;
  /** `Tomorrow, 17:00`. */
  moment(instant: Instant): string;
  /** For lists: the time if it is today, else the day. */
  brief(instant: Instant): string;
  window(window: Window): string;
}

export function usableLocale(locale: string | undefined): string | undefined {
  try {
    return Intl.DateTimeFormat.supportedLocalesOf(locale)[0];
  } catch {
    return undefined;
  }
}

export function timeWording({ timeZone, locale }: Pick<Identity, 'timeZone' | 'locale'>, now: Instant): TimeWording {
  const formatter = (options: Intl.DateTimeFormatOptions): ((instant: Instant) => string) => {
    const { format } = new Intl.DateTimeFormat(usableLocale(locale), { timeZone, ...options });
    return (instant) => format(new Date(instant));
  };
  const time = formatter({ timeStyle: 'short' });
  const withoutYear = formatter({ weekday: 'short', day: 'numeric', month: 'short' });
  const withYear = formatter({ day: 'numeric', month: 'short', year: 'numeric' });

  const dateOf = (instant: Instant): string => toWallClock(instant, timeZone).day;
  const today = dateOf(now);
  const nearby = { [addDays(today, -1)]: 'Yesterday', [today]: 'Today', [addDays(today, 1)]: 'Tomorrow' };

  function day(instant: Instant): string {
    const date = dateOf(instant);
    const yearIsClear =
      date.slice(0, 4) === today.slice(0, 4) || (date > addDays(today, -NEAR_DAYS) && date < addDays(today, NEAR_DAYS));
    return nearby[date] ?? (yearIsClear ? withoutYear : withYear)(instant);
  }

  const moment = (instant: Instant): string => `${day(instant)}, ${time(instant)}`;
  const isMidnight = (instant: Instant): boolean => toWallClock(instant, timeZone).time === '00:00';

  function window({ start, end, exact }: Window): string {
    if (!end) return moment(start);
    // Whole days in the sender's zone are shown as the days that they mostly cover here.
    const days = (Date.parse(end) - Date.parse(start)) / DAY;
    if (!exact && days >= 1 && Number.isInteger(days)) {
      const [first, final] = [day(later(start, DAY / 2)), day(later(end, -DAY / 2))];
      return days === 1 ? first : `${first} – ${final}`;
    }
    const last = new Date(Date.parse(end) - 1).toISOString();
    const oneDay = dateOf(start) === dateOf(last);
    const from = isMidnight(start) ? day(start) : moment(start);
    if (!isMidnight(end)) return oneDay ? `${moment(start)} – ${time(end)}` : `${from} – ${moment(end)}`;
    if (!oneDay) return `${from} – ${day(last)}`;
    return isMidnight(start) ? from : `${from} or later`;
  }

  return { day, moment, window, brief: (instant) => (dateOf(instant) === today ? time(instant) : day(instant)) };
}

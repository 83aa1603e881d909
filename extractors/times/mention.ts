import { type Instant, later, MINUTE } from '../../core/time/instant.ts';
import type { Zone } from '../../core/time/local-time.ts';
import type { TimeMention, TimePattern } from '../../core/time/mention.ts';
import { clockText, type Days, instantAt } from './calendar.ts';
import type { Bound } from './cues.ts';
import { dayAfter, minutesIn } from './length-rules.ts';
import { namesDays, type Phrase } from './phrases.ts';
import type { Hours } from './resolve-hours.ts';

export type Extent = Pick<TimeMention, 'kind' | 'start' | 'end' | 'minutes' | 'pattern'>;

const FULL_DAY = 24 * 60;

/** The hours as a stretch of any day. A point gives only its start. */
export function patternOf(hours: Hours | undefined, bound: Bound | undefined, zone: Zone): TimePattern {
  if (!hours) return { zone };
  const [from, until] = !bound
    ? [hours.from, hours.until]
    : bound.side === 'start'
      ? [edge(hours, bound)]
      : [undefined, edge(hours, bound)];
  return {
    ...(from !== undefined && from < FULL_DAY && { from: clockText(from) }),
    ...(until !== undefined && until < FULL_DAY && { until: clockText(until) }),
    zone,
  };
}

/** "After lunch" begins when lunch ends, and "from lunch" when it begins. */
const edge = ({ from, until = from }: Hours, { side, inclusive }: Bound): number =>
  (side === 'start') === inclusive ? from : until;

/** Times counted from the moment of writing, and plain lengths. */
export function extentFromNow({ length, fromNow, withinMinutes }: Phrase, now: Instant): Extent | undefined {
  if (length) return { kind: 'duration', minutes: minutesIn(length) };
  if (fromNow !== undefined) return { kind: 'point', start: later(now, fromNow * MINUTE) };
  if (withinMinutes === undefined) return undefined;
  const [start, end] = [now, later(now, withinMinutes * MINUTE)].sort();
  return { kind: 'range', start, end };
}

/** Puts days and hours on the time line. */
export function extentOf(
  phrase: Phrase,
  days: Days,
  hours: Hours | undefined,
  bound: Bound | undefined,
  zone: Zone,
): Extent {
  const { lasting, until } = phrase;
  const at = (day: number, minutes = 0): Instant => instantAt(day, minutes, zone);
  const lastDay = days.to - 1;
  if (lasting) {
    const start = at(days.from, hours?.from);
    const end = lasting.minutes
      ? later(start, minutesIn(lasting) * MINUTE)
      : at(dayAfter(days.from, lasting), hours?.from);
    return { kind: 'range', start, end, minutes: minutesIn(lasting) };
  }
  if (bound) {
    const useFirst = (bound.side === 'start') === bound.inclusive;
    const limit = hours
      ? at(bound.side === 'start' ? days.from : lastDay, edge(hours, bound))
      : at(useFirst ? days.from : days.to);
    return { kind: 'open', [bound.side]: limit };
  }
  if (!hours)
    return lastDay === days.from && !until
      ? { kind: 'day', start: at(days.from) }
      : { kind: 'range', start: at(days.from), end: at(days.to) };
  const start = at(days.from, hours.from);
  if (hours.until === undefined)
    return lastDay === days.from ? { kind: 'point', start } : { kind: 'range', start, end: at(days.to) };
  const endsOnItsOwnDay = until && namesDays(until) && lastDay > days.from && hours.until > FULL_DAY;
  return { kind: 'range', start, end: at(lastDay, endsOnItsOwnDay ? hours.until - FULL_DAY : hours.until) };
}

export function saidIn(phrase: Phrase, hours: Hours | undefined): TimeMention['said'] {
  const { weekday, date, period } = namesDays(phrase) ? phrase : (phrase.until ?? phrase);
  const time =
    phrase.clock && hours ? { hour: Math.floor(hours.from / 60) % 24, minute: Math.floor(hours.from % 60) } : {};
  const parts = {
    weekday,
    day: date?.day,
    month: date?.month ?? period?.month,
    year: date?.year ?? period?.year,
    ...time,
  };
  return Object.fromEntries(Object.entries(parts).filter(([, value]) => value !== undefined));
}

import { Temporal } from 'temporal-polyfill';
import { DAY, type Instant, toInstant } from './instant.ts';
import { instantOf } from './local-time.ts';
import type { TimePattern } from './mention.ts';
import type { Span } from './spans.ts';

// Zone arithmetic is the slow part of a search, and people share a few zones and hours.
const known = new Map<string, Instant>();
const MOST_KNOWN = 20_000;

/** When a local date (`2027-03-09`) and time (`09:00`) come in a zone. */
export function localInstant(date: string, time: string, zone: string): Instant {
  const key = `${date}T${time}[${zone}]`;
  if (known.size > MOST_KNOWN) known.clear();
  const instant = known.get(key) ?? instantOf(Temporal.ZonedDateTime.from(key));
  known.set(key, instant);
  return instant;
}

const dateAt = (time: number): string => toInstant(time).slice(0, 10);

export const wholeDay = (date: string, zone: string): Span => ({
  start: localInstant(date, '00:00', zone),
  end: localInstant(dateAt(Date.parse(date) + DAY), '00:00', zone),
});

/** The times that a pattern covers, from a little before the range to a little after. A night shift runs into the next day. */
export function spansOf({ weekdays, from = '00:00', until = '00:00', zone }: TimePattern, range: Span): Span[] {
  const end = until === '24:00' ? '00:00' : until;
  const spans: Span[] = [];
  for (let day = Date.parse(range.start) - 2 * DAY; day < Date.parse(range.end) + 2 * DAY; day += DAY) {
    if (weekdays && !weekdays.includes(new Date(day).getUTCDay() || 7)) continue;
    spans.push({
      start: localInstant(dateAt(day), from, zone),
      end: localInstant(dateAt(end > from ? day : day + DAY), end, zone),
    });
  }
  return spans;
}

import ICAL from 'ical.js';
import { Temporal } from 'temporal-polyfill';
import { DAY, later } from '../../core/time/instant.ts';
import { instantOf, inZone } from '../../core/time/local-time.ts';
import { overlaps, type Span } from '../../core/time/spans.ts';
import type { LocalEvent } from './state.ts';

/** The times of an event that overlap a span. A series keeps its local time through clock changes. */
export function occurrencesOf({ start, end, rrule, zone, except }: LocalEvent, within: Span): Span[] {
  if (!rrule) return overlaps({ start, end }, within) ? [{ start, end }] : [];
  const first = inZone(start, zone).toPlainDateTime();
  const length = first.until(inZone(end, zone).toPlainDateTime());
  // The rule runs on wall-clock times, which are within a day of the instants that they stand for.
  const [from, until] = [later(within.start, Date.parse(start) - Date.parse(end) - DAY), later(within.end, DAY)];
  const iterator = ICAL.Recur.fromString(rrule).iterator(
    ICAL.Time.fromDateTimeString(first.toString({ smallestUnit: 'second' })),
  );
  const times: Span[] = [];
  for (let next = iterator.next(); next && next.toString() < until; next = iterator.next()) {
    if (next.toString() < from) continue;
    const local = Temporal.PlainDateTime.from(next.toString());
    times.push({
      start: instantOf(local.toZonedDateTime(zone)),
      end: instantOf(local.add(length).toZonedDateTime(zone)),
    });
  }
  return times.filter((time) => overlaps(time, within) && !except.includes(time.start));
}

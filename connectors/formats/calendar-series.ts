import ICAL from 'ical.js';
import { DAY, elapsed, type Instant, later } from '../../core/time/instant.ts';
import type { Zone } from '../../core/time/local-time.ts';
import { overlaps, type Span } from '../../core/time/spans.ts';
import { type ZoneRules, zoneRules } from './calendar-time.ts';
import { Unreadable } from './limits.ts';

const FREQUENCIES = ['DAILY', 'WEEKLY', 'MONTHLY', 'YEARLY'];

const dayOf = (time: ICAL.Time | Instant): string => time.toString().slice(0, 10);

/** The same wall-clock time without its zone, so that ical.js works out no offsets of its own. */
function floating({ year, month, day, hour, minute, second, isDate }: ICAL.Time): ICAL.Time {
  return ICAL.Time.fromData({ year, month, day, hour, minute, second, isDate });
}

function rulesFor(property: ICAL.Property, zone: Zone): ZoneRules {
  const rules = zoneRules(property, property.parent.parent ?? property.parent, zone);
  if (rules) return rules;
  throw new Unreadable(`its time zone, ${property.getFirstParameter('tzid')}, is unknown and not defined in the file`);
}

function valuesOf(event: ICAL.Component, name: string): { time: ICAL.Time; property: ICAL.Property }[] {
  return event
    .getAllProperties(name)
    .flatMap((property) =>
      property.getValues().map((value) => ({ time: value instanceof ICAL.Period ? value.start : value, property })),
    );
}

export const instantsIn = (event: ICAL.Component, name: string, zone: Zone): Instant[] =>
  valuesOf(event, name).map(({ time, property }) => rulesFor(property, zone)(time));

/** The wall-clock starts that a rule gives between two days. */
function* startsBy(given: ICAL.Recur, first: ICAL.Time, at: ZoneRules, [from, to]: Days): Generator<ICAL.Time> {
  if (!FREQUENCIES.includes(given.freq)) throw new Unreadable('it repeats more often than daily');
  const { until } = given;
  // UNTIL is mostly in UTC, and ical.js would compare it with wall-clock times.
  const rule = Object.assign(given.clone(), { until: null });
  const isOver = (start: ICAL.Time): boolean => {
    if (!until || until.isDate) return until !== null && dayOf(start) > dayOf(until);
    return at(start) > (until.toString().endsWith('Z') ? until.toJSDate().toISOString() : at(until));
  };
  if (until && dayOf(until) < from) return;
  const iterator = rule.iterator(first);
  // ical.js would search for ever for a day that never comes, such as 30 February.
  const fits = iterator.check_contracting_rules.bind(iterator);
  iterator.check_contracting_rules = () => dayOf(iterator.last) > to || fits();
  for (let next = iterator.next(); next && dayOf(next) <= to; next = iterator.next()) {
    if (dayOf(next) < from) continue;
    if (isOver(next)) return;
    yield next.clone();
  }
}

type Days = [from: string, to: string];

/** When an event or its series takes place within a span, less the dates that it excepts. */
export function timesOf(event: ICAL.Component, zone: Zone, within: Span): Span[] {
  const property = event.getFirstProperty('dtstart');
  if (!property) throw new Unreadable('it has no start');
  const { startDate, endDate } = new ICAL.Event(event, { exceptions: [] });
  const first = floating(startDate);
  const length = floating(endDate).subtractDate(first);
  // Wall-clock times are within a day or two of the instants that they stand for.
  const reach = Math.max(0, length.toSeconds() * 1000) + 2 * DAY;
  const days: Days = [dayOf(later(within.start, -reach)), dayOf(later(within.end, 2 * DAY))];
  const rules = event.getAllProperties('rrule').map((rule) => rule.getFirstValue());
  const added = valuesOf(event, 'rdate');
  if (rules.length + added.length === 0 && dayOf(first) < days[0]) return [];

  const at = rulesFor(property, zone);
  const exactLength = elapsed(at(startDate), rulesFor(event.getFirstProperty('dtend') ?? property, zone)(endDate));
  if (exactLength < 0) throw new Unreadable('it ends before it starts');
  const spanFrom = (time: ICAL.Time, inItsZone: ZoneRules): Span => {
    const [start, last] = [inItsZone(time), floating(time)];
    last.addDuration(length);
    return { start, end: first.isDate ? inItsZone(last) : later(start, exactLength) };
  };

  const excepted = valuesOf(event, 'exdate');
  const exceptedStarts = new Set(instantsIn(event, 'exdate', zone));
  const exceptedDays = new Set(
    excepted.filter(({ time }) => time.isDate || first.isDate).map(({ time }) => dayOf(time)),
  );
  const starts = [
    first,
    ...rules.flatMap((rule) => (rule instanceof ICAL.Recur ? [...startsBy(rule, first, at, days)] : [])),
  ];
  return [
    ...starts.filter((time) => !exceptedDays.has(dayOf(time))).map((time) => spanFrom(time, at)),
    ...added.map(({ time, property: source }) => spanFrom(time, rulesFor(source, zone))),
  ].filter((span) => overlaps(span, within) && !exceptedStarts.has(span.start));
}

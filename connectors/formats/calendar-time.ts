import ICAL from 'ical.js';
import { Temporal } from 'temporal-polyfill';
import { type Instant, toInstant } from '../../core/time/instant.ts';
import { instantOf, type Zone } from '../../core/time/local-time.ts';
import { ianaZone } from './zone-names.ts';

/** Turns a calendar's wall-clock time into a moment. */
export type ZoneRules = (time: ICAL.Time) => Instant;

const namedRules =
  (timeZone: Zone): ZoneRules =>
  ({ year, month, day, hour, minute, second }) =>
    instantOf(Temporal.ZonedDateTime.from({ year, month, day, hour, minute, second, timeZone }));

/** Clocks change yearly. ical.js would expand any other rule from 1601 on, without end. */
const isYearly = (definition: ICAL.Component): boolean =>
  definition
    .getAllSubcomponents()
    .flatMap((change) => change.getAllProperties('rrule'))
    .every((rule) => String(rule.getFirstValue()).startsWith('FREQ=YEARLY'));

function definedRules(calendar: ICAL.Component, id: string): ZoneRules | undefined {
  const definition = calendar.getAllSubcomponents('vtimezone').find((one) => one.getFirstPropertyValue('tzid') === id);
  if (!definition || !isYearly(definition)) return undefined;
  const zone = new ICAL.Timezone(definition);
  return (time) => toInstant(Date.parse(namedRules('UTC')(time)) - zone.utcOffset(time) * 1000);
}

/**
 * The zone of a property such as DTSTART: by its name, else by the calendar's VTIMEZONE. `floating` serves whole days
 * and times without a zone. Undefined for an unknown zone, which ical.js would silently take for this machine's.
 */
export function zoneRules(property: ICAL.Property, calendar: ICAL.Component, floating: Zone): ZoneRules | undefined {
  if (String(property.jCal[3]).endsWith('Z')) return namedRules('UTC');
  const id = property.getFirstParameter('tzid');
  if (!id) return namedRules(floating);
  const name = ianaZone(id);
  return name ? namedRules(name) : definedRules(calendar, id);
}

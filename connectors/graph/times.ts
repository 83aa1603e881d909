import type { DateTimeTimeZone } from '@microsoft/microsoft-graph-types';
import { Temporal } from 'temporal-polyfill';
import { findWindows } from 'windows-iana';
import { PortFailure } from '../../core/ports/failure.ts';
import type { Instant } from '../../core/time/instant.ts';
import { comesTwice, instantOf, inZone, type Zone } from '../../core/time/local-time.ts';
import type { Span } from '../../core/time/spans.ts';
import { ianaZone } from '../formats/zone-names.ts';

/** Monday first. */
export const WEEKDAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'] as const;

/** Graph's times have no offset. They are read in `zone`, or else in the zone that they name. */
export function fromGraphTime(time: DateTimeTimeZone | null | undefined, zone?: Zone): Instant {
  const inWhich = zone ?? ianaZone(time?.timeZone ?? 'UTC');
  if (!time?.dateTime || !inWhich)
    throw new PortFailure('rejected', 'Microsoft 365 gave a time that Radar cannot read.');
  return instantOf(Temporal.PlainDateTime.from(time.dateTime.replace(/Z$/, '')).toZonedDateTime(inWhich));
}

export const inUtc = (instant: Instant): DateTimeTimeZone => ({ dateTime: instant.slice(0, 19), timeZone: 'UTC' });

/** Graph knows every Windows name and only some IANA ones. A bare offset has no name at all. */
export const nameOfZone = (zone: Zone): string | undefined =>
  /^[+-]/.test(zone) ? undefined : (findWindows(zone)[0] ?? zone);

export function inLocalTime(instant: Instant, zone: Zone): DateTimeTimeZone {
  const timeZone = nameOfZone(zone);
  if (!timeZone) return inUtc(instant);
  return { dateTime: inZone(instant, zone).toPlainDateTime().toString({ smallestUnit: 'second' }), timeZone };
}

/** An invitation shows the zone that it was written in. Only an hour that a clock change repeats has to be in UTC. */
export function spanIn({ start, end }: Span, zone: Zone): { start: DateTimeTimeZone; end: DateTimeTimeZone } {
  return comesTwice(start, zone) || comesTwice(end, zone)
    ? { start: inUtc(start), end: inUtc(end) }
    : { start: inLocalTime(start, zone), end: inLocalTime(end, zone) };
}

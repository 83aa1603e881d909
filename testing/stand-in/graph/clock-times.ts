import type { DateTimeTimeZone } from '@microsoft/microsoft-graph-types';
import { Temporal } from 'temporal-polyfill';
import { findIana } from 'windows-iana';
import { instantOf } from '../../../core/time/local-time.ts';
import { GraphError } from './route.ts';

/** A zone that a test names, in either way. */
export const zoneNamed = (name: string): string => findIana(name, '001')[0] ?? name;

/** Requests must use Windows names, since Graph knows only some of IANA's, and their times carry no offset. */
export function localAt(time?: DateTimeTimeZone | null): Temporal.ZonedDateTime {
  const [zone] = findIana(time?.timeZone ?? '', '001');
  if (!zone) throw new GraphError(400, 'TimeZoneNotSupportedException');
  if (!/^[\d-]+T[\d:.]+$/.test(time?.dateTime ?? '')) throw new GraphError(400, 'ErrorInvalidRequest');
  return Temporal.PlainDateTime.from(time?.dateTime ?? '').toZonedDateTime(zone);
}

export const instantAt = (time?: DateTimeTimeZone | null): string => instantOf(localAt(time));

/** Replies are in UTC, with seven fractional digits. */
export const written = (instant: string): DateTimeTimeZone => ({
  dateTime: `${instant.slice(0, 19)}.0000000`,
  timeZone: 'UTC',
});

import ICAL from 'ical.js';
import { DAY, type Instant, later } from '../../core/time/instant.ts';
import { comesTwice, instantOf, inZone, type Zone } from '../../core/time/local-time.ts';
import type { Span } from '../../core/time/spans.ts';

export interface OutgoingInvitation extends Span {
  method: 'REQUEST' | 'CANCEL' | 'REPLY' | 'COUNTER';
  uid: string;
  /** For one occurrence of a series: the start that the series gives it. */
  due?: Instant;
  sequence: number;
  subject: string;
  organizer: string;
  attendees: string[];
  room?: string | null;
  /** In a reply, whose one attendee is the user. */
  response?: 'accepted' | 'tentative' | 'declined';
  location?: string;
  note?: string;
  /** The organiser's, in which a series repeats. */
  zone?: Zone;
  rrule?: string;
}

type Line = [name: string, parameters: Record<string, string>, type: string, value: unknown];

const inUtc = (name: string, instant: Instant): Line => [name, {}, 'date-time', instant.replace(/\.\d+/, '')];
const wallClock = (instant: Instant, zone: Zone): string =>
  inZone(instant, zone).toPlainDateTime().toString({ smallestUnit: 'second' });
/** ical.js escapes no lone CR, which some programs take for the end of the line. */
const words = (name: string, value: string | undefined): Line[] =>
  value ? [[name, {}, 'text', value.replace(/\r\n?/g, '\n')]] : [];

/** Outlook does not know zones by their IANA names, so the clock changes of the next years are spelt out. */
function definitionOf(zone: Zone, start: Instant): unknown[] {
  const parts = [];
  let before = inZone(later(start, -DAY), zone);
  for (let after: typeof before | null = before; after && parts.length < 7; ) {
    const lines: Line[] = [
      ['dtstart', {}, 'date-time', wallClock(instantOf(after), before.offset)],
      ['tzoffsetfrom', {}, 'utc-offset', before.offset],
      ['tzoffsetto', {}, 'utc-offset', after.offset],
    ];
    parts.push([after.offsetNanoseconds > before.offsetNanoseconds ? 'daylight' : 'standard', lines, []]);
    before = after;
    after = before.getTimeZoneTransition('next');
  }
  return ['vtimezone', words('tzid', zone), parts];
}

/** None where the times are written in UTC. */
function zoneOf({ start, end, zone, rrule }: OutgoingInvitation): Zone | undefined {
  if (!zone || rrule) return zone;
  return zone === 'UTC' || comesTwice(start, zone) || comesTwice(end, zone) ? undefined : zone;
}

const timeLine = (name: string, instant: Instant, zone: Zone | undefined): Line =>
  zone ? [name, { tzid: zone }, 'date-time', wallClock(instant, zone)] : inUtc(name, instant);

/** An invitation, its cancellation or an answer to it, as iCalendar (RFC 5546). */
export function writeInvitation(invitation: OutgoingInvitation, now: Instant): string {
  const { method, due, room, response, start, end, rrule } = invitation;
  const zone = zoneOf(invitation);
  const person = (name: string, email: string, about = {}): Line => [
    name,
    about,
    'cal-address',
    `mailto:${email.replace(/[\r\n]/g, encodeURIComponent)}`,
  ];
  const standing = response ? { partstat: response.toUpperCase() } : { partstat: 'NEEDS-ACTION', rsvp: 'TRUE' };
  const event: Line[] = [
    ...words('uid', invitation.uid),
    ...(due ? [inUtc('recurrence-id', due)] : []),
    ['sequence', {}, 'integer', invitation.sequence],
    inUtc('dtstamp', now),
    timeLine('dtstart', start, zone),
    timeLine('dtend', end, zone),
    ...(rrule ? [['rrule', {}, 'recur', ICAL.Recur.fromString(rrule).toJSON()] satisfies Line] : []),
    ...words('summary', invitation.subject),
    ...words('location', invitation.location),
    ...words('description', invitation.note),
    ...words('status', method === 'CANCEL' ? 'CANCELLED' : 'CONFIRMED'),
    person('organizer', invitation.organizer),
    ...invitation.attendees.map((email) => person('attendee', email, standing)),
    ...(room ? [person('attendee', room, { ...standing, cutype: 'ROOM' })] : []),
  ];
  const heading = [...words('prodid', '-//Radar//EN'), ...words('version', '2.0'), ...words('method', method)];
  const zones = zone ? [definitionOf(zone, start)] : [];
  return `${new ICAL.Component(['vcalendar', heading, [...zones, ['vevent', event, []]]])}\r\n`;
}

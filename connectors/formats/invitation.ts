import ICAL from 'ical.js';
import type { Invitation } from '../../core/message.ts';
import type { Zone } from '../../core/time/local-time.ts';
import { toPerson } from './addresses.ts';
import { zoneRules } from './calendar-time.ts';
import { inGoodTime } from './in-good-time.ts';

const METHODS = ['request', 'reply', 'counter', 'cancel', 'publish'] as const;
const RESPONSES = ['accepted', 'tentative', 'declined'] as const;

export const textOf = (component: ICAL.Component, name: string): string =>
  String(component.getFirstPropertyValue(name) ?? '').trim();

export function addressOf(property: ICAL.Property): string {
  const value = String(property.getFirstValue()).replace(/^mailto:/i, '');
  return toPerson('', value).email || toPerson('', property.getFirstParameter('email')).email;
}

export const responseOf = (attendee: ICAL.Property): Invitation['attendees'][number]['response'] =>
  RESPONSES.find((one) => one === attendee.getFirstParameter('partstat')?.toLowerCase()) ?? 'none';

/** Unfolded, and without the trailing spaces that would make ical.js miss `BEGIN:VEVENT`. */
export const trimmed = (ics: string): string =>
  ics
    .replace(/\r?\n[ \t]/g, '')
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
    .join('\r\n');

function offsetZone(minutes: number): Zone {
  const clock = [Math.floor(Math.abs(minutes) / 60), Math.abs(minutes) % 60].map((part) => `${part}`.padStart(2, '0'));
  return `${minutes < 0 ? '-' : '+'}${clock.join(':')}`;
}

function timesOf(event: ICAL.Component, calendar: ICAL.Component, floating: Zone): Pick<Invitation, 'start' | 'end'> {
  const first = event.getFirstProperty('dtstart');
  if (!first) return { start: null, end: null };
  const { startDate, endDate } = new ICAL.Event(event, { exceptions: [] });
  return {
    start: zoneRules(first, calendar, floating)?.(startDate) ?? null,
    end: zoneRules(event.getFirstProperty('dtend') ?? first, calendar, floating)?.(endDate) ?? null,
  };
}

function invitationIn(calendar: ICAL.Component, floating: Zone): Invitation | undefined {
  const events = calendar.getAllSubcomponents('vevent');
  const event = events.find((one) => !one.hasProperty('recurrence-id')) ?? events[0];
  if (!event) return undefined;
  const organizer = event.getFirstProperty('organizer');
  const location = textOf(event, 'location');
  const attendees = event.getAllProperties('attendee').map((attendee): Invitation['attendees'][number] => ({
    email: addressOf(attendee),
    response: responseOf(attendee),
  }));
  return {
    method: METHODS.find((method) => method === textOf(calendar, 'method').toLowerCase()) ?? 'publish',
    uid: textOf(event, 'uid'),
    subject: textOf(event, 'summary'),
    ...timesOf(event, calendar, floating),
    organizer: (organizer && addressOf(organizer)) || null,
    attendees: attendees.filter(({ email }) => email),
    ...(location && { location }),
  };
}

/**
 * The event in a mail's iCalendar part; of a series, its first time. Times without a zone are read at `utcOffset`.
 * Undefined when there is none or the part is damaged, since the mail around it can still be read.
 */
export function parseInvitation(ics: string, utcOffset: number | null = null): Invitation | undefined {
  try {
    return inGoodTime(() => invitationIn(ICAL.Component.fromString(trimmed(ics)), offsetZone(utcOffset ?? 0)));
  } catch {
    return undefined;
  }
}

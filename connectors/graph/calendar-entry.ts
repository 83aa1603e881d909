import type { Attendee, Event, FreeBusyStatus } from '@microsoft/microsoft-graph-types';
import type { CalendarEntry, ShowAs } from '../../core/calendar.ts';
import type { Zone } from '../../core/time/local-time.ts';
import { uidOf } from '../formats/global-id.ts';
import { ianaZone } from '../formats/zone-names.ts';
import { addressOf } from './addresses.ts';
import { fromGraphTime } from './times.ts';

/** How Radar's `transactionId`s begin. Unlike an extended property, the least calendar permission can read them. */
export const BOOKING = 'radar-';
export const HOLD = 'radar-hold-';

export const EVENT_FIELDS = [
  'iCalUId,transactionId,type,subject,organizer,isOrganizer,attendees,location,responseStatus',
  'start,end,isAllDay,originalStartTimeZone,showAs,sensitivity,isCancelled',
].join(',');

const SHOWN: Partial<Record<FreeBusyStatus, ShowAs>> = {
  free: 'free',
  workingElsewhere: 'free',
  tentative: 'tentative',
  oof: 'away',
};

export const showAsOf = (status?: FreeBusyStatus | null): ShowAs => SHOWN[status ?? 'unknown'] ?? 'busy';

/** A room that was typed among the people is not marked as a resource, but it is the location. */
export function isRoom(attendee: Attendee, { location }: Event): boolean {
  const places = [location?.locationEmailAddress, location?.locationUri];
  return attendee.type === 'resource' || places.some((place) => place?.toLowerCase() === addressOf(attendee));
}

function roomOf(event: Event): Pick<CalendarEntry, 'room' | 'roomResponse'> {
  const rooms = (event.attendees ?? []).filter((attendee) => isRoom(attendee, event));
  const answering = (answer: string): Attendee | undefined => rooms.find(({ status }) => status?.response === answer);
  const asked = answering('accepted') ?? rooms.find(({ status }) => status?.response !== 'declined') ?? rooms[0];
  if (!asked) return { room: null };
  const room = addressOf(asked);
  const answer = asked.status?.response;
  if (answer === 'declined') return { room: null, roomResponse: { room, response: answer } };
  if (answer === 'accepted') return { room, roomResponse: { room, response: answer } };
  // Only the organiser's copy tracks the answers.
  return event.isOrganizer ? { room, roomResponse: { room, response: 'pending' } } : { room };
}

/** An all-day entry comes as bare midnights, whatever zone it names. They are the user's own. */
export const isFloating = ({ isAllDay, start }: Event): boolean =>
  Boolean(isAllDay && start?.dateTime?.includes('T00:00:00'));

export function toEntry(event: Event, userZone: Zone | undefined): CalendarEntry {
  const zone = isFloating(event) ? (userZone ?? ianaZone(event.originalStartTimeZone ?? '')) : undefined;
  const organizer = addressOf(event.organizer);
  const people = (event.attendees ?? []).filter((attendee) => !isRoom(attendee, event)).map(addressOf);
  const isOff = event.isCancelled || event.responseStatus?.response === 'declined';
  // A hold that the user has made firm, or has invited people to, is theirs.
  const isHold = event.transactionId?.startsWith(HOLD) && event.showAs === 'tentative' && !event.attendees?.length;
  return {
    id: event.id ?? '',
    uid: event.iCalUId ? uidOf(event.iCalUId) : (event.id ?? ''),
    subject: event.subject ?? '',
    start: fromGraphTime(event.start, zone),
    end: fromGraphTime(event.end, zone),
    organizer,
    attendees: [...new Set(people)].filter((email) => email && email !== organizer),
    ...roomOf(event),
    showAs: isOff ? 'free' : showAsOf(event.showAs),
    status: event.isCancelled ? 'cancelled' : isHold ? 'hold' : 'confirmed',
    ...(event.isOrganizer && event.transactionId?.startsWith(BOOKING) && { byRadar: true }),
    private: event.sensitivity === 'private' || event.sensitivity === 'confidential',
    allDay: Boolean(event.isAllDay),
    recurring: (event.type ?? 'singleInstance') !== 'singleInstance',
  };
}

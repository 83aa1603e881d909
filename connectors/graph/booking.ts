import type { Attendee, Event, Location } from '@microsoft/microsoft-graph-types';
import type { NewEvent } from '../../core/action.ts';
import { digest } from '../../core/digest.ts';
import type { WriteCalendarPort } from '../../core/ports/connector.ts';
import { PortFailure } from '../../core/ports/failure.ts';
import { inZone } from '../../core/time/local-time.ts';
import { addressOf, recipient } from './addresses.ts';
import { eventById } from './calendar.ts';
import { BOOKING, HOLD, isRoom, toEntry } from './calendar-entry.ts';
import { type Graph, path } from './client.ts';
import { orMissing } from './failures.ts';
import { keyMark, withKey } from './marks.ts';
import { inLocalTime, inUtc, nameOfZone, spanIn, WEEKDAYS } from './times.ts';

const RESPONSES = { accepted: 'accept', tentative: 'tentativelyAccept', declined: 'decline' } as const;

const asResource = (room: string): Attendee => ({ ...recipient(room), type: 'resource' });

const placeOf = (room: string, name = room): Location => ({ displayName: name, locationEmailAddress: room });

/** A series keeps its local time, so it always needs the zone. */
function timesOf({ start, end, zone, weeks }: NewEvent): Event {
  if (!weeks) return spanIn({ start, end }, zone);
  const first = inZone(start, nameOfZone(zone) ? zone : 'UTC');
  return {
    start: inLocalTime(start, zone),
    end: inLocalTime(end, zone),
    recurrence: {
      pattern: { type: 'weekly', interval: 1, daysOfWeek: WEEKDAYS.slice(first.dayOfWeek - 1, first.dayOfWeek) },
      range: {
        type: 'numbered',
        startDate: first.toPlainDate().toString(),
        numberOfOccurrences: weeks,
        recurrenceTimeZone: nameOfZone(zone) ?? 'UTC',
      },
    },
  };
}

function meetingOf({ attendees, room, location, online }: NewEvent): Event {
  const people = attendees.map((email): Attendee => ({ ...recipient(email), type: 'required' }));
  return {
    showAs: 'busy',
    attendees: room ? [...people, asResource(room)] : people,
    location: room ? placeOf(room, location) : { displayName: location ?? '' },
    ...(online && { isOnlineMeeting: true, onlineMeetingProvider: 'teamsForBusiness' }),
  };
}

/** Those who stay keep their standing, such as optional, and so does the room. */
function peopleChange(event: Event, listed: Attendee[], wanted: string[]): Event {
  const present = toEntry(event, undefined).attendees;
  const kept = listed
    .filter((one) => wanted.includes(addressOf(one)) || !present.includes(addressOf(one)))
    .map(({ emailAddress, type }) => ({ emailAddress, type }));
  const added = wanted.filter((email) => !present.includes(email));
  return { attendees: [...kept, ...added.map((email): Attendee => ({ ...recipient(email), type: 'required' }))] };
}

/** Nothing when the room stays, since a new list of attendees makes Outlook write to them all. */
function roomChange(event: Event, room: string | null): Event {
  const { roomResponse, room: present } = toEntry(event, undefined);
  const old = roomResponse?.room ?? present;
  if (room === old) return {};
  const kept = (event.attendees ?? [])
    .filter((one) => !(isRoom(one, event) && [old, room].includes(addressOf(one))))
    .map(({ emailAddress, type }) => ({ emailAddress, type }));
  return room
    ? { attendees: [...kept, asResource(room)], location: placeOf(room) }
    : { attendees: kept, location: { displayName: '' } };
}

const refuse = (reason: string): PortFailure => new PortFailure('rejected', reason);

export function booking(graph: Graph): WriteCalendarPort {
  return {
    async create(event, status, key) {
      const isHold = status === 'hold';
      const made = await graph.post<Event>('~/events', {
        subject: event.subject,
        body: { contentType: 'text', content: event.note ?? '' },
        ...timesOf(event),
        ...(isHold ? { showAs: 'tentative', isReminderOn: false } : meetingOf(event)),
        transactionId: `${isHold ? HOLD : BOOKING}${digest(key)}`,
        singleValueExtendedProperties: [keyMark(key)],
      } satisfies Event);
      return made.id ?? '';
    },

    find: async (key) => (await graph.all<Event>(`~/events?${withKey(key)}&$select=id`))[0]?.id ?? null,

    async move(id, { start, end, room, attendees }) {
      const event = await eventById(graph, id);
      if (!event || event.isCancelled) throw refuse('The meeting is no longer in the calendar.');
      if (!event.isOrganizer) throw refuse('Only its organiser can move a meeting.');
      if (event.type === 'seriesMaster') throw refuse('Radar moves one meeting of a series at a time.');
      const times: Event = {
        ...spanIn({ start, end }, graph.options.timeZone ?? 'UTC'),
        ...(event.isAllDay && { isAllDay: false }),
      };
      const place = roomChange(event, room);
      const people = attendees && peopleChange(event, place.attendees ?? event.attendees ?? [], attendees);
      await graph.patch(path`~/events/${id}`, { ...times, ...place, ...people });
    },

    async cancel(id, note) {
      const event = await eventById(graph, id);
      if (!event || event.isCancelled) return;
      if (!event.isOrganizer) throw refuse('Only its organiser can cancel a meeting.');
      const removal = event.attendees?.length
        ? graph.post(path`~/events/${id}/cancel`, { comment: note ?? '' })
        : graph.delete(path`~/events/${id}`);
      await removal.catch(orMissing);
    },

    async respond(id, response, proposed) {
      // Graph takes another time only with an answer that is not a yes.
      if (proposed && response === 'accepted') throw refuse('A meeting cannot be accepted and moved at once.');
      const proposedNewTime = proposed && { start: inUtc(proposed.start), end: inUtc(proposed.end) };
      await graph.post(path`~/events/${id}/${RESPONSES[response]}`, { sendResponse: true, proposedNewTime });
    },

    async hasResponded(id, response) {
      const event = await eventById(graph, id);
      const given = event ? event.responseStatus?.response : 'declined';
      return given === (response === 'tentative' ? 'tentativelyAccepted' : response);
    },
  };
}

import { randomUUID } from 'node:crypto';
import { type Availability, blocks, type CalendarEntry } from '../../core/calendar.ts';
import type { Connector } from '../../core/ports/connector.ts';
import { PortFailure } from '../../core/ports/failure.ts';
import { DAY, elapsed, later } from '../../core/time/instant.ts';
import { inZone } from '../../core/time/local-time.ts';
import { overlaps, type Span } from '../../core/time/spans.ts';
import type { Faults } from './faults.ts';
import { occurrencesOf } from './recurrence.ts';
import { type Cast, isInside, type LocalEvent, type LocalState, personIn, seriesOf, uidOf } from './state.ts';

export type HandMadeEvent = Span &
  Pick<LocalEvent, 'subject'> &
  Partial<Pick<LocalEvent, 'organizer' | 'attendees' | 'room' | 'showAs' | 'private' | 'rrule' | 'zone' | 'except'>>;

const standsIn = ({ organizer, attendees, room }: LocalEvent, email: string): boolean =>
  [organizer, room, ...attendees].includes(email);

function entryOf(event: LocalEvent, time: Span, viewer: string): CalendarEntry {
  const { id, subject, organizer, attendees, room, roomResponse, status, rrule, zone } = event;
  const response = event.responses[viewer];
  return {
    id: rrule ? `${id}@${time.start}` : id,
    uid: uidOf(event),
    ...time,
    subject,
    organizer,
    attendees,
    room,
    roomResponse,
    status,
    private: event.private,
    showAs: response === 'declined' ? 'free' : response === 'tentative' ? response : event.showAs,
    allDay: event.loaded?.allDay ?? (elapsed(time.start, time.end) > 0.9 * DAY && inZone(time.start, zone).hour === 0),
    recurring: rrule !== undefined || seriesOf(id).due !== undefined,
  };
}

/** The calendars of everyone in the organisation, and of its rooms, which answer at once. */
export class Calendars {
  constructor(
    private readonly cast: Cast,
    private readonly state: LocalState,
  ) {}

  /** Every event in someone's calendar, a series counting as one. */
  eventsOf(email: string): LocalEvent[] {
    return this.state.events.filter((event) => standsIn(event, email));
  }

  /** Someone enters an event by hand. The same meeting entered for two of its attendees is one event. */
  add(owner: string, { organizer = owner, attendees = [], ...given }: HandMadeEvent): LocalEvent {
    const isRoom = this.cast.rooms.some(({ email }) => email === owner);
    const room = isRoom ? owner : (given.room ?? null);
    const guests = [...attendees, owner].filter((email) => email !== organizer && email !== room);
    this.state.revision += 1;
    const same = this.state.events.find(
      (other) =>
        owner !== organizer &&
        other.organizer === organizer &&
        other.subject === given.subject &&
        other.start === given.start,
    );
    if (same)
      return Object.assign(same, { attendees: [...new Set([...same.attendees, ...guests])], room: same.room ?? room });
    const event: LocalEvent = {
      showAs: 'busy',
      private: false,
      zone: personIn(this.cast, owner).timeZone ?? 'UTC',
      except: [],
      ...given,
      id: randomUUID(),
      organizer,
      attendees: [...new Set(guests)],
      room,
      roomResponse: room ? { room, response: 'accepted' } : undefined,
      status: 'confirmed',
      responses: {},
    };
    this.state.events.push(event);
    return event;
  }

  /** The rooms decline what they hold in that time, and later requests for it. */
  closeRooms(rooms: string[], time: Span): void {
    this.state.revision += 1;
    for (const room of rooms) {
      this.state.closures.push({ room, ...time });
      for (const { id } of this.entriesOf(room, time)) {
        Object.assign(this.single(id, room), { room: null, roomResponse: { room, response: 'declined' } });
      }
    }
  }

  private entriesOf(email: string, span: Span): CalendarEntry[] {
    return this.eventsOf(email)
      .filter(({ status }) => status !== 'cancelled')
      .flatMap((event) => occurrencesOf(event, span).map((time) => entryOf(event, time, email)))
      .sort((a, b) => elapsed(b.start, a.start));
  }

  private locate(entryId: string, viewer: string): { event: LocalEvent; time: Span } | undefined {
    const { seriesId: id, due: start } = seriesOf(entryId);
    const event = this.eventsOf(viewer).find((candidate) => candidate.id === id);
    const moved = this.eventsOf(viewer).find((candidate) => candidate.id === entryId);
    if (moved) return { event: moved, time: { start: moved.start, end: moved.end } };
    const time = event && start ? occurrencesOf(event, { start, end: later(start, 1) }).at(-1) : undefined;
    return event && time && { event, time };
  }

  /** The event to change. An occurrence is first taken out of its series, and keeps its id. */
  private single(entryId: string, viewer: string): LocalEvent {
    const found = this.locate(entryId, viewer);
    if (!found) throw new PortFailure('rejected', 'The meeting is no longer in the calendar.');
    this.state.revision += 1;
    if (found.event.id === entryId) return found.event;
    const occurrence = {
      ...structuredClone(found.event),
      ...found.time,
      id: entryId,
      key: undefined,
      rrule: undefined,
    };
    found.event.except.push(found.time.start);
    this.state.events.push(occurrence);
    return occurrence;
  }

  private organised(entryId: string, viewer: string): LocalEvent {
    const event = this.single(entryId, viewer);
    if (event.organizer !== viewer) throw new PortFailure('rejected', 'Only its organiser can change a meeting.');
    return event;
  }

  private askRoom(event: LocalEvent, room: string | null): void {
    Object.assign(event, { room: null, roomResponse: undefined });
    if (!room) return;
    const wanted = occurrencesOf(event, { start: event.start, end: later(event.end, 366 * DAY) });
    const taken = wanted.some((time) => this.busyIn(room, time).some(blocks));
    Object.assign(event, {
      room: taken ? null : room,
      roomResponse: { room, response: taken ? 'declined' : 'accepted' },
    });
  }

  private busyIn(email: string, span: Span): Extract<Availability, { busy: unknown }>['busy'] {
    const closed = this.state.closures.filter((closure) => closure.room === email && overlaps(closure, span));
    const entries = [
      ...this.entriesOf(email, span),
      ...closed.map((closure) => ({ ...closure, showAs: 'busy' as const })),
    ];
    return entries.flatMap(({ start, end, showAs }) => (showAs === 'free' ? [] : [{ start, end, showAs }]));
  }

  private availability(email: string, span: Span): Availability {
    if (this.cast.rooms.some((room) => room.email === email)) return { email, busy: this.busyIn(email, span) };
    const person = this.cast.people.find((candidate) => candidate.email === email);
    if (!person || !isInside(this.cast, email)) return { email, unknown: 'Their calendar is not shared with you.' };
    const [from = '09:00', until = '17:00'] = person.workingHours?.split('-') ?? [];
    return {
      email,
      busy: this.busyIn(email, span),
      hours: { weekdays: [1, 2, 3, 4, 5], from, until, zone: person.timeZone ?? 'UTC' },
    };
  }

  portsFor(owner: string, faults: Faults): Required<Pick<Connector, 'calendar' | 'writeCalendar' | 'freeBusy'>> {
    return {
      freeBusy: { of: async (emails, span) => emails.map((email) => this.availability(email, span)) },
      calendar: {
        entries: async (span) => this.entriesOf(owner, span),
        get: async (id) => {
          const found = this.locate(id, owner);
          return found ? { ...entryOf(found.event, found.time, owner), id } : null;
        },
      },
      writeCalendar: {
        create: ({ subject, start, end, attendees, zone, room, weeks }, status, key) =>
          faults.around(status === 'hold' ? 'hold' : 'book', () => {
            const rrule = weeks === undefined ? undefined : `FREQ=WEEKLY;COUNT=${weeks}`;
            const guests = status === 'hold' ? { showAs: 'tentative' as const } : { attendees };
            const event = Object.assign(this.add(owner, { subject, start, end, zone, rrule, ...guests }), {
              status,
              key,
            });
            this.askRoom(event, room ?? null);
            return event.id;
          }),
        find: async (key) => this.eventsOf(owner).find((event) => event.key === key)?.id ?? null,
        move: (id, { start, end, room, attendees }) =>
          faults.around('move', () =>
            this.askRoom(Object.assign(this.organised(id, owner), { start, end }, attendees && { attendees }), room),
          ),
        cancel: async (id) => {
          const status = this.locate(id, owner)?.event.status;
          if (status === 'confirmed')
            await faults.around('cancel', () => Object.assign(this.organised(id, owner), { status: 'cancelled' }));
          if (status === 'hold') this.state.events.splice(this.state.events.indexOf(this.organised(id, owner)), 1);
        },
        respond: (id, response) =>
          faults.around('respond', () => {
            this.single(id, owner).responses[owner] = response;
          }),
        hasResponded: async (id, response) => {
          const found = this.locate(id, owner);
          return (found ? found.event.responses[owner] : 'declined') === response;
        },
      },
    };
  }
}

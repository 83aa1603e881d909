import { randomBytes } from 'node:crypto';
import type { Attendee, Event, ResponseType, TimeSlot } from '@microsoft/microsoft-graph-types';
import { Temporal } from 'temporal-polyfill';
import { instantOf } from '../../../core/time/local-time.ts';
import { overlaps, type Span } from '../../../core/time/spans.ts';
import { instantAt, localAt, written, zoneNamed } from './clock-times.ts';
import type { GraphStandIn } from './index.ts';
import { addressIn, toRecipient } from './letter.ts';
import { GraphError, newId } from './route.ts';

export type Entry = Event & { id: string };

const DAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'];

const globalId = (): string =>
  `040000008200E00074C5B7101A82E008${'0'.repeat(40)}10000000${randomBytes(16).toString('hex').toUpperCase()}`;

/** A weekly series, which keeps its local time. Each occurrence has its day inside its `iCalUId`. */
function occurrencesOf(master: Entry, start: Temporal.ZonedDateTime, end: Temporal.ZonedDateTime): Entry[] {
  const { pattern, range } = master.recurrence ?? {};
  const fits = pattern?.daysOfWeek?.[0] === DAYS[start.dayOfWeek - 1] && range?.startDate === `${start.toPlainDate()}`;
  if (pattern?.type !== 'weekly' || !fits) throw new GraphError(400, 'ErrorInvalidRecurrence');
  return Array.from({ length: range?.numberOfOccurrences ?? 0 }, (_, weeks) => ({
    ...structuredClone(master),
    id: newId(),
    type: 'occurrence',
    seriesMasterId: master.id,
    iCalUId: master.iCalUId?.replace(/^(.{32}).{8}/, `$1${String(weeks + 1).padStart(8, '0')}`),
    recurrence: null,
    singleValueExtendedProperties: undefined,
    start: written(instantOf(start.add({ weeks }))),
    end: written(instantOf(end.add({ weeks }))),
  }));
}

/** The calendar of a person or a room. Its methods are what its owner does, by hand or through Graph. */
export class Calendar {
  entries: Entry[] = [];
  /** What attendees were told of each cancellation. */
  readonly cancellations: { subject?: string | null; comment: string }[] = [];

  constructor(
    private readonly graph: GraphStandIn,
    readonly email: string,
    private readonly zone: string,
  ) {}

  /** An all-day entry is a run of the owner's own days. */
  spanOf({ start, end, isAllDay }: Event): Span {
    const instant = (time: Event['start']): string =>
      isAllDay
        ? instantOf(Temporal.PlainDateTime.from(time?.dateTime ?? '').toZonedDateTime(zoneNamed(this.zone)))
        : instantAt(time);
    return { start: instant(start), end: instant(end) };
  }

  within(span: Span): Entry[] {
    return this.entries.filter((entry) => entry.type !== 'seriesMaster' && overlaps(this.spanOf(entry), span));
  }

  add(event: Event): Entry {
    const [start, end] = [localAt(event.start), localAt(event.end)];
    if (instantOf(end) < instantOf(start)) throw new GraphError(400, 'ErrorPropertyValidationFailure');
    const entry: Entry = {
      iCalUId: globalId(),
      showAs: 'busy',
      sensitivity: 'normal',
      isAllDay: false,
      ...event,
      id: newId(),
      type: event.recurrence ? 'seriesMaster' : 'singleInstance',
      organizer: toRecipient(this.email),
      isOrganizer: true,
      isCancelled: false,
      responseStatus: { response: 'organizer' },
      attendees: (event.attendees ?? []).map((one) => ({ ...one, status: { response: 'none' } })),
      originalStartTimeZone: event.start?.timeZone,
      start: written(event.isAllDay ? `${start.toPlainDateTime()}` : instantOf(start)),
      end: written(event.isAllDay ? `${end.toPlainDateTime()}` : instantOf(end)),
    };
    const made = [entry, ...(event.recurrence ? occurrencesOf(entry, start, end) : [])];
    this.entries.push(...made);
    for (const one of made) this.invite(one, one.attendees ?? []);
    return entry;
  }

  /** A new time asks everyone again. Those who are taken off get a cancellation. */
  edit(entry: Entry, fields: Event): Entry {
    const before = entry.attendees ?? [];
    const [start, end] = [written(instantAt(fields.start ?? entry.start)), written(instantAt(fields.end ?? entry.end))];
    const moved = start.dateTime !== entry.start?.dateTime || end.dateTime !== entry.end?.dateTime;
    const earlier = (one: Attendee) => before.find((other) => addressIn(other) === addressIn(one));
    const attendees = (fields.attendees ?? before).map(
      (one): Attendee => (!moved && earlier(one)) || { ...one, status: { response: 'none' } },
    );
    Object.assign(entry, fields, { start, end, attendees }, entry.type === 'occurrence' && { type: 'exception' });
    if (!entry.isOrganizer) return entry;
    this.callOff(
      entry,
      before.filter((one) => !attendees.some((other) => addressIn(other) === addressIn(one))),
    );
    this.invite(
      entry,
      attendees.filter((one) => moved || !earlier(one)),
    );
    return entry;
  }

  remove(entry: Entry, comment = ''): void {
    const gone = this.withOccurrences(entry);
    this.entries = this.entries.filter((one) => !gone.includes(one));
    if (!entry.isOrganizer || !entry.attendees?.length) return;
    for (const one of gone) this.callOff(one, one.attendees ?? []);
    this.cancellations.push({ subject: entry.subject, comment });
  }

  /** Answers an invitation. One that is declined leaves the calendar. */
  respond(entry: Entry, response: ResponseType, proposedNewTime?: TimeSlot): void {
    for (const one of this.withOccurrences(entry)) {
      Object.assign(one, { responseStatus: { response }, showAs: response === 'accepted' ? 'busy' : 'tentative' });
      const original = this.graph.calendarOf(addressIn(one.organizer))?.copyOf(one);
      const me = original?.attendees?.find((attendee) => addressIn(attendee) === this.email);
      if (me) Object.assign(me, { status: { response }, proposedNewTime });
    }
    if (response === 'declined') this.remove(entry);
  }

  /** As a room does: it takes each open request for a time that it has free. */
  answerRequests(): void {
    for (const entry of this.entries.filter(({ responseStatus }) => responseStatus?.response === 'notResponded')) {
      if (entry.responseStatus?.response !== 'notResponded') continue; // Answered with its series.
      const taken = this.within(this.spanOf(entry)).some(({ showAs }) => showAs === 'busy');
      this.respond(entry, taken ? 'declined' : 'accepted');
    }
  }

  private copyOf({ iCalUId }: Event): Entry | undefined {
    return this.entries.find((one) => one.iCalUId === iCalUId);
  }

  private withOccurrences(entry: Entry): Entry[] {
    return this.entries.filter((one) => one === entry || one.seriesMasterId === entry.id);
  }

  private invite(entry: Entry, attendees: Attendee[]): void {
    const { transactionId, singleValueExtendedProperties, ...shared } = entry;
    const master = this.entries.find(({ id }) => id === entry.seriesMasterId);
    for (const calendar of attendees.flatMap((one) => this.graph.calendarOf(addressIn(one)) ?? [])) {
      const known = calendar.copyOf(entry);
      const copy: Entry = {
        ...structuredClone(shared),
        id: known?.id ?? newId(),
        seriesMasterId: master && calendar.copyOf(master)?.id,
        isOrganizer: false,
        showAs: 'tentative',
        responseStatus: { response: 'notResponded' },
      };
      calendar.entries = [...calendar.entries.filter((one) => one !== known), copy];
    }
  }

  /** It stays in their calendars, struck out, until they remove it. */
  private callOff(entry: Entry, attendees: Attendee[]): void {
    for (const copy of attendees.flatMap((one) => this.graph.calendarOf(addressIn(one))?.copyOf(entry) ?? [])) {
      Object.assign(copy, { isCancelled: true, showAs: 'free', responseStatus: { response: 'none' } });
    }
  }
}

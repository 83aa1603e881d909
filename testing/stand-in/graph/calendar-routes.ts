import type {
  DateTimeTimeZone,
  DayOfWeek,
  Event,
  FreeBusyStatus,
  ResponseType,
  ScheduleInformation,
  TimeSlot,
  WorkingHours,
} from '@microsoft/microsoft-graph-types';
import { DAY, elapsed, later, MINUTE, toInstant } from '../../../core/time/instant.ts';
import { overlaps, type Span } from '../../../core/time/spans.ts';
import type { Entry } from './calendar.ts';
import { instantAt, written } from './clock-times.ts';
import type { Owner } from './mailbox.ts';
import { type Call, found, GraphError, markedAs, option, page, route, selected } from './route.ts';

const named = ({ mailbox, params }: Call): Entry => found(mailbox.calendar.entries.find(({ id }) => id === params[0]));

const view = ({ singleValueExtendedProperties, ...event }: Entry): Event => event;

const WORKING_DAYS: DayOfWeek[] = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday'];

export function workingHoursOf({ workingHours = '09:00-17:00', timeZone = 'UTC' }: Owner): WorkingHours {
  const [startTime, endTime] = workingHours.split('-').map((time) => `${time}:00.0000000`);
  return { daysOfWeek: WORKING_DAYS, startTime, endTime, timeZone: { name: timeZone } };
}

const DIGITS: Partial<Record<FreeBusyStatus, number>> = { tentative: 1, busy: 2, oof: 3 };

function scheduleOf({ graph }: Call, scheduleId: string, window: Span, slot: number): ScheduleInformation {
  const calendar = graph.calendarOf(scheduleId);
  const owner = graph.mailboxOf(scheduleId)?.owner;
  if (!calendar || owner?.shares === 'nothing') {
    return { scheduleId, error: { message: 'No access', responseCode: 'ErrorNoFreeBusyAccess' } };
  }
  const items = calendar.within(window).map((entry) => ({ ...calendar.spanOf(entry), entry }));
  const digits = Array.from({ length: Math.ceil(elapsed(window.start, window.end) / slot) }, (_, index) => {
    const time = { start: later(window.start, index * slot), end: later(window.start, (index + 1) * slot) };
    return Math.max(0, ...items.map((item) => (overlaps(item, time) ? (DIGITS[item.entry.showAs ?? 'busy'] ?? 0) : 0)));
  });
  return {
    scheduleId,
    availabilityView: digits.join(''),
    workingHours: owner && workingHoursOf(owner),
    scheduleItems: (owner?.shares === 'slots' ? [] : items).map(({ start, end, entry }) => ({
      start: written(start),
      end: written(end),
      status: entry.showAs,
      subject: entry.subject,
    })),
  };
}

interface ScheduleQuestion {
  schedules: string[];
  startTime: DateTimeTimeZone;
  endTime: DateTimeTimeZone;
  availabilityViewInterval?: number;
}

const answering = (action: string, response: ResponseType) =>
  route<{ sendResponse?: boolean; proposedNewTime?: TimeSlot }>(
    `POST ~/events/*/${action}`,
    'writeCalendar',
    { takes: `action ${action}`, status: 202 },
    (call) => {
      const [entry, { sendResponse, proposedNewTime }] = [named(call), call.body];
      const mayPropose = response !== 'accepted' && sendResponse !== false && entry.allowNewTimeProposals !== false;
      if (entry.isOrganizer || (proposedNewTime && !mayPropose)) throw new GraphError(400, 'ErrorInvalidRequest');
      call.mailbox.calendar.respond(entry, response, proposedNewTime);
      return undefined;
    },
  );

const EVENT = { takes: 'event', gives: 'event' };

export const calendarRoutes = [
  route('GET ~/calendarView', 'readCalendar', { gives: 'event' }, (call) => {
    const span = { start: toInstant(option(call, 'startDateTime')), end: toInstant(option(call, 'endDateTime')) };
    return page(call, call.mailbox.calendar.within(span).map(view));
  }),
  route('GET ~/events', 'readCalendar', { gives: 'event' }, (call) => {
    const filter = option(call, '$filter');
    return page(call, call.mailbox.calendar.entries.filter((entry) => !filter || markedAs(filter)(entry)).map(view));
  }),
  route('GET ~/events/*', 'readCalendar', { gives: 'event' }, (call) =>
    selected(view(named(call)), option(call, '$select')),
  ),
  route<Event>('POST ~/events', 'writeCalendar', { ...EVENT, status: 201 }, ({ mailbox: { calendar }, body }) => {
    const first = body.transactionId && calendar.entries.find((one) => one.transactionId === body.transactionId);
    if (first && first.subject !== body.subject) throw new GraphError(400, 'ErrorDuplicateTransactionId');
    return view(first || calendar.add(body));
  }),
  route<Event>('PATCH ~/events/*', 'writeCalendar', EVENT, (call) =>
    view(call.mailbox.calendar.edit(named(call), call.body)),
  ),
  route(
    'DELETE ~/events/*',
    'writeCalendar',
    { status: 204 },
    (call) => void call.mailbox.calendar.remove(named(call)),
  ),
  route<{ comment?: string }>(
    'POST ~/events/*/cancel',
    'writeCalendar',
    { takes: 'action cancel', status: 202 },
    (call) => {
      if (!named(call).isOrganizer) throw new GraphError(400, 'ErrorInvalidRequest');
      call.mailbox.calendar.remove(named(call), call.body.comment);
      return undefined;
    },
  ),
  answering('accept', 'accepted'),
  answering('tentativelyAccept', 'tentativelyAccepted'),
  answering('decline', 'declined'),
  route<ScheduleQuestion>(
    'POST ~/calendar/getSchedule',
    'readCalendar',
    { takes: 'action getSchedule', gives: 'scheduleInformation' },
    (call) => {
      const { schedules, startTime, endTime, availabilityViewInterval = 30 } = call.body;
      const window = { start: instantAt(startTime), end: instantAt(endTime) };
      const [length, slot] = [elapsed(window.start, window.end), availabilityViewInterval * MINUTE];
      if (schedules.length > 20) throw new GraphError(400, 'ErrorMailboxDataArrayTooBig');
      if (length > 42 * DAY) throw new GraphError(400, 'ErrorTimeIntervalTooBig');
      if (length < slot) throw new GraphError(400, 'ErrorInvalidMergedFreeBusyInterval');
      return { value: schedules.map((email) => scheduleOf(call, email, window, slot)) };
    },
  ),
];

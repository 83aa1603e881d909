import ICAL from 'ical.js';
import type { ShowAs } from '../../core/calendar.ts';
import { messageOf } from '../../core/errors.ts';
import type { Instant } from '../../core/time/instant.ts';
import type { Zone } from '../../core/time/local-time.ts';
import type { Span } from '../../core/time/spans.ts';
import { instantsIn, timesOf } from './calendar-series.ts';
import { decodeText, undoSaving } from './charset.ts';
import { addressOf, responseOf, textOf, trimmed } from './invitation.ts';
import { Unreadable } from './limits.ts';

/** One occurrence of an event in a calendar file. */
export interface Occurrence extends Span {
  uid: string;
  /** In a series: the start that the series gives it, even if it was moved. */
  due?: Instant;
  subject: string;
  organizer: string | null;
  attendees: { email: string; response: ReturnType<typeof responseOf> }[];
  room: string | null;
  showAs: ShowAs;
  private: boolean;
  allDay: boolean;
  cancelled: boolean;
  sequence: number;
}

export interface CalendarFile {
  /** Outlook's id of the calendar, which every export of it shares. */
  id?: string;
  /** The dates that were chosen for the export, if it was not of the whole calendar. */
  covers?: Span;
  occurrences: Occurrence[];
}

const OUTLOOK_STATUSES: Record<string, ShowAs> = {
  FREE: 'free',
  WORKINGELSEWHERE: 'free',
  TENTATIVE: 'tentative',
  BUSY: 'busy',
  OOF: 'away',
};
const MOST_OCCURRENCES = 100_000;

const wordOf = (event: ICAL.Component, name: string): string => textOf(event, name).toUpperCase();

function showAsOf(event: ICAL.Component): ShowAs {
  const standard = wordOf(event, 'status') === 'TENTATIVE' ? 'tentative' : 'busy';
  const stated = OUTLOOK_STATUSES[wordOf(event, 'x-microsoft-cdo-busystatus')];
  return stated ?? (wordOf(event, 'transp') === 'TRANSPARENT' ? 'free' : standard);
}

const isRoom = (attendee: ICAL.Property): boolean => /^(?:room|resource)$/i.test(attendee.getFirstParameter('cutype'));

function factsOf(event: ICAL.Component): Omit<Occurrence, keyof Span | 'uid'> {
  const organizer = event.getFirstProperty('organizer');
  const invited = event.getAllProperties('attendee').filter(addressOf);
  const room = invited.find((one) => isRoom(one) && responseOf(one) !== 'declined');
  return {
    subject: textOf(event, 'summary').replace(/\s+/g, ' '),
    organizer: (organizer && addressOf(organizer)) || null,
    attendees: invited
      .filter((one) => !isRoom(one))
      .map((one) => ({ email: addressOf(one), response: responseOf(one) })),
    room: room ? addressOf(room) : null,
    showAs: showAsOf(event),
    private: ['PRIVATE', 'CONFIDENTIAL'].includes(wordOf(event, 'class')),
    allDay:
      event.getFirstProperty('dtstart')?.type === 'date' || wordOf(event, 'x-microsoft-cdo-alldayevent') === 'TRUE',
    cancelled: wordOf(event, 'status') === 'CANCELLED',
    sequence: Number(textOf(event, 'sequence')) || 0,
  };
}

/** The versions of one event: its series first and then the exceptions, each in the order that they were written. */
function occurrencesOf(uid: string, versions: ICAL.Component[], zone: Zone, within: Span): Occurrence[] {
  const found = new Map<Instant | undefined, Occurrence>();
  const order = (event: ICAL.Component): number =>
    Number(event.hasProperty('recurrence-id')) * 1e9 + factsOf(event).sequence;
  for (const event of versions.toSorted((a, b) => order(a) - order(b))) {
    const facts = factsOf(event);
    const times = timesOf(event, zone, within);
    const [replaced] = instantsIn(event, 'recurrence-id', zone);
    if (replaced) found.delete(replaced);
    else found.clear();
    const repeats = event.hasProperty('rrule') || event.hasProperty('rdate');
    for (const time of times) {
      const due = repeats ? time.start : replaced;
      found.set(due, { ...facts, ...time, uid, due });
    }
  }
  return [...found.values()];
}

function calendarsIn(bytes: Buffer): ICAL.Component[] {
  const text = trimmed(decodeText(undoSaving(bytes)));
  if (!/^BEGIN:VCALENDAR/i.test(text)) throw new Unreadable('This is not a calendar: it has no BEGIN:VCALENDAR');
  try {
    // Some programs leave VALUE=DATE off a whole day, which ical.js then misreads.
    const dated = text.replace(/^(DTSTART|DTEND|EXDATE|RDATE|RECURRENCE-ID):(?=\d{8}(?:,|\r|$))/gim, '$1;VALUE=DATE:');
    const parsed = ICAL.parse(dated);
    return (typeof parsed[0] === 'string' ? [parsed] : parsed).map((one: unknown[]) => new ICAL.Component(one));
  } catch (error) {
    throw new Unreadable(`The calendar is damaged or cut short (${messageOf(error).slice(0, 120)}). Export it again`);
  }
}

function coverOf(calendar: ICAL.Component, zone: Zone): Span | undefined {
  const [start, end] = ['x-clipstart', 'x-clipend'].map((name) => {
    const [, date, time] = /^(\d{8})T(\d{6}Z?)$/.exec(textOf(calendar, name)) ?? [];
    if (!date) return undefined;
    const holder = ICAL.Component.fromString(`BEGIN:VEVENT\r\nDTSTART:${date}T${time}\r\nEND:VEVENT`);
    return instantsIn(holder, 'dtstart', zone)[0];
  });
  return start && end ? { start, end } : undefined;
}

/**
 * What an iCalendar file holds `within` a span. Whole days, and times without a zone, are read in `zone`.
 * One event that cannot be read refuses the file, since its time would otherwise look free.
 */
export function parseCalendar(bytes: Buffer, zone: Zone, within: Span): CalendarFile {
  const calendars = calendarsIn(bytes);
  const byUid = new Map<string, ICAL.Component[]>();
  for (const event of calendars.flatMap((calendar) => calendar.getAllSubcomponents('vevent'))) {
    const uid = textOf(event, 'uid') || `${textOf(event, 'summary')} ${event.getFirstProperty('dtstart')?.jCal[3]}`;
    byUid
      .set(uid, byUid.get(uid) ?? [])
      .get(uid)
      ?.push(event);
  }
  if (byUid.size === 0) throw new Unreadable('The calendar has no events, so Radar cannot tell when you are free');

  const occurrences: Occurrence[] = [];
  for (const [uid, versions] of byUid) {
    try {
      occurrences.push(...occurrencesOf(uid, versions, zone, within));
    } catch (error) {
      const subject = versions[0] && textOf(versions[0], 'summary');
      throw new Unreadable(`The calendar was not loaded, because of “${subject}”: ${messageOf(error)}`);
    }
    if (occurrences.length > MOST_OCCURRENCES)
      throw new Unreadable(`The calendar has more than ${MOST_OCCURRENCES.toLocaleString('en')} entries`);
  }
  const [first] = calendars;
  return {
    id: (first && textOf(first, 'x-wr-relcalid')) || undefined,
    covers: first && coverOf(first, zone),
    occurrences,
  };
}

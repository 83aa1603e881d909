import type { Temporal } from 'temporal-polyfill';
import type { ShowAs } from '../../core/calendar.ts';
import { instantOf, type Zone } from '../../core/time/local-time.ts';
import type { Calendars } from './calendars.ts';
import { SAMPLE_CAST, SAMPLE_ROOMS } from './sample-cast.ts';
import { mondayOf, workingDay } from './sample-mail.ts';

type Who = keyof typeof SAMPLE_CAST;

interface ScriptedEvent {
  subject: string;
  /** In the user's zone. */
  hours: [from: string, until: string];
  /** The organiser first. */
  people: [Who, ...Who[]];
  room?: keyof typeof SAMPLE_ROOMS;
  showAs?: ShowAs;
}

/** By weekday, Monday being 1. The user's keep clear of 09:30 to 12:00 and 14:00 to 15:00, which the mail is about. */
const WEEKLY: [weekdays: number[], ScriptedEvent][] = [
  [[1, 3, 5], { subject: 'Firecrest stand-up', hours: ['09:00', '09:30'], people: ['noor', 'wen', 'oskar', 'yasmin'] }],
  [[2], { subject: 'Ingrid and Noor', hours: ['15:00', '15:30'], people: ['ingrid', 'noor'] }],
  [[4], { subject: 'Risk review', hours: ['15:30', '16:30'], people: ['noor', 'wen', 'teodor'], room: 'foundry' }],
  [[1, 3], { subject: 'Supplier drop-in', hours: ['16:00', '17:00'], people: ['noor'], showAs: 'tentative' }],
  [[1, 2, 3, 4, 5], { subject: 'Lunch', hours: ['12:30', '13:15'], people: ['noor'] }],
  [[1, 2, 3, 4, 5], { subject: 'In the lab', hours: ['13:30', '17:00'], people: ['wen'], showAs: 'tentative' }],
  [[1, 4], { subject: 'Service desk', hours: ['08:30', '10:00'], people: ['callum'], room: 'hearth' }],
  [[3], { subject: 'Site visits', hours: ['11:00', '15:00'], people: ['callum'] }],
  [[2, 5], { subject: 'Month-end figures', hours: ['09:00', '10:30'], people: ['teodor'] }],
];

/** By working days after the newest mail. Day 3 has the meeting to move, and day 4 the morning with no hour free. */
const ONCE: [ahead: number, ScriptedEvent][] = [
  [1, { subject: 'Packaging samples', hours: ['10:30', '11:30'], people: ['yasmin', 'noor'], room: 'kiln' }],
  [3, { subject: 'Budget review', hours: ['11:00', '12:00'], people: ['noor', 'teodor'], room: 'kiln' }],
  [4, { subject: 'Board rehearsal', hours: ['09:30', '10:00'], people: ['ingrid', 'noor'] }],
  [4, { subject: 'Pilot paperwork', hours: ['10:45', '12:30'], people: ['noor', 'oskar'] }],
  [4, { subject: 'At the agency', hours: ['13:00', '17:00'], people: ['yasmin'], showAs: 'away' }],
  [6, { subject: 'Warranty terms', hours: ['11:00', '12:00'], people: ['noor', 'beatriz'] }],
];

const DAY_CODES = ['MO', 'TU', 'WE', 'TH', 'FR'];

/** Fills the calendars that the sample's mail speaks of. */
export function fillCalendars(calendars: Calendars, newest: Temporal.PlainDate, zone: Zone): void {
  function add(day: Temporal.PlainDate, event: ScriptedEvent, rrule?: string): void {
    const { subject, hours, people, room, showAs = 'busy' } = event;
    const at = (plainTime: string): string => instantOf(day.toZonedDateTime({ timeZone: zone, plainTime }));
    calendars.add(SAMPLE_CAST[people[0]].email, {
      subject,
      start: at(hours[0]),
      end: at(hours[1]),
      attendees: people.map((who) => SAMPLE_CAST[who].email),
      room: room && SAMPLE_ROOMS[room].email,
      showAs,
      zone,
      rrule,
    });
  }

  for (const [weekdays, event] of WEEKLY) {
    const first = mondayOf(newest).add({ days: Math.min(...weekdays) - 1 });
    add(first, event, `FREQ=WEEKLY;BYDAY=${weekdays.map((weekday) => DAY_CODES[weekday - 1])}`);
  }
  for (const [ahead, event] of ONCE) add(workingDay(newest, ahead), event);
}

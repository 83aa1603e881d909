import ICAL from 'ical.js';
import { digest } from '../../core/digest.ts';
import type { Delivery, Invitation } from '../../core/message.ts';
import { type Identity, isMe } from '../../core/person.ts';
import type { Instant } from '../../core/time/instant.ts';
import { parseCalendar } from '../formats/calendar-file.ts';
import { instantsIn } from '../formats/calendar-series.ts';
import { addressOf, responseOf, textOf, trimmed } from '../formats/invitation.ts';
import { Unreadable } from '../formats/limits.ts';
import { parseCalendarPart } from '../formats/mime.ts';
import { eventOf, keptTime } from '../local/imported/load.ts';
import { type LocalEvent, type LocalState, seriesOf, uidOf } from '../local/state.ts';
import type { ImapOptions } from './account.ts';

const MAX_CALENDAR_KB = 256;
const MOST_OCCURRENCES = 1000;

/** An invitation, a cancellation or an answer that came by mail (RFC 5546). */
export interface Heard extends Pick<Invitation, 'method' | 'uid' | 'subject'> {
  /** The user's main address for their own mail. */
  from: string;
  at: Instant;
  /** Null when it is too large. */
  ics: string | null;
}

/** Only the organiser speaks for a meeting, and the user only from Sent. */
export async function heardIn(
  { message, folder }: Delivery,
  bytes: Buffer,
  received: number,
  { me, heeds }: ImapOptions,
): Promise<Heard[]> {
  const { invitation, from } = message;
  const isOwn = folder === 'sent';
  if (!invitation?.uid || invitation.method === 'publish' || isOwn !== isMe(me, from.email) || !heeds(message))
    return [];
  const { method, uid, subject, organizer } = invitation;
  const isOrganiser = isOwn ? isMe(me, organizer ?? '') : organizer === from.email;
  if ((method === 'request' || method === 'cancel') && !isOrganiser) return [];
  const ics = await parseCalendarPart(bytes);
  if (!ics) return [];
  const [sender, at] = [isOwn ? me.email : from.email, new Date(received * 1000).toISOString()];
  return [{ method, uid, subject, from: sender, at, ics: ics.length > MAX_CALENDAR_KB * 1024 ? null : ics }];
}

/** What one VEVENT is about: one occurrence, or without `due` the whole meeting. */
interface Part {
  component: ICAL.Component;
  due?: Instant;
  sequence: number;
}

const covers = ({ due }: Part, { id }: LocalEvent): boolean => !due || seriesOf(id).due === due;

/** Mail can come late, and comes again when it is moved. */
function isNews({ from, at }: Heard, { sequence }: Part, event: LocalEvent): boolean {
  const known = event.sequence ?? 0;
  return sequence > known || (sequence === known && at >= (event.heard?.[from] ?? at));
}

function noteAnswer(heard: Heard, part: Part, event: LocalEvent, me: Identity): void {
  const { from, at } = heard;
  const isSender = (email: string): boolean => email === from || (from === me.email && isMe(me, email));
  const attendee = part.component.getAllProperties('attendee').find((one) => isSender(addressOf(one)));
  const response = attendee ? responseOf(attendee) : 'none';
  const isRoom = event.roomResponse?.room === from;
  if (response === 'none' || !(isRoom || event.attendees.includes(from))) return;
  event.heard = { ...event.heard, [from]: at };
  if (!isRoom) event.responses[from] = response;
  // A room answers "tentative" while its keeper decides.
  else if (response !== 'tentative')
    Object.assign(event, { room: response === 'accepted' ? from : null, roomResponse: { room: from, response } });
}

function eventsAskedFor(heard: Heard, ics: string, known: LocalEvent[], me: Identity, now: Instant): LocalEvent[] {
  const { occurrences } = parseCalendar(Buffer.from(ics), me.timeZone, keptTime(now));
  if (occurrences.length > MOST_OCCURRENCES) throw new Unreadable(`It has more than ${MOST_OCCURRENCES} occurrences`);
  const seriesId = known[0] ? seriesOf(known[0].id).seriesId : digest(heard.uid);
  return occurrences
    .filter(({ uid }) => uid === heard.uid)
    .map((occurrence) => {
      const event = eventOf({ ...occurrence, organizer: heard.from }, 'mail', me, seriesId);
      const before = known.find(({ id, start, end }) => id === event.id && start === event.start && end === event.end);
      const unanswered = heard.from === me.email || event.showAs === 'free' ? {} : { [me.email]: 'tentative' as const };
      return {
        ...event,
        // Outlook marks every invitation tentative. Here the user's answer says so.
        showAs: event.showAs === 'tentative' ? 'busy' : event.showAs,
        responses: { ...unanswered, ...before?.responses },
        heard: { ...before?.heard, [heard.from]: heard.at },
      };
    });
}

/** Brings the calendar into line with one mail. It is safe to repeat. Throws when the invitation cannot be read. */
export function hear(heard: Heard, state: LocalState, me: Identity, now: Instant): void {
  const { method, uid, from, ics } = heard;
  if (ics === null) throw new Unreadable(`It is larger than ${MAX_CALENDAR_KB} KB`);
  const parts = ICAL.Component.fromString(trimmed(ics))
    .getAllSubcomponents('vevent')
    .filter((component) => textOf(component, 'uid') === uid)
    .map((component) => ({
      component,
      due: instantsIn(component, 'recurrence-id', me.timeZone)[0],
      sequence: Number(textOf(component, 'sequence')) || 0,
    }));
  const known = state.events.filter((event) => uidOf(event) === uid);
  const partFor = (event: LocalEvent): Part | undefined =>
    parts.find((part) => part.due && covers(part, event)) ?? parts.find((part) => !part.due);
  const touched = known.flatMap((event) => {
    const part = partFor(event);
    return part && isNews(heard, part, event) ? { event, part } : [];
  });

  if (method === 'reply' || method === 'counter') {
    for (const { event, part } of touched) noteAnswer(heard, part, event, me);
    return;
  }
  // What Radar booked itself is more exact than its own invitation, which comes back from Sent.
  const isOurs = (): boolean =>
    known.some(({ key }) => key) && touched.every(({ event, part }) => part.sequence === event.sequence);
  if (known.some(({ organizer }) => organizer !== from) || isOurs()) return;
  if (method === 'cancel') {
    for (const { event, part } of touched) {
      // A cancellation that names others only takes them off the meeting.
      const named = part.component.getAllProperties('attendee').map(addressOf);
      const isForOthers = from === me.email && named.length > 0 && event.attendees.some((one) => !named.includes(one));
      if (!isForOthers)
        Object.assign(event, {
          status: 'cancelled',
          sequence: part.sequence,
          heard: { ...event.heard, [from]: heard.at },
        });
    }
    return;
  }
  const replaced = new Set(touched.map(({ event }) => event));
  const isOutdated = replaced.size === 0 && known.some(partFor);
  if (isOutdated) return;
  const kept = new Set(known.filter((event) => !replaced.has(event)).map(({ id }) => id));
  const fresh = eventsAskedFor(heard, ics, known, me, now).filter(({ id }) => !kept.has(id));
  // An occurrence that is changed leaves the series that Radar booked.
  for (const series of known.filter((event) => event.rrule && !replaced.has(event)))
    series.except.push(...fresh.flatMap(({ id }) => seriesOf(id).due ?? []));
  state.events = [...state.events.filter((event) => !replaced.has(event)), ...fresh];
}

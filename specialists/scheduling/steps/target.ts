import type { CalendarEntry } from '../../../core/calendar.ts';
import { isOwn } from '../../../core/mail.ts';
import { bareSubject } from '../../../core/message.ts';
import { nameOf } from '../../../core/person.ts';
import { DAY, elapsed, HOUR, later } from '../../../core/time/instant.ts';
import { instantOf, inZone, spokenTime } from '../../../core/time/local-time.ts';
import { overlaps } from '../../../core/time/spans.ts';
import { bookedByRadar } from '../bookings.ts';
import {
  choose,
  type Decision,
  finish,
  guestsOf,
  LEAVE_IT,
  type Meeting,
  type Step,
  type Turn,
  withGuests,
} from '../meeting.ts';
import { resemblance } from '../wording.ts';
import { bookedInThread, inTheLightOf } from './second-thoughts.ts';

const LOOK_AHEAD = 60 * DAY;
const SAME_TIME = /\bsame (?:time|slot|hour)\b/i;

const peopleIn = ({ organizer, attendees }: CalendarEntry): string[] => [organizer, ...attendees];

/** How well an entry fits what the mail says of the meeting. Below 0 it cannot be the one. */
function fitOf(entry: CalendarEntry, { existing, topic = '' }: Meeting, { source, task, context }: Turn): number {
  const named = resemblance(entry.subject, [topic, bareSubject(source?.subject ?? ''), ...task.evidence].join(' '));
  if (!existing) return 2 * named;
  if (existing.exact && existing.start === entry.start) return 2 + 2 * named;
  if (overlaps(entry, { start: existing.start, end: existing.end ?? later(existing.start, 1) })) return 1 + 2 * named;
  // "Thursday's review" may mean a Thursday other than the next.
  const weekday = (start: string): number => inZone(start, context.me.timeZone).dayOfWeek;
  return named > 0.5 && weekday(existing.start) === weekday(entry.start) ? named : -1;
}

/** A move keeps the meeting's people and its room. */
export function aboutEntry(
  entry: CalendarEntry,
  meeting: Pick<Meeting, 'room'>,
  me: string,
  guessed = false,
): Partial<Meeting> {
  return {
    entry: { id: entry.id, start: entry.start, guessed },
    topic: entry.subject,
    attendees: peopleIn(entry)
      .filter((email) => email !== me)
      .map((email) => ({ email })),
    room: entry.room ? { ...meeting.room, email: meeting.room?.email ?? entry.room } : meeting.room,
  };
}

/** "Back an hour" and "the same time on Thursday" are known only once the meeting is. */
function newTimesFor(entry: CalendarEntry, { windows, shift }: Meeting, { task, context }: Turn): Meeting['windows'] {
  const usual = inZone(entry.start, context.me.timeZone);
  if (shift)
    return [
      {
        start: instantOf(usual.toPlainDateTime().add({ minutes: shift }).toZonedDateTime(usual.timeZoneId)),
        exact: true,
      },
    ];
  if (!task.evidence.some((sentence) => SAME_TIME.test(sentence))) return windows;
  return windows.map((window) => {
    if (window.exact || !window.end) return window;
    const first = inZone(later(window.start, 12 * HOUR), usual.timeZoneId);
    const day =
      elapsed(window.start, window.end) > 2 * DAY ? first.add({ days: usual.dayOfWeek - first.dayOfWeek }) : first;
    return { start: instantOf(day.withPlainTime(usual.toPlainTime())), exact: true };
  });
}

function leave(text: string): Decision {
  return { change: { stage: 'left' }, effects: [{ kind: 'tell', text }], progress: text, rest: true };
}

/** Someone else's change to the meeting wins: if it has gone or moved, the task is over, and its people are as they now stand. */
export const followTarget: Step = async (meeting, { context }) => {
  if (!meeting.entry) return undefined;
  const entry = await context.entry(meeting.entry.id);
  if (entry?.status !== 'confirmed')
    return finish(meeting.action === 'cancel' ? 'COMPLETED' : 'CANCELLED', 'It is no longer in your calendar');
  if (entry.start !== meeting.entry.start)
    return finish('COMPLETED', `It has been moved to ${spokenTime(entry.start, context.me.timeZone)}`);
  const { attendees = [] } = aboutEntry(entry, meeting, context.me.email);
  return { change: { attendees: withGuests(attendees, meeting.amends?.guests) } };
};

/** Finds the meeting that a mail wants moved or cancelled. Only someone who is in it may ask. */
export const findTarget: Step = async (meeting, turn) => {
  const { context, source } = turn;
  const { me, now } = context;
  if (meeting.action === 'arrange' || meeting.entry) return undefined;
  const entries = await context.calendar({ start: now, end: later(now, LOOK_AHEAD) });
  if (!entries) return { progress: `Radar cannot see your calendar, so ${meeting.action} it in Outlook`, rest: true };

  const askers = source && !isOwn(source) ? [source.from.email] : guestsOf(meeting);
  const isTheirs = (entry: CalendarEntry): boolean =>
    askers.length === 0 || askers.some((email) => peopleIn(entry).includes(email));
  const offers = new Map((await bookedInThread(turn)).map(({ entry, offer }) => [entry.id, offer]));
  const fitting = entries
    .filter(({ status, allDay }) => status === 'confirmed' && !allDay)
    .map((entry) => ({ entry, fit: fitOf(entry, meeting, turn) }))
    .filter(({ fit }) => fit >= 0)
    .map(({ entry, fit }) => ({ entry, fit: fit + Number(offers.has(entry.id)) }))
    .sort((a, b) => b.fit - a.fit);
  const theirs = fitting.filter(({ entry }) => isTheirs(entry));
  const [[best], [closest]] = [theirs, fitting];
  if (source && !isOwn(source) && closest && closest.fit >= 2 && closest.fit >= (best?.fit ?? -1) + 1) {
    const text = `${nameOf(source.from)} asked to ${meeting.action} a meeting that they are not in, so Radar changed nothing.`;
    return {
      effects: [
        { kind: 'tell', text },
        { kind: 'finish', state: 'CANCELLED', reason: text },
      ],
      rest: true,
    };
  }
  if (!best) return leave(`Radar could not find the meeting to ${meeting.action} in your calendar.`);

  const booked = await bookedByRadar(context);
  const about = (entry: CalendarEntry, guessed?: boolean): Partial<Meeting> => {
    const { windows, suits } = inTheLightOf(entry, offers.get(entry.id), meeting, turn);
    return {
      ...aboutEntry(entry, { room: meeting.room ?? booked[entry.id]?.room }, me.email, guessed),
      windows: newTimesFor(entry, { ...meeting, windows }, turn),
      suits,
    };
  };
  const rivals = theirs.filter(
    ({ entry, fit }, index) => fit === best.fit && theirs.findIndex((other) => other.entry.uid === entry.uid) === index,
  );
  if (rivals.length === 1) return { change: about(best.entry, best.fit < 1) };
  const options = rivals
    .slice(0, 5)
    .map(({ entry }) => ({ label: `${entry.subject}, ${spokenTime(entry.start, me.timeZone)}`, change: about(entry) }));
  return choose(meeting, `Which meeting is to be ${meeting.action === 'move' ? 'moved' : 'cancelled'}?`, [
    LEAVE_IT,
    ...options,
  ]);
};

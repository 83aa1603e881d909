import { isDeepStrictEqual } from 'node:util';
import type { Action, ActionOf } from '../../../core/action.ts';
import type { CalendarEntry } from '../../../core/calendar.ts';
import { participantsOf } from '../../../core/mail.ts';
import { bareSubject } from '../../../core/message.ts';
import { isMe } from '../../../core/person.ts';
import type { Effect } from '../../../core/specialist.ts';
import type { Instant } from '../../../core/time/instant.ts';
import type { Span } from '../../../core/time/spans.ts';
import { listed } from '../../../core/wording.ts';
import { type Facts, SERIES_WEEKS } from '../gather.ts';
import { confirmationLetter, offerLetter } from '../letters.ts';
import { guestsOf, isUnfinished, KEYS, type Meeting, type Turn, withdraw } from '../meeting.ts';
import type { Party, Slot } from '../search/slots.ts';
import { firstName, resemblance } from '../wording.ts';

// The actions by which a meeting is offered, booked, moved or cancelled.

const LONGEST_TITLE = 200;

const timeOf = ({ start, end }: Span): Span => ({ start, end });

function seen({ id, subject, start, end, attendees, room }: CalendarEntry): ActionOf<'move'>['entry'] {
  return { id, subject, start, end, attendees, room };
}

/** A mail's subject is not shown to an outsider who was not sent that mail. */
function titleOf(meeting: Meeting, parties: Party[], { source, context }: Turn): string {
  const subject = bareSubject(source?.subject ?? '');
  const sawIt = source ? participantsOf(source).map(({ email }) => email) : [];
  const isPrivate =
    !meeting.entry && guestsOf(meeting).some((email) => context.isOutsider(email) && !sawIt.includes(email));
  const title =
    [meeting.topic, subject].find((text) => text && !(isPrivate && resemblance(subject, text) === 1)) ??
    listed(parties.map((party) => firstName(party) ?? party.email));
  return title.replace(/\s+/g, ' ').slice(0, LONGEST_TITLE);
}

const releasing = ({ holds }: Meeting): Action[] => holds.map((entryId) => ({ do: 'release', entryId }));

function booking(slot: Slot, subject: string, meeting: Meeting, { context }: Turn): Action {
  const event = {
    ...timeOf(slot),
    subject,
    zone: context.me.timeZone,
    attendees: guestsOf(meeting),
    room: slot.room?.email,
    online: meeting.online,
    location: slot.room ? undefined : meeting.location,
    weeks: meeting.weekly ? SERIES_WEEKS : undefined,
  };
  return { do: 'book', event };
}

function moving(slot: Slot, entry: CalendarEntry, meeting: Meeting): Action {
  const room = slot.room?.email ?? (meeting.room ? entry.room : null);
  const added = meeting.amends ? guestsOf(meeting).filter((email) => !entry.attendees.includes(email)) : [];
  const people = added.length > 0 && { attendees: [...entry.attendees, ...added] };
  return { do: 'move', entry: seen(entry), to: { ...timeOf(slot), room, ...people } };
}

/** Books or moves it, and tells the outsiders who had a hand in it. For someone else's meeting it proposes the time. */
export function placing(slot: Slot, meeting: Meeting, { entry, problem: { parties } }: Facts, turn: Turn): Action[] {
  const { me, isOutsider } = turn.context;
  const time = timeOf(slot);
  if (entry && !isMe(me, entry.organizer))
    return [
      { do: 'respond', entry: { ...seen(entry), organizer: entry.organizer }, response: 'tentative', proposed: time },
    ];
  const title = titleOf(meeting, parties, turn);
  const actions = [entry ? moving(slot, entry, meeting) : booking(slot, title, meeting, turn), ...releasing(meeting)];
  const told = parties.filter(({ email, suits }) => isOutsider(email) && (suits || email === turn.task.originator));
  // Where the start stands, the updated invitation says it all.
  const startStands = meeting.amends && slot.start === entry?.start;
  if (told.length > 0 && !startStands)
    actions.push({ do: 'send', mail: confirmationLetter(told, time, title, meeting, turn) });
  return actions;
}

export function offering(slots: Slot[], readers: Party[], meeting: Meeting, facts: Facts, turn: Turn): Action[] {
  const { me, settings } = turn.context;
  const times = slots.map(timeOf).sort((a, b) => (a.start < b.start ? -1 : 1));
  const title = titleOf(meeting, facts.problem.parties, turn);
  // Holds go along with the mail's approval, and are not worth a question of their own.
  const { hold, send } = settings.autonomy;
  const held = facts.entries && (hold === 'auto' || (hold === 'ask' && send === 'ask')) ? times : [];
  const event = { subject: `Hold: ${title}`, zone: me.timeZone, attendees: [] };
  return [
    { do: 'send', mail: offerLetter(readers, times, title, meeting, turn) },
    ...releasing(meeting),
    ...held.map((time): Action => ({ do: 'hold', event: { ...time, ...event } })),
  ];
}

export const cancelling = (entry: CalendarEntry, { context }: Turn): Action =>
  isMe(context.me, entry.organizer)
    ? { do: 'cancel', entry: seen(entry) }
    : { do: 'respond', entry: { ...seen(entry), organizer: entry.organizer }, response: 'declined' };

/** Compares as they would be stored, without the fields that are undefined. */
const isSame = (a: unknown, b: unknown): boolean =>
  isDeepStrictEqual(JSON.parse(JSON.stringify(a)), JSON.parse(JSON.stringify(b)));

const saidOf = ({ windows, suits, excluded }: Meeting): unknown => ({ windows, suits, excluded });

/** The gate has these very actions, or ones that the user approved and that no mail has overtaken. */
function isInHand(actions: Action[], meeting: Meeting, { plan, task }: Turn): boolean {
  if (!plan || !isUnfinished(plan)) return false;
  const planned = plan.steps.map(({ action }) => (action.do === 'draft' ? { ...action, do: 'send' } : action));
  return isSame(planned, actions) || (plan.approved && isSame(saidOf(task.contents), saidOf(meeting)));
}

/** Hands the actions to the gate, unless it has them already. */
export function submit(actions: Action[], expires: Instant, meeting: Meeting, turn: Turn): Effect[] {
  if (isInHand(actions, meeting, turn)) return [];
  const { source } = turn;
  // Each attendee answers for themselves, and must not take the organiser's one turn.
  const isShared = source && actions[0]?.do !== 'respond';
  const once = isShared ? `${source.messageId} ${meeting.action} ${meeting.topic ?? ''}` : undefined;
  const askBecause = meeting.entry?.guessed ? 'The mail does not say clearly which meeting it means.' : undefined;
  return [...withdraw(KEYS.question), { kind: 'act', key: KEYS.plan, actions, expires, once, askBecause }];
}

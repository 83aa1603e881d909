import type { Action } from '../../../core/action.ts';
import type { CalendarEntry } from '../../../core/calendar.ts';
import type { MeetingTimes } from '../../../core/meeting-times.ts';
import { bareSubject } from '../../../core/message.ts';
import { isMe } from '../../../core/person.ts';
import type { Effect } from '../../../core/specialist.ts';
import { DAY, HOUR, type Instant, later } from '../../../core/time/instant.ts';
import { spokenTime } from '../../../core/time/local-time.ts';
import { intersect, merge, type Span } from '../../../core/time/spans.ts';
import { gather, SERIES_WEEKS } from '../gather.ts';
import { sampled, tasteOf } from '../learning.ts';
import { confirmationLetter, offerLetter } from '../letters.ts';
import {
  choose,
  type Decision,
  finish,
  guestsOf,
  KEYS,
  LEAVE_IT,
  type Meeting,
  type Step,
  type Turn,
  withdraw,
} from '../meeting.ts';
import { rank, shortList, whyThen } from '../search/rank.ts';
import { LATER_BY } from '../search/relax.ts';
import { extentOf, findSlots, hoursOf, type Party, type Slot } from '../search/slots.ts';
import { firstName, listed } from '../wording.ts';
import { askWhatToGive } from './stuck.ts';

const OFFERS = 3;
const SUGGESTIONS = 5;
/** After this many mails without agreement the user decides whether to go on. */
const MOST_LETTERS = 6;

/** New times are looked for a week at a time, up to here. */
const FURTHEST_OFFER = 42 * DAY;

const timeOf = ({ start, end }: Span): Span => ({ start, end });

const seen = ({ id, subject, start, end, attendees, room }: CalendarEntry) => ({
  id,
  subject,
  start,
  end,
  attendees,
  room,
});

function topicOf({ topic }: Meeting, parties: Party[], { source }: Turn): string {
  const title =
    topic || bareSubject(source?.subject ?? '') || listed(parties.map((party) => firstName(party) ?? party.email));
  return title.replace(/\s+/g, ' ').slice(0, 200);
}

/** Hands the actions to the gate, unless it has these very ones already. */
function submit(actions: Action[], expires: Instant, meeting: Meeting, { plan, source }: Turn): Effect[] {
  const canonical = (some: Action[]): string =>
    JSON.stringify(some, (_, value) =>
      value?.constructor === Object
        ? Object.entries(value)
            .filter(([, field]) => field !== undefined)
            .sort()
        : value,
    );
  const pending = plan && ['running', 'asking', 'waiting'].includes(plan.state);
  if (pending && (plan.approved || canonical(plan.steps.map(({ action }) => action)) === canonical(actions))) return [];
  const once = source && `${source.messageId} ${meeting.action} ${meeting.topic ?? ''}`;
  const askBecause = meeting.entry?.guessed ? 'The mail does not say clearly which meeting it means.' : undefined;
  return [...withdraw(KEYS.question), { kind: 'act', key: KEYS.plan, actions, expires, once, askBecause }];
}

const releasing = ({ holds }: Meeting): Action[] => holds.map((entryId) => ({ do: 'release', entryId }));

function placing(slot: Slot, meeting: Meeting, entry: CalendarEntry | null, parties: Party[], turn: Turn): Action[] {
  const { me, isOutsider } = turn.context;
  const [time, topic, room] = [timeOf(slot), topicOf(meeting, parties, turn), slot.room?.email];
  if (entry && !isMe(me, entry.organizer))
    return [{ do: 'respond', entry: seen(entry), response: 'tentative', proposed: time }];
  const { online, weekly, location } = meeting;
  const event = {
    ...time,
    subject: topic,
    zone: me.timeZone,
    attendees: guestsOf(meeting),
    room,
    online,
    location: room ? undefined : location,
    weeks: weekly ? SERIES_WEEKS : undefined,
  };
  const main: Action = entry
    ? { do: 'move', entry: seen(entry), to: { ...time, room: room ?? (meeting.room ? entry.room : null) } }
    : { do: 'book', event };
  const told = parties.filter(({ email, suits }) => isOutsider(email) && (suits || email === turn.task.originator));
  const letter: Action[] =
    told.length > 0 ? [{ do: 'send', mail: confirmationLetter(told, time, topic, meeting, turn) }] : [];
  return [main, ...releasing(meeting), ...letter];
}

function offering(slots: Slot[], readers: Party[], meeting: Meeting, parties: Party[], turn: Turn): Action[] {
  const {
    me,
    settings: { autonomy },
  } = turn.context;
  const [times, topic] = [
    slots.map(timeOf).sort((a, b) => (a.start < b.start ? -1 : 1)),
    topicOf(meeting, parties, turn),
  ];
  // Holds go along with the mail's approval, and are not worth a question of their own.
  const holding = autonomy.hold === 'auto' || (autonomy.hold === 'ask' && autonomy.send === 'ask');
  const holds = times.map(
    (time): Action => ({ do: 'hold', event: { ...time, subject: `Hold: ${topic}`, zone: me.timeZone, attendees: [] } }),
  );
  return [
    { do: 'send', mail: offerLetter(readers, times, topic, meeting, turn) },
    ...releasing(meeting),
    ...(holding && parties[0]?.visible ? holds : []),
  ];
}

function pictureOf(suggested: Span[], parties: Party[]): MeetingTimes['picture'] {
  const around = merge(
    suggested.map(({ start, end }) => ({ start: later(start, -12 * HOUR), end: later(end, 12 * HOUR) })),
  );
  return parties.map(({ email, name, zone, visible, busy, tentative, ...party }, index) => ({
    email,
    name,
    zone,
    visible,
    hours: intersect(around, party.suits ?? (party.hours ? hoursOf(parties[index] as Party, extentOf(around)) : [])),
    busy: intersect(around, busy),
    tentative: intersect(around, tentative),
  }));
}

function cancelling(entry: CalendarEntry, meeting: Meeting, turn: Turn): Decision {
  const { context, task } = turn;
  if (entry.organizer === task.originator && !isMe(context.me, entry.organizer)) {
    return { progress: 'Waiting for its organiser to send the cancellation', rest: true };
  }
  const action: Action = isMe(context.me, entry.organizer)
    ? { do: 'cancel', entry: seen(entry) }
    : { do: 'respond', entry: seen(entry), response: 'declined' };
  return {
    effects: submit([action], entry.end, meeting, turn),
    progress: `Ready to ${action.do === 'cancel' ? 'cancel' : 'decline'} it`,
    rest: true,
  };
}

/** Books the best time when everyone's free times are known, and otherwise offers a few by mail. */
export const propose: Step = async (meeting, turn): Promise<Decision | undefined> => {
  const { context } = turn;
  const zone = context.me.timeZone;
  const entry = meeting.entry ? await context.entry(meeting.entry.id) : null;
  if (meeting.entry && entry?.status !== 'confirmed')
    return finish(meeting.action === 'cancel' ? 'COMPLETED' : 'CANCELLED', 'It is no longer in your calendar');
  if (entry && entry.start !== meeting.entry?.start)
    return finish('COMPLETED', `It has been moved to ${spokenTime(entry.start, zone)}`);
  if (meeting.stage !== 'planning') return undefined;
  if (entry && meeting.action === 'cancel') return cancelling(entry, meeting, turn);
  if (!entry && guestsOf(meeting).length === 0)
    return { progress: 'Add the people to meet, and Radar will find a time', rest: true };

  const facts = await gather(meeting, entry, turn);
  const {
    problem,
    problem: { parties },
  } = facts;
  const organises = !entry || isMe(context.me, entry.organizer);
  const unheard = organises ? parties.slice(1).filter(({ visible, suits }) => !visible && !suits) : [];
  const waiting = {
    change: { stage: 'offered' as const },
    progress: `Waiting for ${listed(unheard.map(({ name }) => name))} to answer`,
  };
  if (unheard.length > 0 && meeting.offeredByUser && !meeting.picked) return waiting;
  if (!facts.entries && !problem.windows.every(({ exact }) => exact))
    return { progress: 'Radar cannot see your calendar, so pick a time yourself', rest: true };

  const slots = findSlots(problem);
  const taste = await tasteOf(context);
  const ranked = rank(slots, problem, taste);
  const [best] = ranked;
  if (!best) {
    const answeredUs = meeting.letters > 0 && meeting.suits?.length;
    if (answeredUs) return again(meeting, { suits: [], again: 'taken' }, turn);
    const start = extentOf(problem.windows).end;
    const isNear = start < later(context.now, FURTHEST_OFFER);
    if (meeting.again && isNear) return again(meeting, { windows: [{ start, end: later(start, LATER_BY) }] }, turn);
    return askWhatToGive(meeting, facts, turn);
  }
  const othersYetToAnswer =
    unheard.length > 0 && meeting.letters > 0 && !meeting.again && !meeting.picked && meeting.suits?.length;
  if (othersYetToAnswer) {
    const by = extentOf(slots).start;
    return {
      ...waiting,
      effects: [{ kind: 'expect', key: KEYS.answer, by, what: 'the remaining answers to the offered times' }],
    };
  }
  if (unheard.length > 0 && meeting.letters >= MOST_LETTERS) {
    return choose(
      meeting,
      `“${turn.task.description}” is still not settled after ${meeting.letters} mails. What now?`,
      [LEAVE_IT, { label: 'Keep trying', change: { letters: 1 } }],
    );
  }

  const agreedByUser = meeting.picked && turn.since.some(({ folder, byRadar }) => folder === 'sent' && !byRadar);
  const byMail = unheard.length > 0 && !agreedByUser;
  const shown = shortList(ranked, byMail ? OFFERS : SUGGESTIONS, zone);
  const actions = byMail
    ? offering(
        shown,
        parties.slice(1).filter(({ visible }) => !visible),
        meeting,
        parties,
        turn,
      )
    : placing(best, meeting, entry, parties, turn);
  const weeks = meeting.weekly ? SERIES_WEEKS : 1;
  const suggestions = shown.map((slot) => ({
    ...timeOf(slot),
    room: slot.room?.name,
    why: whyThen(slot, slots, problem, taste, weeks),
  }));
  // After a pick the earlier suggestions stay, so that the user can pick again and Radar can learn from it.
  const times =
    meeting.picked && meeting.suggestions
      ? {}
      : { suggestions, picture: pictureOf(shown, parties), considered: sampled(slots.map(({ start }) => start)) };
  return {
    change: { ...times, question: undefined },
    effects: submit(actions, byMail ? extentOf(shown).start : best.start, meeting, turn),
    progress: byMail ? 'Ready to offer times' : `Found a time: ${spokenTime(best.start, zone)}`,
  };
};

async function again(meeting: Meeting, change: Partial<Meeting>, turn: Turn): Promise<Decision> {
  const decision = await propose({ ...meeting, ...change }, turn);
  return { ...decision, change: { ...change, ...decision?.change } };
}

import type { ActionOf, Plan } from '../../../core/action.ts';
import type { Effect, SpecialistContext } from '../../../core/specialist.ts';
import type { Window } from '../../../core/task-contents.ts';
import { earliest, elapsed, HOUR, type Instant, later, latest, MINUTE } from '../../../core/time/instant.ts';
import { addWorkingDays, instantOf, inZone, spokenTime } from '../../../core/time/local-time.ts';
import { contains, type Span } from '../../../core/time/spans.ts';
import { noteBooking } from '../bookings.ts';
import { learnFromChoice, learnLength } from '../learning.ts';
import {
  choose,
  type Decision,
  finish,
  isDone,
  isUnfinished,
  KEYS,
  LEAVE_IT,
  type Meeting,
  type Step,
  type Turn,
  withdraw,
} from '../meeting.ts';
import { listed } from '../wording.ts';
import { briefOf } from './begin.ts';
import { aboutEntry } from './target.ts';

const PATIENCE_IN_WORKING_DAYS = 3;
const MOST_UNANSWERED = 3;
const MOST_SETBACKS = 5;
const ROOM_PATIENCE = 4 * HOUR;

/** When to follow up offered times: after a few working days, or when the last of them comes. */
export function followUpTime(offered: Span[], { now, me }: SpecialistContext): Instant {
  const patience = instantOf(addWorkingDays(inZone(now, me.timeZone), PATIENCE_IN_WORKING_DAYS));
  return earliest(patience, offered.map(({ start }) => start).reduce(latest, now));
}

const covers = ({ start, end, exact }: Window, time: Span): boolean =>
  exact || !end ? start === time.start : contains({ start, end }, time);

async function afterOffer(
  { mail, do: verb }: ActionOf<'send' | 'draft'>,
  plan: Plan,
  meeting: Meeting,
  { context }: Turn,
): Promise<Decision> {
  const { offered = [], to } = mail;
  const answerBy = verb === 'send' ? followUpTime(offered, context) : undefined;
  const effects = meeting.picked ? await learnFromChoice(meeting.picked.start, meeting.considered, true, context) : [];
  if (answerBy)
    effects.push({ kind: 'expect', key: KEYS.answer, by: answerBy, what: 'an answer to the offered times' });
  return {
    change: {
      stage: 'offered',
      offered,
      offeredByUser: false,
      answerBy,
      holds: plan.steps.flatMap(({ action, ref }) => (action.do === 'hold' && ref) || []),
      unanswered: meeting.unanswered + 1,
      letters: meeting.letters + 1,
      setbacks: 0,
      again: undefined,
      picked: undefined,
      // Someone whom all of these times are known to suit need not answer again.
      suits: meeting.suits?.filter(({ windows }) => offered.every((time) => windows.some((one) => covers(one, time)))),
      brief: briefOf({ ...meeting, picked: undefined }),
    },
    effects,
    progress: answerBy ? `Offered times to ${listed(to)}` : 'The offer of times is in your Drafts, for you to send',
  };
}

async function afterPlacing(
  action: ActionOf<'book' | 'move'>,
  plan: Plan,
  meeting: Meeting,
  { context }: Turn,
): Promise<Decision> {
  const { start, end } = action.do === 'book' ? action.event : action.to;
  const id = action.do === 'book' ? plan.steps[0]?.ref : action.entry.id;
  const userChose = meeting.picked !== undefined || start !== meeting.suggestions?.[0]?.start;
  const effects: Effect[] =
    plan.approved || userChose ? await learnFromChoice(start, meeting.considered, userChose, context) : [];
  const [minutes, [suggested]] = [elapsed(start, end) / MINUTE, meeting.suggestions ?? []];
  const [guest, ...others] = action.do === 'book' ? action.event.attendees : [];
  if (
    guest &&
    others.length === 0 &&
    !meeting.minutes &&
    suggested &&
    elapsed(suggested.start, suggested.end) !== minutes * MINUTE
  )
    effects.push(learnLength(guest, minutes));
  if (id === undefined)
    return { effects: [...effects, ...(finish('COMPLETED', 'You booked it in Outlook').effects ?? [])], rest: true };
  effects.push(await noteBooking(id, meeting.room, context), {
    kind: 'expect',
    key: KEYS.room,
    by: later(context.now, ROOM_PATIENCE),
    what: "the room's answer",
  });
  return {
    change: {
      stage: 'booked',
      entry: { id, start },
      brief: briefOf(meeting),
      holds: [],
      suggestions: undefined,
      picture: undefined,
      considered: undefined,
    },
    effects,
  };
}

function afterDoing(plan: Plan, meeting: Meeting, turn: Turn): Promise<Decision> | Decision | undefined {
  const action = plan.steps[0]?.action;
  switch (action?.do) {
    case 'send':
    case 'draft':
      return afterOffer(action, plan, meeting, turn);
    case 'book':
    case 'move':
      return afterPlacing(action, plan, meeting, turn);
    case 'respond':
      return finish('COMPLETED', action.proposed ? 'Proposed a new time to its organiser' : 'Declined');
    default:
      return finish('COMPLETED', 'Cancelled');
  }
}

function afterNotDoing(plan: Plan, meeting: Meeting, { context, task }: Turn): Decision | undefined {
  const leave = (progress: string): Decision => ({ change: { stage: 'left' }, progress });
  switch (plan.state) {
    case 'refused':
      return leave('You said no, so it is left to you');
    case 'forbidden':
      return leave(`${plan.reason} It is left to you.`);
    case 'done-by-peer':
      return finish('COMPLETED', "A colleague's Radar is arranging it");
    case 'failed':
      return finish('FAILED', `Radar gave up. ${plan.reason}`);
    case 'stale': {
      const text = `Radar did not go ahead with what you approved for “${task.description}”. ${plan.reason}`;
      const effects: Effect[] = plan.approved ? [{ kind: 'tell', text }] : [];
      // Waiting for the user is no setback: the clock has moved on, so the next plan will differ.
      if (plan.created < plan.expires && plan.expires <= context.now)
        return { change: { overtaken: true, picked: undefined }, effects };
      return meeting.setbacks < MOST_SETBACKS
        ? { change: { setbacks: meeting.setbacks + 1, picked: undefined }, effects }
        : { ...leave(`${plan.reason} It is left to you.`), effects };
    }
    default:
      return undefined;
  }
}

/** Takes in how the latest plan went. While one is half done, nothing else is decided. */
export const notePlan: Step = async (meeting, turn) => {
  const { plan } = turn;
  const first = plan?.steps[0];
  if (!plan || !first || meeting.heard.includes(plan.id)) return undefined;
  if (isUnfinished(plan)) return { rest: first.state !== 'pending' };
  const decision = isDone(first) ? await afterDoing(plan, meeting, turn) : afterNotDoing(plan, meeting, turn);
  return { ...decision, change: { ...decision?.change, heard: [...meeting.heard, plan.id] } };
};

/** A meeting is not called booked until its room has accepted. */
export const awaitRoom: Step = async (meeting, { context, trigger }) => {
  if (meeting.stage !== 'booked' || !meeting.entry) return undefined;
  const entry = await context.entry(meeting.entry.id);
  if (!entry || entry.status === 'cancelled') return finish('CANCELLED', 'It was taken out of the calendar');
  const { room, response } = entry.roomResponse ?? {};
  const overdue = trigger.kind === 'overdue' && trigger.key === KEYS.room;
  if (meeting.room && room && (response === 'declined' || (response === 'pending' && overdue))) {
    const again = {
      action: 'move',
      stage: 'planning',
      roomOnly: true,
      suits: [],
      picked: undefined,
      windows: [{ start: entry.start, exact: true }],
    } satisfies Partial<Meeting>;
    return {
      change: {
        ...aboutEntry(entry, meeting, context.me.email),
        ...again,
        refusedRooms: [...meeting.refusedRooms, room],
      },
      effects: withdraw(KEYS.room),
    };
  }
  if (response === 'pending') return { progress: 'Invitations are out. Waiting for the room to accept', rest: true };
  const place = (await context.rooms()).find(({ email }) => email === entry.room)?.name;
  const verb = meeting.action === 'move' && !meeting.roomOnly ? 'Moved to' : 'Booked for';
  return finish('COMPLETED', `${verb} ${spokenTime(entry.start, context.me.timeZone)}${place ? `, in ${place}` : ''}`);
};

/** When offered times get no answer, it writes again with fresh ones, and after three mails it asks the user. */
export const chase: Step = (meeting, { context, task, source }) => {
  const { stage, answerBy, question, offeredByUser, unanswered } = meeting;
  if (stage !== 'offered' || offeredByUser || question || !answerBy || context.now < answerBy) return undefined;
  const again = { stage: 'planning', again: 'silence' } as const;
  // A task that came from no mail has no thread, so an answer may have come unseen.
  if (source && unanswered < MOST_UNANSWERED) return { change: again };
  const text = source
    ? `${unanswered} mails about “${task.description}” have had no answer. What now?`
    : `Radar has seen no answer to the times offered for “${task.description}”. What now?`;
  const asking = choose(meeting, text, [LEAVE_IT, { label: 'Write once more', change: again }]);
  return { ...asking, change: { ...asking.change, stage: 'left' } };
};

/** Holds are of no use once no offer is open. */
export const releaseHolds: Step = ({ stage, holds, question }) =>
  holds.length > 0 && (stage === 'left' || (stage === 'planning' && question))
    ? {
        change: { holds: [] },
        effects: [{ kind: 'act', key: 'release', actions: holds.map((entryId) => ({ do: 'release', entryId })) }],
      }
    : undefined;

import type { ActionOf, Plan } from '../../../core/action.ts';
import type { Effect } from '../../../core/specialist.ts';
import { earliest, elapsed, HOUR, later, latest, MINUTE } from '../../../core/time/instant.ts';
import { addWorkingDays, instantOf, inZone, spokenTime } from '../../../core/time/local-time.ts';
import { noteBooking } from '../bookings.ts';
import { learnFromChoice, learnLength } from '../learning.ts';
import {
  choose,
  type Decision,
  finish,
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

const isDone = ({ state }: Plan['steps'][number]): boolean => state === 'done' || state === 'by-hand';

function afterOffer(
  { mail, do: verb }: ActionOf<'send' | 'draft'>,
  plan: Plan,
  meeting: Meeting,
  { context }: Turn,
): Decision {
  const { offered = [], to } = mail;
  const patience = instantOf(addWorkingDays(inZone(context.now, context.me.timeZone), PATIENCE_IN_WORKING_DAYS));
  const by = earliest(patience, offered.map(({ start }) => start).reduce(latest, context.now));
  const holds = plan.steps.flatMap(({ action, ref }) => (action.do === 'hold' && ref) || []);
  const counts = { unanswered: meeting.unanswered + 1, letters: meeting.letters + 1 };
  return {
    change: {
      stage: 'offered',
      offered,
      offeredByUser: false,
      holds,
      ...counts,
      again: undefined,
      picked: undefined,
      suits: [],
      brief: briefOf({ ...meeting, picked: undefined }),
    },
    effects: verb === 'send' ? [{ kind: 'expect', key: KEYS.answer, by, what: 'an answer to the offered times' }] : [],
    progress:
      verb === 'send' ? `Offered times to ${listed(to)}` : 'The offer of times is in your Drafts, for you to send',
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
    plan.approved || userChose
      ? await learnFromChoice(start, meeting.considered ?? [], userChose ? 1 : 0.3, context)
      : [];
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

function afterNotDoing(plan: Plan, meeting: Meeting): Decision | undefined {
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
    case 'stale':
      return meeting.setbacks < MOST_SETBACKS
        ? { change: { setbacks: meeting.setbacks + 1, picked: undefined } }
        : leave(`${plan.reason} It is left to you.`);
    default:
      return undefined;
  }
}

/** Takes in how the latest plan went. While one is half done, nothing else is decided. */
export const notePlan: Step = async (meeting, turn) => {
  const { plan } = turn;
  const first = plan?.steps[0];
  if (!plan || !first || meeting.heard.includes(plan.id)) return undefined;
  if (['running', 'asking', 'waiting'].includes(plan.state)) return { rest: first.state !== 'pending' };
  const decision = isDone(first) ? await afterDoing(plan, meeting, turn) : afterNotDoing(plan, meeting);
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
export const chase: Step = (meeting, { trigger, task }) => {
  if (trigger.kind !== 'overdue' || trigger.key !== KEYS.answer || meeting.stage !== 'offered') return undefined;
  const again = { stage: 'planning', again: 'silence' } as const;
  if (meeting.unanswered < MOST_UNANSWERED) return { change: again };
  const text = `${meeting.unanswered} mails about “${task.description}” have had no answer. What now?`;
  return choose(meeting, text, [LEAVE_IT, { label: 'Write once more', change: again }]);
};

/** Holds are of no use once no offer is open. */
export const releaseHolds: Step = ({ stage, holds, question }) =>
  holds.length > 0 && (stage === 'left' || question)
    ? {
        change: { holds: [] },
        effects: [{ kind: 'act', key: 'release', actions: holds.map((entryId) => ({ do: 'release', entryId })) }],
      }
    : undefined;

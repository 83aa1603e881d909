import type { ActionOf, Plan } from '../../../core/action.ts';
import type { Effect } from '../../../core/specialist.ts';
import type { Window } from '../../../core/task-contents.ts';
import { elapsed, HOUR, later, MINUTE } from '../../../core/time/instant.ts';
import { spokenTime } from '../../../core/time/local-time.ts';
import { contains, type Span } from '../../../core/time/spans.ts';
import { listed } from '../../../core/wording.ts';
import { noteBooking } from '../bookings.ts';
import { learnFromChoice, learnLength } from '../learning.ts';
import {
  type Decision,
  finish,
  isDone,
  isUnfinished,
  KEYS,
  type Meeting,
  type Step,
  type Turn,
  without,
} from '../meeting.ts';
import { briefOf } from './begin.ts';
import { readingsHeld } from './readings.ts';
import { aboutEntry } from './target.ts';

const MOST_SETBACKS = 5;
const ROOM_PATIENCE = 4 * HOUR;

const covers = ({ start, end, exact }: Window, time: Span): boolean =>
  exact || !end ? start === time.start : contains({ start, end }, time);

async function afterOffer(
  { mail, do: verb }: ActionOf<'send' | 'draft'>,
  plan: Plan,
  meeting: Meeting,
  { context }: Turn,
): Promise<Decision> {
  const { offered = [], to } = mail;
  const earlier = meeting.unanswered > 0 ? meeting.awaited : undefined;
  const awaited = { emails: to, since: earlier?.since ?? context.now, remindedAt: earlier && context.now };
  const effects = meeting.picked ? await learnFromChoice(meeting.picked.start, meeting.considered, true, context) : [];
  effects.push(...readingsHeld(meeting));
  return {
    change: {
      stage: 'offered',
      offered,
      offeredByUser: false,
      awaited: verb === 'send' ? awaited : undefined,
      holds: plan.steps.flatMap(({ action, ref }) => (action.do === 'hold' && ref) || []),
      unanswered: meeting.unanswered + 1,
      letters: meeting.letters + 1,
      setbacks: 0,
      again: undefined,
      // This mail serves any remedy that was called for while it waited to go.
      remedies: without(meeting.remedies, KEYS.answer),
      picked: undefined,
      // Someone whom all of these times are known to suit need not answer again.
      suits: meeting.suits?.filter(({ windows }) => offered.every((time) => windows.some((one) => covers(one, time)))),
      brief: briefOf({ ...meeting, picked: undefined }),
    },
    effects,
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
  effects.push(await noteBooking(id, meeting.room, context), ...readingsHeld(meeting));
  return {
    change: {
      stage: 'booked',
      roomAwaited: { by: later(context.now, ROOM_PATIENCE) },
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
export const awaitRoom: Step = async (meeting, { context }) => {
  if (meeting.stage !== 'booked' || !meeting.entry) return undefined;
  const entry = await context.entry(meeting.entry.id);
  if (!entry || entry.status === 'cancelled') return finish('CANCELLED', 'It was taken out of the calendar');
  const { room, response } = entry.roomResponse ?? {};
  const isLost = response === 'declined' || response === 'pending';
  if (meeting.room && room && isLost && meeting.remedies[KEYS.room]) {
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
    };
  }
  if (meeting.room && room && response === 'declined')
    return { change: { roomAwaited: { by: meeting.roomAwaited?.by ?? context.now, saw: 'refusal' } }, rest: true };
  if (response === 'pending' && meeting.remedies[KEYS.room]) {
    const text = `The room for “${entry.subject}” has not accepted. Please check it in Outlook.`;
    const { effects = [] } = finish('COMPLETED', 'Invitations are out, but the room has not accepted');
    return { effects: [{ kind: 'tell', text }, ...effects], rest: true };
  }
  if (response === 'pending') return { progress: 'Invitations are out. Waiting for the room to accept', rest: true };
  const place = (await context.rooms()).find(({ email }) => email === entry.room)?.name;
  const verb = meeting.action === 'move' && !meeting.roomOnly && !meeting.amends ? 'Moved to' : 'Booked for';
  return finish('COMPLETED', `${verb} ${spokenTime(entry.start, context.me.timeZone)}${place ? `, in ${place}` : ''}`);
};

/** Holds are of no use once no offer is open. */
export const releaseHolds: Step = ({ stage, holds, question }) =>
  holds.length > 0 && (stage === 'left' || (stage === 'planning' && question))
    ? {
        change: { holds: [] },
        effects: [{ kind: 'act', key: 'release', actions: holds.map((entryId) => ({ do: 'release', entryId })) }],
      }
    : undefined;

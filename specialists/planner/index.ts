import { isMoved, isRetimed, tallyOf } from '../../core/board.ts';
import { Refusal } from '../../core/errors.ts';
import { type Board, PLAN, type Replan, replanSchema } from '../../core/replan.ts';
import type { Outcome, Specialist } from '../../core/specialist.ts';
import { isOnlyWatched } from '../../core/task-states.ts';
import { HOUR, later } from '../../core/time/instant.ts';
import { actionsFor, changeInWords, changesOn } from './actions.ts';
import { askForMissing } from './ask.ts';
import { boardOf } from './board.ts';
import { gather } from './facts.ts';
import { digestOf, type Item, KEYS, listedInShort, type Turn } from './item.ts';
import { commissionReport } from './report.ts';
import { takeOnOthers, takeRequest } from './requests.ts';
import { takeResult } from './results.ts';
import { watchRooms } from './watch.ts';

const RECIPE = [
  { step: 'gather', gloss: 'Say which rooms are closed', by: 'user' },
  { step: 'approve', gloss: 'Look over the plan and approve it', by: 'user' },
  { step: 'apply', gloss: 'Make the changes, tell people and draft the briefing' },
  { step: 'place', gloss: 'Find a place for what is left', by: 'user' },
  { step: 'follow', gloss: 'Plan again if the facts change' },
] as const satisfies Specialist['recipe'];

type Standing = Pick<Outcome, 'progress' | 'due'> & { step?: (typeof RECIPE)[number]['step'] };

/** A room can come free without any event that Radar sees. */
const LOOK_AGAIN = 6 * HOUR;
const SPELT_OUT = 6;

function summaryOf(board: Board, items: Item[], { context }: Turn): string {
  const changes = changesOn(board, items).filter(({ to }) => to);
  const unplaced = board.items.filter(({ to }) => !to);
  const unreached = items
    .filter(({ id }) => changes.some((one) => one.id === id))
    .flatMap(({ participants }) => participants.flatMap(({ name, email }) => (email ? [] : name)));
  const spelt = changes.map(
    (one) => `“${one.title}” ${changeInWords(one, board, context.me.timeZone).replace('is now', 'will be')}.`,
  );
  return [
    `A new plan: ${tallyOf([...changes, ...unplaced])}.`,
    ...(changes.length <= SPELT_OUT ? spelt : []),
    ...(unreached.length > 0
      ? [`Radar has no address for ${listedInShort([...new Set(unreached)])}, so you must tell them.`]
      : []),
    ...(unplaced.length > 0
      ? [`No place was found for ${listedInShort(unplaced.map(({ title }) => `“${title}”`))}.`]
      : []),
  ].join(' ');
}

/** Why even a user who lets Radar move meetings should see this plan first. */
function reasonToAsk(board: Board, items: Item[], { replan }: Turn): string | undefined {
  if (items.some(({ row }) => row)) return 'It changes a published programme.';
  if (board.items.some((item) => isRetimed(item) && item.note)) return 'Radar cannot see everyone’s calendar.';
  const isHearsay = items.some(({ displaced, entry }) => displaced && entry?.room);
  return isHearsay && replan.closures.length > 0 ? 'The rooms themselves have not declined.' : undefined;
}

function nameUnplaced(board: Board, { replan, effects }: Turn): void {
  const unplaced = board.items.filter(({ problem }) => problem);
  const fresh = unplaced.filter(({ id }) => !replan.named.includes(id));
  const words = fresh
    .slice(0, SPELT_OUT)
    .map(({ title, problem }) => `“${title}” has no place. ${problem?.reason} ${problem?.help}`);
  const more = fresh.length > SPELT_OUT ? [`The plan names ${fresh.length - SPELT_OUT} more.`] : [];
  if (fresh.length > 0) effects.push({ kind: 'tell', text: [...words, ...more].join(' ') });
  replan.named = unplaced.map(({ id }) => id);
}

function conclude({ task, replan, context, effects }: Turn): Standing {
  const moved = Object.values(replan.moved);
  if (replan.faults.length > 0) {
    effects.push({ kind: 'wake', key: KEYS.again, at: later(context.now, LOOK_AGAIN) });
    return { progress: replan.faults.join(' '), step: 'place' };
  }
  if (moved.length + replan.closures.length + replan.refusals.length === 0 && !task.due)
    return { progress: 'Waiting for you to say which rooms are closed', step: 'gather' };
  const reason = moved.length > 0 ? `Done: ${tallyOf(moved)}` : 'Nothing of yours needs to move';
  effects.push({ kind: 'finish', state: 'COMPLETED', reason });
  return {};
}

async function plan(turn: Turn): Promise<Standing> {
  const { replan, context, effects } = turn;
  const { items, timetable } = await gather(turn);
  if (items.length === 0) return conclude(turn);
  await askForMissing(items, turn);
  const facts = digestOf([timetable, items.map(({ title }) => title)]);
  const board =
    (replan.solvedFor === facts && replan.board) || boardOf(items, timetable, await context.solve(timetable), turn);
  Object.assign(replan, { board, solvedFor: facts });
  nameUnplaced(board, turn);
  effects.push({ kind: 'wake', key: KEYS.again, at: later(context.now, LOOK_AGAIN) });

  const [due] = board.items
    .filter((one) => isMoved(one) || !one.to)
    .map(({ start }) => start)
    .sort();
  const actions = await actionsFor(board, items, turn);
  if (actions.length > 0) {
    const summary = summaryOf(board, items, turn);
    const proposal = digestOf([actions, summary]);
    if (replan.proposed !== proposal)
      effects.push({ kind: 'act', key: KEYS.plan, actions, summary, askBecause: reasonToAsk(board, items, turn) });
    replan.proposed = proposal;
    return { progress: `Proposed: ${tallyOf(board.items)}`, step: 'approve', due };
  }

  effects.push({ kind: 'withdraw', key: KEYS.plan });
  replan.proposed = undefined;
  await commissionReport(board, turn);
  const unplaced = board.items.filter(({ to }) => !to).map(({ title }) => `“${title}”`);
  if (unplaced.length > 0) return { progress: `Still without a place: ${listedInShort(unplaced)}`, step: 'place', due };
  if (!items.some(({ row }) => row)) return conclude(turn);
  return {
    progress: `Done: ${tallyOf(Object.values(replan.moved))}. Watching for news from the speakers`,
    due: null,
    step: 'follow',
  };
}

async function takeTurn(turn: Turn): Promise<Standing> {
  takeRequest(turn);
  if (isOnlyWatched(turn.task.state)) {
    // Word of a closure that touches nothing of the user's is not worth a question.
    if (turn.task.state === 'CREATED' && (await gather(turn)).items.length === 0) conclude(turn);
    return {};
  }
  if (!(await takeOnOthers(turn))) {
    turn.effects.push({ kind: 'finish', state: 'CANCELLED', reason: 'Part of the plan that is already under way' });
    return {};
  }
  const pause = await takeResult(turn);
  if (pause !== undefined) return pause ? { progress: pause, step: 'apply' } : {};
  return plan(turn).catch((error) => {
    if (!(error instanceof Refusal && error.code === 'too-many')) throw error;
    turn.effects.push(
      { kind: 'tell', text: error.message },
      { kind: 'finish', state: 'FAILED', reason: error.message },
    );
    return {};
  });
}

/** Rehouses meetings and a programme when rooms close. Every turn reads the facts afresh, and plans again if they have changed. */
export const planner: Specialist<Replan> = {
  name: 'planner',
  title: 'Planner',
  about: 'When rooms or a building close, finds new rooms and times for your meetings and programmes.',
  taskTypes: [PLAN],
  contents: replanSchema,
  recipe: RECIPE,
  answers: ['heard', 'stated'],
  wakesOn: ['calendar.changed', 'mail.read', 'task.created'],
  watch: { events: ['calendar.changed'], run: watchRooms },

  async run(task, trigger, context) {
    const replan = structuredClone(task.contents);
    const turn: Turn = { task, replan, trigger, context, rooms: await context.rooms(), effects: [] };
    return { ...(await takeTurn(turn)), contents: replan, effects: turn.effects };
  },
};

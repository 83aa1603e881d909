import { createHash } from 'node:crypto';
import type { Action, PlanStep } from '../../core/action.ts';
import type { Cost, Transformation } from '../../core/api/history.ts';
import { Refusal } from '../../core/errors.ts';
import type { Task } from '../../core/task.ts';
import { registersOf } from '../registers/registers.ts';
import type { Space } from '../space.ts';
import { type Located, locate, segmentsOf } from './history.ts';
import type { Entry } from './record.ts';
import { reversalOf } from './reversal.ts';

/** The key of the plan that takes things back. */
export const REVERSAL = 'reversal';

/** A transformation, worked out and not yet made. */
export interface Priced extends Cost {
  located: Located;
  actions: Action[];
  /** The record of the actions that it takes back. */
  reversed: Entry[];
}

const NO_COST = 'Nobody else will notice.';

const AFTER_STOPPING = {
  goal: 'The task is closed, and any times that Radar holds are freed. Nothing else is taken back.',
  step: 'The task is left to you, and any times that Radar holds are freed. Nothing else is taken back.',
};

const AFTERWARDS: Record<Exclude<Transformation, 'stop'>, string> = {
  undo: 'The task is then left to you.',
  retry: 'Radar then tries again, and keeps the answers that it has had.',
  revisit: 'Radar then carries on from there.',
  replay: 'Radar starts a new task like this one. It asks before it acts, as your settings say.',
};

const stepIn = ({ plan, details }: Entry): PlanStep | undefined => plan?.steps[Number(details.step)];

/** What a specialist has done from an event on, less what an earlier transformation has taken back. */
function doneSince(record: Entry[], first: number): Entry[] {
  const takenBack = record.flatMap(({ type, details: { reversed } }) =>
    type === 'goal.transformed' && Array.isArray(reversed) ? reversed : [],
  );
  return record.filter(
    (entry) =>
      entry.type === 'action.done' &&
      entry.number >= first &&
      entry.plan?.specialist &&
      !takenBack.includes(String(entry.number)),
  );
}

/** What was done from an event on that is not Radar's to take back with it. */
function leftAlone(record: Entry[], first: number): string[] {
  const since = record.filter(({ number }) => number >= first);
  const subtasksIn = (task?: Task): number => task?.related.subtasks?.length ?? 0;
  return [
    since.some(({ type, plan }) => type === 'plan.approved' && plan?.byHand) &&
      'What you did in Outlook yourself stays as it is.',
    since.some(({ before, task }) => subtasksIn(task) > subtasksIn(before)) &&
      'The tasks that Radar started along the way stay as they are. Each can be undone by itself.',
  ].filter((line) => line !== false);
}

export async function priceOf(space: Space, segmentId: string, how: Transformation): Promise<Priced> {
  const located = await locate(space.read, segmentId);
  const { segment, entries, record } = located;
  if (!segment.can.includes(how))
    throw new Refusal('conflict', `That is ${segment.standing}, and ${how} does not apply to it.`);
  const from = how === 'revisit' ? (entries.at(-1)?.number ?? 0) + 1 : (entries[0]?.number ?? 0);
  const goesBack = how !== 'stop' && how !== 'replay';
  const reversed = goesBack ? doneSince(record, from) : [];
  const { timeZone: zone, settings } = await space.read.account.get();
  const registers = () => registersOf(space);
  const world = { connector: await space.connector(), autonomy: settings.autonomy, zone, now: space.now, registers };
  const { actions, lines } = await reversalOf(
    reversed.flatMap((entry) => stepIn(entry) ?? []),
    world,
  );
  if (goesBack) lines.push(...leftAlone(record, from));
  const seal = createHash('sha256')
    .update(JSON.stringify([how, segmentId, actions, lines]))
    .digest('base64url');
  const isFree = goesBack && lines.length === 0;
  const afterwards = how === 'stop' ? AFTER_STOPPING[located.isStep ? 'step' : 'goal'] : AFTERWARDS[how];
  return { located, actions, reversed, lines: [...(isFree ? [NO_COST] : lines), afterwards], seal };
}

/** The newest goal that changed something outside and has not been undone, priced for undoing. */
export async function latestUndoable(space: Space): Promise<Priced | undefined> {
  for (const taskId of await space.read.events.lastTouchedTasks({ offset: 0, limit: 200 }, 'action.done')) {
    const segment = (await segmentsOf(space.read, taskId)).at(-1);
    const priced = segment?.can.includes('undo') ? await priceOf(space, segment.id, 'undo') : undefined;
    if (priced?.reversed.length) return priced;
  }
  return undefined;
}

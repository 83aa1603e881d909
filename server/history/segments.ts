import type { Segment, Transformation } from '../../core/api/history.ts';
import type { Task } from '../../core/task.ts';
import { isOpen } from '../../core/task-states.ts';
import { actTeller } from './acts.ts';
import type { Entry } from './record.ts';

// After Rich and Sidner, "Segmented Interaction History in a Collaborative Interface Agent". A task is a goal, each go at it
// is a segment, and each step of its recipe is a segment within that. Segments are read off the log, so closed ones never change.

/** A segment with the events that it spans. */
export interface Stretch {
  segment: Segment;
  entries: Entry[];
  steps: Stretch[];
}

const transformationIn = ({ type, details }: Entry): string | undefined =>
  type === 'goal.transformed' ? String(details.how) : undefined;

const isReopening = ({ before, task, actor }: Entry): boolean =>
  Boolean(actor === 'user' && before && task && !isOpen(before.state) && isOpen(task.state));

function split(entries: Entry[], beginsNew: (entry: Entry, run: Entry[]) => boolean): Entry[][] {
  const runs: Entry[][] = [];
  for (const entry of entries) {
    const run = runs.at(-1);
    if (!run || beginsNew(entry, run)) runs.push([entry]);
    else run.push(entry);
  }
  return runs;
}

/** After an undo the task rests with the user, and whatever moves it again is a new go at it. */
function beginsGo(entry: Entry, run: Entry[]): boolean {
  const how = transformationIn(entry);
  if (how === 'retry' || how === 'revisit' || isReopening(entry)) return true;
  const leavesRest = entry.before?.state === 'SUSPENDED' && entry.task?.state !== 'SUSPENDED';
  return leavesRest && run.some((earlier) => transformationIn(earlier) === 'undo');
}

/** The step that a specialist's turn has left the task at. */
const stepAt = (entry?: Entry): Task['step'] =>
  entry?.type === 'task.changed' && entry.task?.state === 'RUNNING' && entry.actor === entry.task.specialist
    ? entry.task.step
    : undefined;

const isCut = (entry?: Entry): boolean => ['stop', 'undo'].includes((entry && transformationIn(entry)) ?? '');

/** What a stop or an undo sets off belongs to the goal, and not to the step that it cut short. */
function beginsRun(entry: Entry, [first]: Entry[]): boolean {
  const step = stepAt(entry);
  return isCut(entry) || (step !== undefined && step.name !== stepAt(first)?.name);
}

/** Radar was to act in this step, and its plan came to nothing. */
const cameToNothing = (run: Entry[]): boolean =>
  stepAt(run[0])?.by === 'radar' &&
  !run.some(({ type, plan }) => type === 'action.done' && plan?.specialist) &&
  run.some(({ type, plan, details }) => type === 'plan.ended' && plan?.specialist && details.state !== 'done');

/** A step is over once the next has begun. */
function standingOfStep(go: Segment, run: Entry[], next?: Entry): Segment['standing'] {
  if (!next) return go.standing;
  if (!isCut(next)) return cameToNothing(run) ? 'stopped' : 'done';
  return transformationIn(next) === 'undo' ? 'undone' : 'stopped';
}

function standingOf(entries: Entry[], isLast: boolean): Segment['standing'] {
  if (entries.some((entry) => transformationIn(entry) === 'undo')) return 'undone';
  const state = entries.at(-1)?.task?.state ?? 'CREATED';
  if (isOpen(state)) return isLast ? 'open' : 'stopped';
  return state === 'COMPLETED' ? 'done' : 'stopped';
}

/** Stop is for open segments, revisit for closed ones, and undo for the latest only. Retry suits any. */
function applicable(standing: Segment['standing'], isLatest: boolean, entries: Entry[]): Transformation[] {
  const hasBegun = entries.some(({ task }) => task?.specialist);
  const applies: Record<Transformation, boolean> = {
    stop: standing === 'open',
    undo: isLatest && standing !== 'undone' && hasBegun,
    retry: hasBegun,
    revisit: standing !== 'open' && standing !== 'undone' && hasBegun,
    replay: standing === 'done',
  };
  return (Object.keys(applies) as Transformation[]).filter((how) => applies[how]);
}

function stretchOf(
  entries: Entry[],
  purpose: string,
  standing: Segment['standing'],
  isLatest: boolean,
  mark: string,
): Stretch {
  const [{ taskId, number, at }] = entries as [Entry];
  const segment = {
    id: `${taskId}.${number}${mark}`,
    taskId: taskId ?? '',
    purpose,
    standing,
    at,
    can: applicable(standing, isLatest, entries),
    items: [],
  };
  return { segment, entries, steps: [] };
}

/** Each go at a task, oldest first. */
export function goesAt(record: Entry[], zone: string): Stretch[] {
  const tell = actTeller(zone);
  return split(record, beginsGo).map((entries, index, all) => {
    const isLatest = index === all.length - 1;
    const [first] = entries as [Entry];
    const go = stretchOf(entries, entries.at(-1)?.task?.description ?? '', standingOf(entries, isLatest), isLatest, '');
    const how = transformationIn(first) ?? (first.task?.related.replayOf && index === 0 ? 'replay' : undefined);
    go.segment.begunAs =
      how === 'retry' || how === 'revisit' || how === 'replay' ? how : index > 0 ? 'reopen' : undefined;

    const runs = split(entries, beginsRun);
    for (const [at, run] of runs.entries()) {
      const [purpose, acts] = [stepAt(run[0])?.gloss, run.flatMap(tell)];
      if (purpose === undefined) {
        go.segment.items.push(...acts);
        continue;
      }
      const standing = standingOfStep(go.segment, run, runs[at + 1]?.[0]);
      const step = stretchOf(run, purpose, standing, isLatest && at === runs.length - 1, 's');
      step.segment.can = step.segment.can.filter((can) => can !== 'replay');
      step.segment.items.push(...acts);
      go.steps.push(step);
      if (acts.length > 0) go.segment.items.push(step.segment);
    }
    return go;
  });
}

import type { Segment, Transformation } from '../../core/api/history.ts';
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

/** After an undo the task is the user's, and whatever the user does next is a new go at it. */
function beginsGo(entry: Entry, run: Entry[]): boolean {
  const how = transformationIn(entry);
  if (how === 'retry' || how === 'revisit') return true;
  const wasUndone = run.some((earlier) => transformationIn(earlier) === 'undo');
  return isReopening(entry) || (wasUndone && entry.actor === 'user' && entry.task?.state !== 'SUSPENDED');
}

const beginsStep = ({ before, task }: Entry): boolean =>
  task?.state === 'RUNNING' && task.step !== undefined && task.step.name !== before?.step?.name;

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

    // What a transformation sets off belongs to the goal, and not to the step that it cut short.
    const end = entries.findIndex((entry) => ['stop', 'undo'].includes(transformationIn(entry) ?? ''));
    const [working, ending] = end < 0 ? [entries, []] : [entries.slice(0, end), entries.slice(end)];
    const [opening = [], ...runs] = split(working, beginsStep);
    go.segment.items.push(...opening.flatMap(tell));
    for (const [at, run] of runs.entries()) {
      const isFinal = at === runs.length - 1;
      const standing = isFinal ? go.segment.standing : 'done';
      const step = stretchOf(run, run[0]?.task?.step?.gloss ?? '', standing, isLatest && isFinal, 's');
      step.segment.can = step.segment.can.filter((can) => can !== 'replay');
      step.segment.items.push(...run.flatMap(tell));
      go.steps.push(step);
      if (step.segment.items.length > 0) go.segment.items.push(step.segment);
    }
    go.segment.items.push(...ending.flatMap(tell));
    return go;
  });
}

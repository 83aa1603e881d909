import type { Segment } from '../../core/api/history.ts';
import { Refusal } from '../../core/errors.ts';
import type { Page } from '../store/queries.ts';
import type { UserTables } from '../store/store.ts';
import { type Entry, recordOf } from './record.ts';
import { goesAt, type Stretch } from './segments.ts';

/** The goes at one task, oldest first, with its subtasks inside the latest. */
export async function segmentsOf(read: UserTables, taskId: string): Promise<Segment[]> {
  const record = await recordOf(read, taskId);
  const segments = goesAt(record, (await read.account.get()).timeZone).map(({ segment }) => segment);
  for (const subtask of record.at(-1)?.task?.related.subtasks ?? []) {
    for (const segment of await segmentsOf(read, subtask))
      (segments.findLast(({ at }) => at <= segment.at) ?? segments[0])?.items.push(segment);
  }
  return segments;
}

const lastEventIn = (items: Segment['items']): number =>
  items.reduce(
    (last, item) => Math.max(last, 'items' in item ? lastEventIn(item.items) : Number(item.id.split(':')[1])),
    0,
  );

/** The goals that were touched most recently, the newest first. */
export async function recentSegments(
  read: UserTables,
  { offset, limit }: Page,
): Promise<{ segments: Segment[]; more: boolean }> {
  const touched = await read.events.lastTouchedTasks({ offset, limit: limit + 1 });
  const tasks: Segment[][] = [];
  for (const id of touched.slice(0, limit)) {
    const related = (await read.tasks.get(id))?.related;
    if (related && !related.parent && !related.mergedInto) tasks.push((await segmentsOf(read, id)).reverse());
  }
  // Bookkeeping touches a task too, so the page is put in the order of what the user can see.
  tasks.sort((a, b) => lastEventIn(b) - lastEventIn(a));
  return { segments: tasks.flat(), more: touched.length > limit };
}

export interface Located extends Stretch {
  /** The whole record of its task. */
  record: Entry[];
  /** It is one step of a goal, and not the whole. */
  isStep: boolean;
}

export async function locate(read: UserTables, segmentId: string): Promise<Located> {
  const record = await recordOf(read, segmentId.split('.')[0] ?? '');
  const goes = goesAt(record, (await read.account.get()).timeZone);
  const found = goes.flatMap((go) => [go, ...go.steps]).find(({ segment }) => segment.id === segmentId);
  if (!found) throw new Refusal('not-found', 'There is no such part of the history.');
  return { ...found, record, isStep: !goes.includes(found) };
}

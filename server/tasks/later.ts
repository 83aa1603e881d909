import { z } from 'zod';
import type { Task } from '../../core/task.ts';
import type { UserTables } from '../store/store.ts';

const aboutEntry = z.object({ entry: z.object({ id: z.string() }) });
const entryOf = ({ contents }: Task): string | undefined => aboutEntry.safeParse(contents).data?.entry.id;

/** The tasks that have since dealt with a meeting that one of these had settled, as when its room declined. Newest first. */
export async function laterTasksOn(read: UserTables, tasks: Task[]): Promise<Task[]> {
  const settled = tasks.filter((task) => task.state === 'COMPLETED' && entryOf(task));
  const [since] = settled.map(({ created }) => created).sort();
  if (!since) return [];
  const [open, closed] = [
    await read.tasks.list({ show: 'open', type: 'meeting' }),
    await read.tasks.closedSince(since),
  ];
  return [...open, ...closed.filter(({ state }) => state === 'COMPLETED')].filter(
    (other) =>
      !tasks.some(({ id }) => id === other.id) &&
      settled.some((task) => entryOf(task) === entryOf(other) && task.created <= other.created),
  );
}

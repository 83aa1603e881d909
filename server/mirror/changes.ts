import type { Task } from '../../core/task.ts';
import { isOpen } from '../../core/task-states.ts';
import type { Subscriber, Transaction } from '../space.ts';
import type { Slot } from '../store/memory.ts';
import type { UserTables } from '../store/store.ts';

// A mirror shows the user's tasks in Outlook. Each follows the log from where it stopped, so one that is switched
// on late catches up in the same way as it keeps up.

const MIRRORS = ['label', 'todo'] as const;
type Mirror = (typeof MIRRORS)[number];

const EVENTS_AT_A_TIME = 500;

/** What Radar is still unsure of stays out of Outlook. */
export const isShown = ({ state }: Task): boolean => isOpen(state) && state !== 'CREATED';

async function request(tx: Transaction, mirror: Mirror): Promise<void> {
  const kind = `mirror-${mirror}` as const;
  await tx.work.add({ key: kind, job: { kind }, lane: 'backlog', runAt: tx.now });
}

export async function requestMirrors(tx: Transaction): Promise<void> {
  // Read afresh, since this very transaction may have switched one on.
  const { autonomy } = (await tx.account.get()).settings;
  for (const mirror of MIRRORS) if (autonomy[mirror] !== 'never') await request(tx, mirror);
}

export const wakeMirrors: Subscriber = async (tx, { type }) => {
  if (type === 'task.changed' || type === 'settings.changed' || type === 'policy.changed') await requestMirrors(tx);
};

/** The tasks that have changed since this mirror last asked, each with its newest event. */
export async function takeChanged(tx: Transaction, mirror: Mirror): Promise<{ task: Task; event: number }[]> {
  const place: Slot<number> = { key: `mirror.${mirror}.event`, initial: 0 };
  const events = await tx.events.after(await tx.memory.get(place), EVENTS_AT_A_TIME);
  const last = events.at(-1);
  if (last) await tx.memory.set(place, last.number);
  if (events.length === EVENTS_AT_A_TIME) await request(tx, mirror);

  const newest = new Map(events.filter(({ type }) => type === 'task.changed').map((one) => [one.taskId, one.number]));
  const changed: { task: Task; event: number }[] = [];
  for (const [taskId, event] of newest) {
    const task = taskId && (await tx.tasks.get(taskId));
    if (task) changed.push({ task, event });
  }
  return changed;
}

/** The plan ended without its write, and not because the user said no. The task's next change tries again. */
export async function wasLost(tables: UserTables, planId: string): Promise<boolean> {
  const state = (await tables.plans.get(planId))?.state;
  return state === 'failed' || state === 'stale' || state === 'forbidden';
}

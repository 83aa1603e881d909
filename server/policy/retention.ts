import type { Task } from '../../core/task.ts';
import { isOpen } from '../../core/task-states.ts';
import { DAY, type Instant, later } from '../../core/time/instant.ts';
import { forgetDeleted } from '../rules/forget.ts';
import type { Commit, Space, Transaction } from '../space.ts';

export const requestRetention = (tx: Transaction, at: Instant = tx.now): Promise<void> =>
  tx.work.add({ key: 'retain', job: { kind: 'retain' }, lane: 'backlog', runAt: at });

/** Those closed before the cutoff, unless a task that stays refers to them. */
function expired(tasks: Task[], cutoff: Instant): string[] {
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const kept = new Set(tasks.filter(({ state, ended, updated }) => isOpen(state) || (ended ?? updated) >= cutoff));
  // A set's iteration also visits what is added meanwhile.
  for (const { related } of kept) {
    for (const other of Object.values(related).flatMap((ids) => ids.flatMap((id) => byId.get(id) ?? [])))
      kept.add(other);
  }
  return tasks.filter((task) => !kept.has(task)).map(({ id }) => id);
}

/** Each day, deletes what is older than the policy keeps. */
export async function applyRetention(space: Space): Promise<Commit> {
  const { retentionDays } = await space.read.account.policy();
  if (retentionDays === null) return async () => {};
  const cutoff = later(space.now, -retentionDays * DAY);
  const deleted = await space.write(async (tx) => {
    if ((await tx.account.standing()).hold) return 0;
    const tasks = expired(await tx.tasks.list({ show: 'all' }), cutoff);
    const rows = (await tx.holdings.deleteOld(tasks, cutoff)) + (await forgetDeleted(tx));
    if (rows > 0)
      await tx.audit.add({ at: tx.now, kind: 'account', what: 'retention', actor: 'radar', details: { rows } });
    return rows;
  });
  if (deleted > 0) await space.radar.store.scrub();
  return (tx) => requestRetention(tx, later(tx.now, DAY));
}

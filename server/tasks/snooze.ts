import { Refusal } from '../../core/errors.ts';
import type { Task } from '../../core/task.ts';
import { isOpen } from '../../core/task-states.ts';
import type { Instant } from '../../core/time/instant.ts';
import { BY_USER, byRadar, type Transaction, type Why } from '../space.ts';
import { changeTask, taskById } from './manager.ts';

/** Hides the task until then, or with null brings it back. Its specialist carries on meanwhile. */
export async function snooze(tx: Transaction, task: Task, until: Instant | null, why: Why = BY_USER): Promise<Task> {
  if (!isOpen(task.state)) throw new Refusal('conflict', 'A closed task cannot be snoozed.');
  if (until && until <= tx.now) throw new Refusal('invalid', 'Snooze until a time in the future.');
  const key = `unsnooze:${task.id}`;
  if (until) await tx.work.add({ key, job: { kind: 'unsnooze', taskId: task.id }, taskId: task.id, runAt: until });
  else await tx.work.drop(key);
  return changeTask(tx, task, { snoozedUntil: until }, why);
}

export async function unsnooze(tx: Transaction, taskId: string): Promise<void> {
  await changeTask(tx, await taskById(tx, taskId), { snoozedUntil: null }, byRadar());
}

import type { Task } from '../../core/task.ts';
import { isOpen } from '../../core/task-states.ts';
import { later, MINUTE } from '../../core/time/instant.ts';
import { byRadar, type Subscriber, type Transaction } from '../space.ts';
import { changeTask } from '../tasks/manager.ts';

/** A move can look like a deletion for a moment, and a slip can be undone. */
const GRACE = 5 * MINUTE;

export const noticeDeletion: Subscriber = async (tx, { type, cause, details }) => {
  const mailId = cause?.message;
  if (type !== 'mail.moved' || details.to !== 'gone' || !mailId) return;
  if (!(await tx.tasks.inThreadOf(mailId)).some(({ state }) => isOpen(state))) return;
  const job = { kind: 'mail-deleted', mailId } as const;
  await tx.work.add({ key: `${job.kind}:${mailId}`, job, runAt: later(tx.now, GRACE) });
};

/** People delete mail whose task they mean to keep, so only a task that still asks something of them is moot. */
async function isMoot(tx: Transaction, task: Task): Promise<boolean> {
  if (!isOpen(task.state) || !task.sourceId || task.pinned || task.typedByUser.length > 0) return false;
  const thread = await tx.mail.thread(task.sourceId);
  if (task.state === 'CREATED') return thread.some(({ id, gone }) => id === task.sourceId && gone);
  return thread.every(({ gone }) => gone) && (await tx.questions.ofTask(task.id)).length > 0;
}

/** Retiring a task takes its questions with it, teaches nothing, and can be undone. */
export async function withdrawForDeleted(tx: Transaction, mailId: string): Promise<void> {
  const changes = { state: 'CANCELLED', progress: 'Retired, as its mail was deleted', retired: true } as const;
  for (const task of await tx.tasks.inThreadOf(mailId))
    if (await isMoot(tx, task)) await changeTask(tx, task, changes, byRadar({ message: mailId }));
}

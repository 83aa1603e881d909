import { isOpen } from '../../core/task-states.ts';
import type { Transaction } from '../space.ts';
import { makeReady } from '../tasks/dispatch.ts';
import { changeTask } from '../tasks/manager.ts';
import type { JobOf } from '../work/job.ts';

const BY_FLAG = 'You completed its flag in Outlook';

/** In the last lane, so that a mail which comes with its flag completed has made its tasks by then. */
export async function requestFlagged(tx: Transaction, mailId: string, done: boolean): Promise<void> {
  await tx.work.add({ key: `flag:${mailId}`, job: { kind: 'flag', mailId, done }, lane: 'backlog', runAt: tx.now });
}

/** Completing a mail's flag closes its tasks, and flagging it again reopens the same ones. */
export async function followFlag(tx: Transaction, { mailId, done }: JobOf<'flag'>): Promise<void> {
  const why = { actor: 'user', cause: { message: mailId } };
  for (const task of await tx.tasks.fromMail([mailId])) {
    if (done && isOpen(task.state)) await changeTask(tx, task, { state: 'COMPLETED', progress: BY_FLAG }, why);
    if (!done && task.state === 'COMPLETED' && task.progress === BY_FLAG) {
      await makeReady(tx, task, why, { progress: '' });
    }
  }
}

import { REFUSE } from '../../core/dialog.ts';
import type { Mail } from '../../core/mail.ts';
import type { Proposal, Task } from '../../core/task.ts';
import { spokenTime } from '../../core/time/local-time.ts';
import { ask } from '../dialog/dialog.ts';
import { byRadar, type Transaction, type Why } from '../space.ts';
import { makeReady, queueTurn } from '../tasks/dispatch.ts';
import { createTask, DUE_QUESTION } from '../tasks/manager.ts';
import { originOf } from '../tasks/origins.ts';
import type { JobOf } from '../work/job.ts';
import { WORTH_NAMING } from './explain.ts';
import { confidenceFor } from './judge.ts';
import { limitsFor, verdictOn } from './limits.ts';

/** Turns a mail's proposals into tasks. Sure ones go ahead, and unsure ones wait for the user. */
export async function admit(tx: Transaction, { mailId, cause }: JobOf<'admit'>): Promise<void> {
  const mail = await tx.mail.get(mailId);
  if (!mail) return;
  for (const [index, proposal] of mail.proposals.entries()) {
    const origin = originOf(mail, index);
    if (await tx.tasks.ownerOf(origin)) continue;
    const task = await consider(tx, mail, proposal, index, cause);
    if (task) await tx.tasks.setOwner(origin, task.id);
  }
}

async function consider(
  tx: Transaction,
  mail: Mail,
  proposal: Proposal,
  index: number,
  event: number,
): Promise<Task | undefined> {
  const confidence = await confidenceFor(tx, tx.user, mail, proposal);
  const limits = limitsFor(tx.user.settings, proposal.type);
  const verdict = verdictOn(confidence, limits);
  const why = byRadar({ event, message: mail.id, score: { confidence, read: proposal.confidence, ...limits } });
  if (verdict === 'drop') {
    if (Math.max(confidence, proposal.confidence) >= WORTH_NAMING)
      await tx.record('proposal.dropped', why, null, { proposal: index });
    return undefined;
  }
  const task = await createTask(tx, { ...proposal, confidence, sourceId: mail.id }, why);
  if (verdict === 'ask') await askToConfirm(tx, task, why);
  else await makeReady(tx, task, why);
  if (task.dueOptions?.length) {
    const choices = task.dueOptions.map((due) => ({ id: due, label: spokenTime(due, tx.user.timeZone) }));
    const text = `Which date is meant for “${task.description}”?`;
    await ask(tx, { kind: 'fix-contents', key: DUE_QUESTION, taskId: task.id, text, choices }, why);
  }
  return task;
}

async function askToConfirm(tx: Transaction, task: Task, why: Why): Promise<void> {
  const choices = [
    { id: 'yes', label: 'Confirm' },
    { id: REFUSE, label: 'Dismiss' },
  ];
  const text = `Is this a task? ${task.description}`;
  await ask(tx, { kind: 'confirm-task', key: 'confirm', taskId: task.id, text, choices }, why);
  // Later mail may have been read first, and may already have settled it.
  await queueTurn(tx, { taskId: task.id }, { kind: 'mail' }, why);
}

import type { Mail } from '../../core/mail.ts';
import type { Proposal, Task } from '../../core/task.ts';
import { isOpen } from '../../core/task-states.ts';
import { spokenTime } from '../../core/time/local-time.ts';
import { ask } from '../dialog/dialog.ts';
import { runForMail, sessionFor } from '../rules/occasions.ts';
import { occasionsOf, type Session } from '../rules/session.ts';
import { byRadar, type Commit, type Space, type Transaction } from '../space.ts';
import { makeReady } from '../tasks/dispatch.ts';
import { createTask, DUE_QUESTION, taskById } from '../tasks/manager.ts';
import { originOf } from '../tasks/origins.ts';
import type { JobOf } from '../work/job.ts';
import { askToConfirm } from './confirm.ts';
import { WORTH_NAMING } from './explain.ts';
import { confidenceFor } from './judge.ts';
import { limitsFor, verdictOn } from './limits.ts';

/** Runs the user's rules on a new task, and says whether they decided what becomes of it. Undefined if none fired. */
type Ruling = (task: Task) => Promise<boolean | undefined>;

/** Turns a mail's proposals into tasks. Unless a rule decides, sure ones go ahead and unsure ones wait for the user. */
export async function admit(job: JobOf<'admit'>, space: Space): Promise<Commit> {
  const rules = await sessionFor(space, job);
  return (tx) => admitAll(tx, job, rules);
}

async function admitAll(tx: Transaction, { mailId, cause, again }: JobOf<'admit'>, rules?: Session): Promise<void> {
  const mail = await tx.mail.get(mailId);
  if (!mail) return;
  // Rules about the mail alone run once, with its first task.
  let ofMail = again ? [] : occasionsOf(mail);
  const ruling: Ruling = async (task) => {
    const decided = await rules?.run(tx, { task, mailId }, ['task', ...ofMail], { event: cause, message: mailId });
    ofMail = [];
    return decided?.has(task.id);
  };
  for (const [index, proposal] of mail.proposals.entries()) {
    const origin = originOf(mail, index);
    if (await tx.tasks.ownerOf(origin)) continue;
    const task = await consider(tx, mail, proposal, index, cause, rules && ruling);
    if (task) await tx.tasks.setOwner(origin, task.id);
  }
  if (rules && ofMail.length > 0) await runForMail(tx, rules, mail, cause);
}

async function consider(
  tx: Transaction,
  mail: Mail,
  proposal: Proposal,
  index: number,
  event: number,
  ruling?: Ruling,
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
  const made = await createTask(tx, { ...proposal, confidence, sourceId: mail.id }, why);
  const isDecided = await ruling?.(made);
  const task = isDecided === undefined ? made : await taskById(tx, made.id);
  if (!isDecided) await (verdict === 'ask' ? askToConfirm : makeReady)(tx, task, why);
  if (isOpen(task.state) && task.dueOptions?.length) {
    const choices = task.dueOptions.map((due) => ({ id: due, label: spokenTime(due, tx.user.timeZone) }));
    const text = `Which date is meant for “${task.description}”?`;
    await ask(tx, { kind: 'fix-contents', key: DUE_QUESTION, taskId: task.id, text, choices }, why);
  }
  return task;
}

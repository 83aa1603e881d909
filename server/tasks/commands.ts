import { isDeepStrictEqual } from 'node:util';
import type { Correction, NewTask } from '../../core/api/tasks.ts';
import { Refusal } from '../../core/errors.ts';
import { isOwn } from '../../core/mail.ts';
import { TASK_TYPES, type Task } from '../../core/task.ts';
import { isOpen } from '../../core/task-states.ts';
import { validate } from '../../core/validate.ts';
import { BY_USER, type Transaction } from '../space.ts';
import { judge } from '../trust/judge.ts';
import { makeReady } from './dispatch.ts';
import { changeTask, createTask, type TaskChanges } from './manager.ts';

// What the user can do to a task. Each of them also teaches Radar.

function checkType(tx: Transaction, type: string, contents?: Task['contents'], task?: Task): void {
  const specialist = tx.specialists.heirTo({ type, specialist: task?.specialist ?? null });
  if (!specialist && type !== task?.type && !TASK_TYPES.some((known) => known === type))
    throw new Refusal('invalid', `There is no task type "${type}".`);
  // Contents that await their specialist's upgrades are checked in its next turn.
  const isOlder = type === task?.type && specialist?.plugIn && task.contentsVersion < specialist.contentsVersion;
  if (specialist && contents && !isOlder) validate(specialist.contents, contents);
}

function checkOpen(task: Task): void {
  if (!isOpen(task.state)) throw new Refusal('conflict', 'The task is already closed.');
}

export function asChanges(tx: Transaction, task: Task, correction: Correction): TaskChanges {
  const type = correction.type ?? task.type;
  checkType(tx, type, correction.contents, task);
  const before = new Map(Object.entries(task));
  const typed = Object.entries(correction)
    .filter(
      ([field, value]) => !isDeepStrictEqual(value, before.get(field)) || (field === 'due' && task.dueOptions?.length),
    )
    .map(([field]) => field);
  const heir = tx.specialists.heirTo({ ...task, type });
  const changesHands = heir ? heir !== tx.specialists.forTask(task) : type !== task.type;
  return {
    ...(changesHands && { contents: {}, contentsVersion: 0, progress: '' }),
    ...correction,
    ...(typed.includes('due') && { assumed: [], dueOptions: task.dueOptions && [] }),
    typedByUser: [...new Set([...task.typedByUser, ...typed])],
  };
}

export async function confirm(tx: Transaction, task: Task, correction: Correction = {}): Promise<Task> {
  checkOpen(task);
  const confirmed = await makeReady(tx, task, BY_USER, asChanges(tx, task, correction));
  await judge(tx, confirmed, 'kept');
  return confirmed;
}

/** A task that is under way starts again from the corrected facts. One that waits to be confirmed goes on waiting. */
export async function correct(tx: Transaction, task: Task, correction: Correction): Promise<Task> {
  if (isOpen(task.state) && task.state !== 'CREATED') return confirm(tx, task, correction);
  return changeTask(tx, task, asChanges(tx, task, correction), BY_USER);
}

export async function dismiss(tx: Transaction, task: Task): Promise<Task> {
  checkOpen(task);
  await judge(tx, task, 'dismissed');
  return changeTask(tx, task, { state: 'DELETED', progress: 'You dismissed it' }, BY_USER);
}

export async function markDone(tx: Transaction, task: Task): Promise<Task> {
  checkOpen(task);
  await judge(tx, task, 'kept');
  return changeTask(tx, task, { state: 'COMPLETED', progress: 'You marked it done' }, BY_USER);
}

/** Reopening a dismissed task also takes back what the dismissal taught, and a merged one stands alone again. */
export async function reopen(tx: Transaction, task: Task): Promise<Task> {
  if (isOpen(task.state) && task.state !== 'ERROR') throw new Refusal('conflict', 'The task is already open.');
  await judge(tx, task, 'kept');
  const { mergedInto, ...related } = task.related;
  return makeReady(tx, task, BY_USER, { progress: '', related });
}

export async function addTask(
  tx: Transaction,
  { sourceId, evidence = [], due = null, contents = {}, ...typed }: NewTask,
): Promise<Task> {
  checkType(tx, typed.type, contents);
  const mail = sourceId === undefined ? undefined : await tx.mail.get(sourceId);
  if (sourceId !== undefined && !mail) throw new Refusal('not-found', 'There is no such message.');
  const otherParty = mail && (isOwn(mail) ? mail.to[0] : mail.from);
  const task = await createTask(
    tx,
    {
      ...typed,
      due,
      contents,
      evidence,
      confidence: 1,
      assumed: [],
      originator: otherParty?.email ?? tx.user.email,
      sourceId: mail?.id ?? null,
      typedByUser: ['type', 'description', ...(due ? ['due'] : [])],
    },
    { actor: 'user', cause: { message: mail?.id } },
  );
  await judge(tx, task, 'kept');
  return makeReady(tx, task, BY_USER);
}

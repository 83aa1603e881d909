import type { Trigger } from '../../core/specialist.ts';
import type { Task } from '../../core/task.ts';
import type { Instant } from '../../core/time/instant.ts';
import { byRadar, type Transaction, type Why } from '../space.ts';
import { changeTask, type TaskChanges } from './manager.ts';

/** A task has at most one pending turn for each trigger. */
export const turnKey = (task: Task, trigger: Trigger): string =>
  `turn:${task.id}:${trigger.kind}:${'key' in trigger ? trigger.key : ''}`;

export async function queueTurn(
  tx: Transaction,
  task: Task,
  trigger: Trigger,
  why: Why,
  at: Instant = tx.now,
): Promise<void> {
  const job = { kind: 'turn', taskId: task.id, trigger, cause: why.cause.event } as const;
  await tx.work.add({ key: turnKey(task, trigger), job, taskId: task.id, runAt: at });
}

/** Hands the task to its specialist. Without one it stays READY, for the user to do. */
async function assign(tx: Transaction, task: Task): Promise<Task> {
  const specialist = tx.specialists.forType(task.type);
  if (!specialist) return task;
  const why = byRadar({ event: await tx.events.lastNumber() });
  const assigned = await changeTask(tx, task, { state: 'ASSIGNED', specialist: specialist.name }, why);
  await queueTurn(tx, assigned, { kind: 'started' }, why);
  return assigned;
}

/** Says that the task is right as it now stands, and starts work on it. */
export async function makeReady(tx: Transaction, task: Task, why: Why, changes: TaskChanges = {}): Promise<Task> {
  return assign(tx, await changeTask(tx, task, { ...changes, state: 'READY', specialist: null }, why));
}

/** Tasks whose specialist has gone hibernate, and those that have one again go on. A plain restart changes nothing. */
export async function reassignTasks(tx: Transaction): Promise<void> {
  for (const task of await tx.tasks.list({ show: 'open' })) {
    if (task.state === 'READY' || task.state === 'HIBERNATED') await assign(tx, task);
    const working = task.state === 'ASSIGNED' || task.state === 'RUNNING';
    if (working && !tx.specialists.forType(task.type)) await changeTask(tx, task, { state: 'HIBERNATED' }, byRadar());
  }
}

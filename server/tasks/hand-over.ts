import { Refusal } from '../../core/errors.ts';
import type { Task } from '../../core/task.ts';
import { BY_USER, byRadar, type Transaction, type Why } from '../space.ts';
import { makeReady } from './dispatch.ts';
import { changeTask, type TaskChanges } from './manager.ts';

/**
 * Makes the task the user's to do. Its specialist only watches, so that it still sees the task get done.
 * It goes through READY, which drops the specialist's plans and questions, and is the table's way to SUSPENDED from anywhere.
 */
export async function leaveToUser(tx: Transaction, task: Task, why: Why, changes: TaskChanges = {}): Promise<Task> {
  let moved = task;
  const way = task.state === 'SUSPENDED' ? [] : (['READY', 'ASSIGNED', 'RUNNING'] as const);
  for (const state of way) moved = await changeTask(tx, moved, { state }, byRadar(why.cause));
  return changeTask(tx, moved, { ...changes, state: 'SUSPENDED' }, why);
}

export async function takeOver(tx: Transaction, task: Task): Promise<Task> {
  if (task.state !== 'RUNNING') throw new Refusal('conflict', 'Radar is not working on this task.');
  return leaveToUser(tx, task, BY_USER, { progress: 'Left to you' });
}

export async function handBack(tx: Transaction, task: Task): Promise<Task> {
  if (task.state !== 'SUSPENDED') throw new Refusal('conflict', 'This task has not been left to you.');
  return makeReady(tx, task, BY_USER);
}

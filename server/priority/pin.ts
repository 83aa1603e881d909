import { Refusal } from '../../core/errors.ts';
import type { Task } from '../../core/task.ts';
import { isOpen } from '../../core/task-states.ts';
import { BY_USER, type Transaction } from '../space.ts';
import { changeTask } from '../tasks/manager.ts';

/** Keeps the task above all that are not pinned, or lets it fall back. */
export async function pin(tx: Transaction, task: Task, pinned: boolean): Promise<Task> {
  if (!isOpen(task.state)) throw new Refusal('conflict', 'A closed task cannot be pinned.');
  return pinned === Boolean(task.pinned) ? task : changeTask(tx, task, { pinned }, BY_USER);
}

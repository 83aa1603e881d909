import { REFUSE } from '../../core/dialog.ts';
import type { Task } from '../../core/task.ts';
import { ask } from '../dialog/dialog.ts';
import type { Transaction, Why } from '../space.ts';
import { CONFIRMATION } from '../store/dialog.ts';
import { queueTurn } from '../tasks/dispatch.ts';

export async function askToConfirm(tx: Transaction, task: Task, why: Why): Promise<void> {
  const choices = [
    { id: 'yes', label: 'Confirm' },
    { id: REFUSE, label: 'Dismiss' },
  ];
  const text = `Is this a task? ${task.description}`;
  await ask(tx, { kind: 'confirm-task', key: CONFIRMATION, taskId: task.id, text, choices }, why);
  // Later mail may have been read first, and may already have settled it.
  await queueTurn(tx, { taskId: task.id }, { kind: 'mail' }, why);
}

import type { Mail } from '../../core/mail.ts';
import type { Task } from '../../core/task.ts';
import { isOpen } from '../../core/task-states.ts';
import type { Transaction, Why } from '../space.ts';
import { changeTask, taskById } from './manager.ts';

/** Names one proposal of a mail and of all its copies. Each origin belongs to at most one task. */
export const originOf = (mail: Mail, proposal: number): string => `${mail.fingerprint}:${proposal}`;

/** Makes a proposal part of `task`. If its mail was read first and it has a task already, that one is merged away. */
export async function absorb(tx: Transaction, task: Task, mailId: string, proposal: number, why: Why): Promise<void> {
  const mail = await tx.mail.get(mailId);
  if (!mail) return;
  const origin = originOf(mail, proposal);
  const ownerId = await tx.tasks.ownerOf(origin);
  const owner = ownerId === undefined ? undefined : await taskById(tx, ownerId);
  if (owner && (owner.id === task.id || owner.sourceId !== mailId || owner.typedByUser.length > 0)) return;

  const because = { ...why, cause: { ...why.cause, message: mailId } };
  await tx.tasks.setOwner(origin, task.id);
  await tx.record('task.absorbed', because, task.id);
  if (owner && isOpen(owner.state)) {
    const related = { ...owner.related, mergedInto: [task.id] };
    await changeTask(tx, owner, { state: 'DELETED', progress: `The same as “${task.description}”`, related }, because);
  }
}

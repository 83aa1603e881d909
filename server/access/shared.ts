import type { SharedTask, Sharer } from '../../core/api/access.ts';
import { isDelicate, isPrivateMail } from '../../core/delicate.ts';
import { Refusal } from '../../core/errors.ts';
import { nameOf } from '../../core/person.ts';
import type { Task } from '../../core/task.ts';
import { tell } from '../dialog/dialog.ts';
import type { Space } from '../space.ts';
import type { UserTables } from '../store/store.ts';
import { staleTask } from '../store/tasks.ts';
import { makeReady } from '../tasks/dispatch.ts';
import { changeTask } from '../tasks/manager.ts';
import { permit, rightsIn } from './security-manager.ts';

/** The same for a stranger, an unknown id and a hidden task, so that a refusal tells nothing. */
const notShared = (): Refusal => new Refusal('not-found', 'Nothing of the kind is shared with you.');

/** No grant shows a task that came from private mail, that reads as private, or that stems from such a task. */
async function isPrivate(tables: UserTables, { description, sourceId, related }: Task): Promise<boolean> {
  const source = sourceId === null ? undefined : await tables.mail.get(sourceId);
  if (isDelicate(description) || (source && (source.withheld || isPrivateMail(source)))) return true;
  const [originId] = related.parent ?? related.replayOf ?? [];
  const origin = originId && (await tables.tasks.get(originId));
  return origin ? isPrivate(tables, origin) : false;
}

export async function sharersWith(viewer: Space): Promise<Sharer[]> {
  const me = await viewer.read.account.get();
  const sharers: Sharer[] = [];
  for (const { id, email, name } of await viewer.radar.store.users.all()) {
    const may = await rightsIn(viewer.radar.space(id), me);
    if (may.includes('task-titles') || may.includes('confirm')) sharers.push({ id, email, name, may });
  }
  return sharers;
}

/** Someone who may only confirm sees only what waits to be confirmed. */
export async function sharedTasks(viewer: Space, ownerId: string): Promise<SharedTask[]> {
  const owner = viewer.radar.space(ownerId);
  const right = await permit(owner, await viewer.read.account.get(), 'task-titles', 'confirm');
  if (!right) throw notShared();
  const shown: SharedTask[] = [];
  for (const task of await owner.read.tasks.list({ show: right === 'confirm' ? 'unconfirmed' : 'open' })) {
    const { id, version, description: title, due, state } = task;
    if (!(await isPrivate(owner.read, task))) shown.push({ id, version, title, due, unconfirmed: state === 'CREATED' });
  }
  return shown;
}

/** It teaches the owner's Radar nothing, and approves no action: those still follow the owner's own settings. */
export async function confirmFor(
  viewer: Space,
  ownerId: string,
  { taskId, version, keep }: { taskId: string; version: number; keep: boolean },
): Promise<void> {
  const [owner, delegate] = [viewer.radar.space(ownerId), await viewer.read.account.get()];
  if (!(await permit(owner, delegate, 'confirm'))) throw notShared();
  await owner.write(async (tx) => {
    const task = await tx.tasks.get(taskId);
    if (task?.state !== 'CREATED' || (await isPrivate(tx, task))) throw notShared();
    if (task.version !== version) throw staleTask();
    const [what, name] = [keep ? 'confirmed' : 'dismissed', nameOf(delegate)];
    const why = { actor: 'delegate', cause: { setting: 'sharing' } };
    if (keep) await makeReady(tx, task, why);
    else await changeTask(tx, task, { state: 'DELETED', progress: `${name} dismissed it for you` }, why);
    await tell(tx, `${name} ${what} “${task.description}” for you.`, task.id, why);
    await tx.audit.add({ at: tx.now, kind: 'access', what, actor: delegate.id, details: { task: task.id } });
  });
}

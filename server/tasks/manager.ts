import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '../../core/errors.ts';
import { hasName } from '../../core/names.ts';
import type { Proposal, Task } from '../../core/task.ts';
import { isOpen, mayChange, type TaskState } from '../../core/task-states.ts';
import { withdraw } from '../dialog/dialog.ts';
import type { Transaction, Why } from '../space.ts';
import type { OpenQuestion } from '../store/dialog.ts';
import type { UserTables } from '../store/store.ts';

/** The key of the question that asks which of two dates is meant. */
export const DUE_QUESTION = 'due';

export type TaskChanges = Partial<Omit<Task, 'id' | 'version' | 'created' | 'updated' | 'started' | 'ended'>>;

export async function taskById(tables: UserTables, id: string | null): Promise<Task> {
  const task = id === null ? undefined : await tables.tasks.get(id);
  if (!task) throw new Refusal('not-found', 'There is no such task.');
  return task;
}

/** A forged mail's names are not taken, so that the user sees the address. */
async function originatorName(tx: Transaction, { sourceId, originator }: Task): Promise<string | undefined> {
  const mail = sourceId === null ? undefined : await tx.mail.get(sourceId);
  if (!mail || mail.forged) return undefined;
  return [mail.from, ...mail.to, ...mail.cc].filter(hasName).find(({ email }) => email === originator)?.name;
}

/** Stores a new task in CREATED. */
export async function createTask(tx: Transaction, proposal: Proposal & TaskChanges, why: Why): Promise<Task> {
  const task: Task = {
    progress: '',
    priority: 0,
    snoozedUntil: null,
    sourceId: null,
    related: {},
    typedByUser: [],
    contentsVersion: 0,
    ...proposal,
    id: randomUUID(),
    version: 1,
    state: 'CREATED',
    specialist: null,
    created: tx.now,
    updated: tx.now,
    started: null,
    ended: null,
  };
  task.originatorName = await originatorName(tx, task);
  const event = await tx.record('task.created', why, task.id, { type: task.type });
  await tx.tasks.insert(task, event.number);
  await tx.snapshots.add(event.number, { task });
  return task;
}

/** The one way that a task changes. It refuses a stale version, and a change of state that the table lacks. */
export async function changeTask(tx: Transaction, task: Task, changes: TaskChanges, why: Why): Promise<Task> {
  const before = new Map(Object.entries(task));
  const changed = Object.entries(changes).filter(
    ([field, value]) => value !== undefined && !isDeepStrictEqual(value, before.get(field)),
  );
  if (changed.length === 0) return task;
  const state = changes.state ?? task.state;
  if (state !== task.state && !mayChange(task.state, state)) {
    throw new Refusal('conflict', `A task cannot go from ${task.state} to ${state}.`);
  }
  const next: Task = {
    ...task,
    ...Object.fromEntries(changed),
    version: task.version + 1,
    updated: tx.now,
    started: task.started ?? (state === 'RUNNING' ? tx.now : null),
    ended: isOpen(state) ? null : (task.ended ?? tx.now),
  };
  if (isOpen(state)) next.retired = undefined;
  else next.snoozedUntil = null;
  if (next.originator !== task.originator) next.originatorName = await originatorName(tx, next);
  await tx.tasks.update(next);
  const fields = changed.map(([field]) => field);
  const dates = next.due !== task.due && { wasDue: task.due, due: next.due };
  const event = await tx.record('task.changed', why, task.id, { fields, from: task.state, to: state, ...dates });
  await tx.snapshots.add(event.number, { task: next });

  const because = { actor: 'radar', cause: { event: event.number } };
  await withdraw(tx, task.id, because, (question) => isMoot(question, next));
  if (isOpen(task.state) && !isOpen(state)) await tx.work.dropOfTask(task.id);
  return next;
}

const AT_WORK: TaskState[] = ['ASSIGNED', 'RUNNING', 'SUSPENDED', 'HIBERNATED'];

function isMoot({ kind, key }: OpenQuestion, task: Task): boolean {
  if (!isOpen(task.state)) return true;
  if (kind === 'confirm-task') return task.state !== 'CREATED';
  if (kind === 'fix-contents') return key === DUE_QUESTION ? !task.dueOptions?.length : task.state !== 'ERROR';
  return task.state !== 'CREATED' && !AT_WORK.includes(task.state);
}

/** Stores a new task, linked both ways with its parent. */
export async function addSubtask(tx: Transaction, parent: Task, proposal: Proposal, why: Why): Promise<Task> {
  const child = await createTask(tx, { ...proposal, sourceId: parent.sourceId, related: { parent: [parent.id] } }, why);
  const subtasks = [...(parent.related.subtasks ?? []), child.id];
  await changeTask(tx, parent, { related: { ...parent.related, subtasks } }, why);
  return child;
}

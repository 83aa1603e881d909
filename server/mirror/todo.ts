import { createHash } from 'node:crypto';
import type { TodoItem } from '../../core/action.ts';
import type { Task } from '../../core/task.ts';
import { isOpen } from '../../core/task-states.ts';
import { submit } from '../actions/gate.ts';
import { asFailure, problemOf, TODO_PROBLEM } from '../intake/problem.ts';
import { BY_USER, byRadar, type Commit, type Space, type Transaction } from '../space.ts';
import type { Slot } from '../store/memory.ts';
import { reopen } from '../tasks/commands.ts';
import { changeTask } from '../tasks/manager.ts';
import { judge } from '../trust/judge.ts';
import { isShown, takeChanged, wasLost } from './changes.ts';

const CURSOR: Slot<string | null> = { key: 'mirror.todo.cursor', initial: null };

/** Radar's newest write of an item. `wasDone` is how the item stands until that write has been made. */
interface Write {
  planId: string;
  digest: string;
  done: boolean;
  wasDone: boolean;
}

const lastWrite = (taskId: string): Slot<Write | null> => ({ key: `mirror.todo.of.${taskId}`, initial: null });

const isMade = async (tx: Transaction, { planId }: Write): Promise<boolean> =>
  (await tx.plans.get(planId))?.steps[0]?.state === 'done';

const standsDone = async (tx: Transaction, write: Write): Promise<boolean> =>
  (await isMade(tx, write)) ? write.done : write.wasDone;

/** To Do also reports Radar's own writes. Only a difference from those is the user's doing. */
async function takeTick(tx: Transaction, taskId: string, done: boolean): Promise<void> {
  const [task, write] = [await tx.tasks.get(taskId), await tx.memory.get(lastWrite(taskId))];
  if (!task || !write || done === (await standsDone(tx, write))) return;
  await tx.memory.set(lastWrite(taskId), { ...write, wasDone: done, ...((await isMade(tx, write)) && { done }) });
  if (done && isOpen(task.state)) {
    await judge(tx, task, 'kept');
    await changeTask(tx, task, { state: 'COMPLETED', progress: 'You ticked it in To Do' }, BY_USER);
  }
  if (!done && !isOpen(task.state)) await reopen(tx, task);
}

async function writeItem(tx: Transaction, task: Task, event: number): Promise<void> {
  const last = await tx.memory.get(lastWrite(task.id));
  if (!last && !isShown(task)) return;
  const item: TodoItem = {
    taskId: task.id,
    title: task.description,
    due: task.due,
    zone: tx.user.timeZone,
    done: !isOpen(task.state),
    mailSource: task.sourceId ? (await tx.mail.get(task.sourceId))?.source : undefined,
  };
  const digest = createHash('sha256').update(`${item.due} ${item.title}`).digest('base64url');
  if (last?.digest === digest && last.done === item.done && !(await wasLost(tx, last.planId))) return;

  const wasDone = last ? await standsDone(tx, last) : false;
  const plan = { taskId: task.id, specialist: null, key: 'todo', actions: [{ do: 'todo', item } as const] };
  const { id } = await submit(tx, plan, byRadar({ event }));
  await tx.memory.set(lastWrite(task.id), { planId: id, digest, done: item.done, wasDone });
}

/** Keeps To Do and the tasks in step. It reads before it writes, so that it does not undo a tick that it has not seen. */
export async function mirrorTodo(space: Space): Promise<Commit> {
  const { todo } = await space.connector();
  const isOff = (await space.read.account.get()).settings.autonomy.todo === 'never';
  if (!todo || isOff) return async () => {};
  try {
    const { items, cursor } = await todo.changes(await space.read.memory.get(CURSOR));
    return async (tx) => {
      for (const { taskId, done } of items) await takeTick(tx, taskId, done);
      await tx.memory.set(CURSOR, cursor);
      await tx.memory.set(TODO_PROBLEM, null);
      for (const { task, event } of await takeChanged(tx, 'todo')) await writeItem(tx, task, event);
    };
  } catch (error) {
    // The next round of the mail sync tries again.
    const problem = problemOf('reach To Do', asFailure(space, error));
    return (tx) => tx.memory.set(TODO_PROBLEM, problem);
  }
}

import type { ReplyOf } from '../../core/api/index.ts';
import type { Task } from '../../core/task.ts';
import { isOpen } from '../../core/task-states.ts';
import type { UserTables } from '../store/store.ts';

const RECENT_EVENTS = 1000;
const DEEPEST = 5;

/**
 * The focus stack, from the tasks that the user has acted on. An act on a goal that is on the stack pops back to it.
 * Any other goal is pushed: as a subgoal if it serves the one below, and otherwise as an interruption.
 */
export async function focusOf(read: UserTables): Promise<ReplyOf<'GET /history'>['focus']> {
  const events = await read.events.after((await read.events.lastNumber()) - RECENT_EVENTS, RECENT_EVENTS);
  let stack: string[] = [];
  for (const { actor, taskId, details } of events) {
    if (actor !== 'user' || taskId === null) continue;
    const depth = stack.indexOf(taskId);
    const closes = ['COMPLETED', 'CANCELLED', 'DELETED'].includes(String(details.to));
    stack = closes ? stack.filter((id) => id !== taskId) : depth < 0 ? [...stack, taskId] : stack.slice(0, depth + 1);
  }
  const tasks: Task[] = [];
  for (const id of stack.slice(-4 * DEEPEST)) {
    const task = await read.tasks.get(id);
    if (task && isOpen(task.state)) tasks.push(task);
  }
  return tasks.slice(-DEEPEST).map(({ id, description, related }, depth, shown) => ({
    taskId: id,
    purpose: description,
    interruption: depth > 0 && related.parent?.[0] !== shown[depth - 1]?.id,
  }));
}

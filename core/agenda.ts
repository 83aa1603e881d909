import type { Task } from './task.ts';
import { isOpen } from './task-states.ts';

/** What the user can do about a task. `take-over` and `hand-back` say who does its present step. */
export type Move = 'confirm' | 'done' | 'dismiss' | 'snooze' | 'wake' | 'take-over' | 'hand-back' | 'reopen';

export type Doer = 'user' | 'radar' | 'others';

/** Whose turn it is. A task that no specialist has in hand is the user's. */
export const doerOf = ({ state, step }: Pick<Task, 'state' | 'step'>): Doer =>
  state === 'RUNNING' && step ? step.by : 'user';

/** The moves that would take a task forward, the likeliest first. It follows from the task's state and its recipe's present step. */
export function agendaOf(task: Pick<Task, 'state' | 'step' | 'snoozedUntil'>): Move[] {
  if (!isOpen(task.state)) return ['reopen'];
  const putOff = task.snoozedUntil ? 'wake' : 'snooze';
  if (task.state === 'CREATED') return ['confirm', 'dismiss', 'done', putOff];
  if (task.state === 'SUSPENDED') return ['done', 'dismiss', 'hand-back', putOff];
  return doerOf(task) === 'user' ? ['done', 'dismiss', putOff] : ['done', 'dismiss', 'take-over', putOff];
}

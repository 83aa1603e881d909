import type { LogEvent } from '../../core/event.ts';
import { CLOSED_STATES } from '../../core/task-states.ts';
import { byRadar, type Subscriber } from '../space.ts';
import { queueTurn } from './dispatch.ts';
import { taskById } from './manager.ts';

const isClosed = (state: unknown): boolean => CLOSED_STATES.some((closed) => closed === state);

export const closesTask = ({ type, details }: LogEvent): boolean =>
  type === 'task.changed' && !isClosed(details.from) && isClosed(details.to);

/** A task gets a turn when one of its subtasks ends, whoever ended it. */
export const wakeParent: Subscriber = async (tx, event) => {
  if (!closesTask(event)) return;
  const subtask = await taskById(tx, event.taskId);
  for (const taskId of subtask.related.parent ?? [])
    await queueTurn(tx, { taskId }, { kind: 'subtask-ended', subtask }, byRadar({ event: event.number }));
};

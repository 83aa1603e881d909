import { randomUUID } from 'node:crypto';
import type { Trigger } from '../../core/specialist.ts';
import type { Task } from '../../core/task.ts';
import type { Instant } from '../../core/time/instant.ts';
import { byRadar, type Subscriber, type Transaction, type Why } from '../space.ts';
import type { Job } from '../work/job.ts';
import { changeTask, type TaskChanges } from './manager.ts';

/** Whose turn it is: a task's, or a specialist's without a task. */
export type Caller = { taskId: string; specialist?: string | null } | { taskId: null; specialist: string };

function subjectOf(caller: Caller, trigger: Trigger): string | number {
  // A task reads the facts afresh, so one turn serves for many events. A watch gets each.
  if (trigger.kind === 'event') return caller.taskId === null ? trigger.event.number : trigger.event.type;
  if (trigger.kind === 'subtask-ended') return trigger.subtask.id;
  if (trigger.kind === 'requested') return randomUUID();
  if (trigger.kind === 'acted') return trigger.plan.id;
  if (trigger.kind === 'overdue') return [trigger.key, trigger.remedy, ...trigger.who].join(' ');
  return 'key' in trigger ? trigger.key : '';
}

/** A caller has at most one pending turn for each trigger. */
export const turnKey = (caller: Caller, trigger: Trigger): string =>
  `turn:${caller.taskId ?? caller.specialist}:${trigger.kind}:${subjectOf(caller, trigger)}`;

export async function queueTurn(
  tx: Transaction,
  caller: Caller,
  trigger: Trigger,
  why: Why,
  at: Instant = tx.now,
): Promise<void> {
  const turn = { trigger, cause: why.cause.event };
  const job: Job =
    caller.taskId === null
      ? { kind: 'watch', specialist: caller.specialist, ...turn }
      : { kind: 'turn', taskId: caller.taskId, ...turn };
  await tx.work.add({ key: turnKey(caller, trigger), job, taskId: caller.taskId ?? undefined, runAt: at });
}

export async function startWatches(tx: Transaction): Promise<void> {
  for (const { name, watch } of tx.specialists.all) {
    if (watch) await queueTurn(tx, { taskId: null, specialist: name }, { kind: 'started' }, byRadar());
  }
}

/** Gives a turn to each specialist, and each task, that asked to hear of this type of event. No watch acts on old mail. */
export const wakeSpecialists: Subscriber = async (tx, event) => {
  const [trigger, why] = [{ kind: 'event', event } as const, byRadar({ event: event.number })];
  for (const { name, taskTypes, wakesOn, watch } of tx.specialists.all) {
    if (watch?.events.includes(event.type) && event.actor !== name && !event.details.backlog)
      await queueTurn(tx, { taskId: null, specialist: name }, trigger, why);
    for (const type of wakesOn?.includes(event.type) ? taskTypes : []) {
      for (const task of await tx.tasks.openOfType(type)) {
        if (tx.specialists.forTask(task)?.name === name) await queueTurn(tx, { taskId: task.id }, trigger, why);
      }
    }
  }
};

/** Hands the task to its specialist. Without one it stays READY, for the user to do. */
export async function assign(tx: Transaction, task: Task, byUser = false, former: string | null = null): Promise<Task> {
  const specialist = tx.specialists.heirTo({ type: task.type, specialist: former });
  if (!specialist) return task;
  const why = byRadar({ event: await tx.events.lastNumber() });
  const assigned = await changeTask(tx, task, { state: 'ASSIGNED', specialist: specialist.name }, why);
  await queueTurn(tx, { taskId: task.id }, { kind: 'started', byUser }, why);
  return assigned;
}

/** Says that the task is right as it now stands, and starts work on it. */
export async function makeReady(tx: Transaction, task: Task, why: Why, changes: TaskChanges = {}): Promise<Task> {
  return assign(
    tx,
    await changeTask(tx, task, { ...changes, state: 'READY', specialist: null }, why),
    why.actor === 'user',
    changes.specialist === null ? null : task.specialist,
  );
}

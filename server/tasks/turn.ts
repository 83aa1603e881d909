import { REFUSE } from '../../core/dialog.ts';
import type { Outcome, Trigger } from '../../core/specialist.ts';
import type { Task } from '../../core/task.ts';
import { isOnlyWatched, isOpen } from '../../core/task-states.ts';
import { ask } from '../dialog/dialog.ts';
import type { Commit, Space, Transaction, Why } from '../space.ts';
import { staleTask } from '../store/tasks.ts';
import type { JobOf } from '../work/job.ts';
import { contextFor } from './context.ts';
import { type Caller, makeReady, turnKey } from './dispatch.ts';
import { allowedIn, applyEffects } from './effects.ts';
import { changeTask, type TaskChanges, taskById } from './manager.ts';
import { requestReassignment } from './reassign.ts';
import type { Registered } from './registry.ts';

const nothing: Commit = async () => {};

/** What people have said, which would be lost if the task did not hear it. */
const NEWS: Trigger['kind'][] = ['mail', 'peer', 'requested'];

function hears({ state }: Task, { kind }: Trigger, { hearsWhenClosed = false }: Registered): boolean {
  if (!isOpen(state)) return hearsWhenClosed && NEWS.includes(kind);
  return isOnlyWatched(state)
    ? [...NEWS, 'event', 'woken'].includes(kind)
    : state === 'ASSIGNED' || state === 'RUNNING';
}

/** Keeps a turn until its specialist is back, so that no answer, timer or mail is lost meanwhile. */
const hold = (tx: Transaction, caller: Caller, job: JobOf<'turn' | 'watch'>): Promise<void> =>
  tx.work.add({
    key: turnKey(caller, job.trigger),
    job,
    taskId: caller.taskId ?? undefined,
    runAt: tx.now,
    held: true,
  });

/** Lets the task's specialist decide what to do about a trigger. */
export async function takeTurn(job: JobOf<'turn'>, space: Space): Promise<Commit> {
  const { taskId, trigger, cause } = job;
  const task = await taskById(space.read, taskId);
  const specialist = (await space.specialists()).forTask(task);
  if (!specialist && (task.specialist === null || !isOpen(task.state))) return nothing;
  if (!specialist || specialist.plugIn?.isDown() || task.state === 'HIBERNATED') {
    return async (tx) => {
      await hold(tx, { taskId }, job);
      if (task.state === 'ASSIGNED' || task.state === 'RUNNING') await requestReassignment(tx);
    };
  }
  if (!hears(task, trigger, specialist)) return nothing;
  const why = { actor: specialist.name, cause: { event: cause } };

  const result = await specialist.turn(task, trigger, await contextFor(space, specialist.name, task));
  if ('outcome' in result) return (tx) => commitOutcome(tx, task, specialist, result.outcome, why);
  if (isOnlyWatched(task.state) || !isOpen(task.state)) return nothing;
  return (tx) => askForCorrection(tx, task, result.unusable, why);
}

/** A specialist's turn without a task. */
export async function takeWatch(job: JobOf<'watch'>, space: Space): Promise<Commit> {
  const { specialist, trigger, cause } = job;
  const { watch, plugIn } = (await space.specialists()).named(specialist) ?? {};
  if (!watch) return nothing;
  if (plugIn?.isDown()) return (tx) => hold(tx, { taskId: null, specialist }, job);
  const effects = await watch.run(trigger, await contextFor(space, specialist));
  return (tx) =>
    applyEffects(tx, { taskId: null, specialist }, effects, { actor: specialist, cause: { event: cause } });
}

async function commitOutcome(
  tx: Transaction,
  { id, version }: Task,
  specialist: Registered,
  outcome: Outcome,
  why: Why,
): Promise<void> {
  // Its rank may have changed meanwhile, which takes no version.
  const task = await taskById(tx, id);
  if (task.version !== version) throw staleTask();
  const { effects = [], contents, step: stepName, ...fields } = outcome;
  const step = specialist.recipe.find((one) => one.step === stepName);
  const changes: TaskChanges = {
    ...Object.fromEntries(Object.entries(fields).filter(([field]) => !task.typedByUser.includes(field))),
    contents,
    step:
      step && !isOnlyWatched(task.state) ? { name: step.step, gloss: step.gloss, by: step.by ?? 'radar' } : undefined,
    contentsVersion: specialist.contentsVersion,
    state: task.state === 'ASSIGNED' ? 'RUNNING' : task.state,
  };
  // What was assumed of the old date says nothing of the new one.
  if (changes.due !== undefined && changes.due !== task.due) changes.assumed = [];
  const changed = await changeTask(tx, task, changes, why);
  await applyEffects(tx, { taskId: task.id, specialist: specialist.name }, allowedIn(changed, effects), why);
  const latest = await taskById(tx, task.id);
  if (latest.state === 'RUNNING' && !specialist.taskTypes.includes(latest.type)) await makeReady(tx, latest, why);
}

async function askForCorrection(tx: Transaction, task: Task, fields: string[], why: Why): Promise<void> {
  const progress = `Radar cannot use these details: ${fields.join(', ')}`;
  await changeTask(tx, task, { state: 'ERROR', progress }, why);
  const choices = [
    { id: 'retry', label: 'Try again' },
    { id: REFUSE, label: 'Dismiss the task' },
  ];
  const text = `${progress}. Please correct “${task.description}”.`;
  await ask(tx, { kind: 'fix-contents', key: 'contents', taskId: task.id, text, choices }, why);
}

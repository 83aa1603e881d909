import { REFUSE } from '../../core/dialog.ts';
import type { Outcome, Specialist, Trigger } from '../../core/specialist.ts';
import type { Task } from '../../core/task.ts';
import { isOnlyWatched, isOpen } from '../../core/task-states.ts';
import { ask } from '../dialog/dialog.ts';
import type { Commit, Space, Transaction, Why } from '../space.ts';
import { staleTask } from '../store/tasks.ts';
import type { JobOf } from '../work/job.ts';
import { contextFor } from './context.ts';
import { makeReady } from './dispatch.ts';
import { allowedIn, applyEffects } from './effects.ts';
import { changeTask, type TaskChanges, taskById } from './manager.ts';

const nothing: Commit = async () => {};

/** What people have said, which would be lost if the task did not hear it. */
const NEWS: Trigger['kind'][] = ['mail', 'peer', 'requested'];

function hears({ state }: Task, { kind }: Trigger, { hearsWhenClosed = false }: Specialist): boolean {
  if (!isOpen(state)) return hearsWhenClosed && NEWS.includes(kind);
  return isOnlyWatched(state)
    ? [...NEWS, 'event', 'woken'].includes(kind)
    : state === 'ASSIGNED' || state === 'RUNNING';
}

/** Lets the task's specialist decide what to do about a trigger. */
export async function takeTurn({ taskId, trigger, cause }: JobOf<'turn'>, space: Space): Promise<Commit> {
  const task = await taskById(space.read, taskId);
  const specialist = space.radar.specialists.forType(task.type);
  if (!specialist || !hears(task, trigger, specialist)) return nothing;
  const why = { actor: specialist.name, cause: { event: cause } };

  const upgrades = specialist.upgrades?.slice(task.contentsVersion) ?? [];
  const parsed = specialist.contents.safeParse(
    upgrades.reduce((contents, upgrade) => upgrade(contents), task.contents),
  );
  if (!parsed.success) {
    const fields = parsed.error.issues.map(({ path }) => path.join('.'));
    return isOnlyWatched(task.state) || !isOpen(task.state) ? nothing : (tx) => askForCorrection(tx, task, fields, why);
  }
  const outcome = await specialist.run(
    { ...task, contents: parsed.data },
    trigger,
    await contextFor(space, specialist.name, task),
  );
  return (tx) => commitOutcome(tx, task, specialist, { ...outcome, contents: outcome.contents ?? parsed.data }, why);
}

/** A specialist's turn without a task. */
export async function takeWatch({ specialist, trigger, cause }: JobOf<'watch'>, space: Space): Promise<Commit> {
  const watch = space.radar.specialists.named(specialist)?.watch;
  if (!watch) return nothing;
  const effects = await watch.run(trigger, await contextFor(space, specialist));
  return (tx) =>
    applyEffects(tx, { taskId: null, specialist }, effects, { actor: specialist, cause: { event: cause } });
}

async function commitOutcome(
  tx: Transaction,
  { id, version }: Task,
  specialist: Specialist,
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
    contentsVersion: specialist.upgrades?.length ?? 0,
    state: task.state === 'ASSIGNED' ? 'RUNNING' : task.state,
  };
  const changed = await changeTask(tx, task, changes, why);
  await applyEffects(tx, { taskId: task.id, specialist: specialist.name }, allowedIn(changed, effects), why);
  const latest = await taskById(tx, task.id);
  if (latest.state === 'RUNNING' && tx.specialists.forType(latest.type) !== specialist)
    await makeReady(tx, latest, why);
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

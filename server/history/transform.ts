import type { Transforming } from '../../core/api/history.ts';
import type { Correction } from '../../core/api/tasks.ts';
import { Refusal } from '../../core/errors.ts';
import type { Task } from '../../core/task.ts';
import { shiftTo } from '../../core/turn.ts';
import { submit } from '../actions/gate.ts';
import { noteUndone } from '../actions/shrinking-trust.ts';
import { tidyPlans } from '../actions/tidy.ts';
import { tell } from '../dialog/dialog.ts';
import { byRadar, type Space, type Subscriber, type Transaction, type Why } from '../space.ts';
import { asChanges } from '../tasks/commands.ts';
import { makeReady } from '../tasks/dispatch.ts';
import { leaveToUser } from '../tasks/hand-over.ts';
import { changeTask, createTask, type TaskChanges, taskById } from '../tasks/manager.ts';
import { type Priced, priceOf, REVERSAL } from './cost.ts';

/** The plan after which the task starts again. */
const RESUMING = `${REVERSAL}, then resume`;

/** The task's own fields as they were, with the answers that people have given since. What the user typed stays. */
function rewound(tx: Transaction, now: Task, then: Task): TaskChanges {
  const answers = tx.specialists.forTask(now)?.answers ?? [];
  const kept = Object.entries(now.contents).filter(([field]) => answers.includes(field));
  const sameSort = then.type === now.type && then.contentsVersion === now.contentsVersion;
  const fields = Object.entries({ description: then.description, due: then.due }).filter(
    ([field]) => !now.typedByUser.includes(field),
  );
  return sameSort ? { ...Object.fromEntries(fields), contents: { ...then.contents, ...Object.fromEntries(kept) } } : {};
}

/** The user names only those fields of the contents that are to differ. */
const changed = (tx: Transaction, task: Task, { contents, ...fields }: Correction): TaskChanges =>
  asChanges(tx, task, { ...fields, ...(contents && { contents: { ...task.contents, ...contents } }) });

/** What a replay starts from. */
type Again = Pick<Task, 'contents' | 'contentsVersion'>;

/** The specialist may run in another process, so it is asked before the transaction. */
async function contentsAgain(space: Space, { located }: Priced, { weeks }: Transforming): Promise<Again> {
  const done = located.entries.at(-1)?.task ?? (await taskById(space.read, located.segment.taskId));
  const specialist = (await space.specialists()).forType(done.type);
  if (!specialist || (done.specialist ?? specialist.name) !== specialist.name)
    return { contents: {}, contentsVersion: 0 };
  if (specialist.plugIn?.isDown()) throw new Refusal('unavailable', `${specialist.title} is not working just now.`);
  const contents = await specialist.replay(done, { weeks, zone: (await space.read.account.get()).timeZone });
  return { contents, contentsVersion: specialist.contentsVersion };
}

async function replay(tx: Transaction, done: Task, again: Again, request: Transforming, why: Why): Promise<Task> {
  const { weeks, changes = {} } = request;
  const shift = shiftTo({ weeks, zone: tx.user.timeZone });
  const { type, description, originator } = done;
  const proposal = {
    type,
    description,
    originator,
    ...again,
    due: done.due && shift(done.due),
    confidence: 1,
    evidence: [],
    assumed: [],
  };
  const task = await createTask(tx, { ...proposal, related: { replayOf: [done.id] } }, why);
  return makeReady(tx, task, why, changed(tx, task, changes));
}

async function goBack(
  tx: Transaction,
  task: Task,
  { located: { entries }, actions, reversed }: Priced,
  { how, changes = {} }: Transforming,
  why: Why,
): Promise<Task> {
  // A segment starts where its specialist first found the task. For a retry that is after the going back, not before it.
  const then =
    how === 'revisit'
      ? entries.findLast((entry) => entry.task?.state === 'RUNNING')?.task
      : entries.find(({ type, actor }) => type === 'task.changed' && actor !== 'user' && actor !== 'radar')?.before;
  const restored = rewound(tx, task, then ?? task);
  const progress = how === 'undo' ? 'Undone, and left to you' : 'Going back';
  const resting = await leaveToUser(tx, task, why, {
    ...restored,
    ...changed(tx, { ...task, ...restored }, changes),
    progress,
  });
  if (how === 'undo') await noteUndone(tx, reversed, why);
  if (actions.length === 0) return how === 'undo' ? resting : makeReady(tx, resting, why);
  // The user has seen these very actions and accepted their cost, which is their approval.
  await submit(
    tx,
    { taskId: task.id, specialist: null, key: how === 'undo' ? REVERSAL : RESUMING, actions, approved: true },
    why,
  );
  return resting;
}

async function apply(tx: Transaction, priced: Priced, request: Transforming, again?: Again): Promise<Task> {
  const {
    located: { segment, record, entries, isStep },
    reversed,
  } = priced;
  const { how } = request;
  const task = await taskById(tx, segment.taskId);
  if ((await tx.events.ofTask(task.id)).length !== record.length)
    throw new Refusal('conflict', 'Something has just happened to it. Look again.');
  const details = { how, segment: segment.id, reversed: reversed.map(({ number }) => String(number)) };
  // A replay is part of the new goal's history. The old one is closed, and stays as it is.
  if (again)
    return replay(tx, entries.at(-1)?.task ?? task, again, request, {
      actor: 'user',
      cause: { event: record.at(-1)?.number },
    });
  const { number } = await tx.record('goal.transformed', { actor: 'user', cause: {} }, task.id, details);
  const why = byRadar({ event: number });
  if (how !== 'stop') return goBack(tx, task, priced, request, why);
  if (!isStep) return changeTask(tx, task, { state: 'CANCELLED', progress: 'You stopped it' }, why);
  await tidyPlans(tx, await tx.plans.ofTask(task.id), why);
  return leaveToUser(tx, task, why, { progress: 'You stopped this step, so it is left to you' });
}

/** Stops, undoes, retries, revisits or replays a segment, at the cost that the user was shown. */
export async function transform(space: Space, segmentId: string, request: Transforming): Promise<Task> {
  const priced = await priceOf(space, segmentId, request.how);
  if (priced.seal !== request.seal) throw new Refusal('conflict', 'What this would cost has changed. Look again.');
  const again = request.how === 'replay' ? await contentsAgain(space, priced, request) : undefined;
  return space.write((tx) => apply(tx, priced, request, again));
}

/** A retry waits until the old meeting is out of its way. A reversal that could not be made is told, never hidden. */
export const afterReversal: Subscriber = async (tx, { type, details, number }) => {
  const plan = type === 'plan.ended' ? await tx.plans.get(String(details.plan)) : undefined;
  if (!plan || plan.specialist !== null || !plan.key.startsWith(REVERSAL) || plan.state === 'dropped') return;
  const [task, why] = [await taskById(tx, plan.taskId), byRadar({ event: number })];
  if (plan.state === 'stale' || plan.state === 'forbidden')
    await tell(tx, `Radar could not take back all of “${task.description}”. ${plan.reason}`, task.id, why);
  if (plan.state === 'done' && plan.key === RESUMING && task.state === 'SUSPENDED') await makeReady(tx, task, why);
};

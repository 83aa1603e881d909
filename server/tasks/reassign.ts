import type { Standing } from '../../core/api/plug-ins.ts';
import type { Task } from '../../core/task.ts';
import { elapsed, HOUR, type Instant, toInstant } from '../../core/time/instant.ts';
import { endPlan } from '../actions/gate.ts';
import { tell } from '../dialog/dialog.ts';
import { drop } from '../expectations/declare.ts';
import { byRadar, type Subscriber, type Transaction } from '../space.ts';
import type { Slot } from '../store/memory.ts';
import { assign, makeReady, queueTurn } from './dispatch.ts';
import { changeTask } from './manager.ts';

/** What the user was last told of a specialist, so that one that keeps crashing is not a flood of notices. */
interface Seen {
  title: string;
  standing: Standing;
  told?: { standing: Standing; at: Instant; back: boolean };
}
const SEEN: Slot<[string, Seen][] | null> = { key: 'specialists.seen', initial: null };

/** The user knows of their own switch, and hears of a plug-in that has changed whether or not it has tasks. */
const ABSENCE: Partial<Record<Standing, string>> = {
  on: 'no longer does that kind of task',
  away: 'has stopped working, and Radar is starting it again',
  'not-allowed': 'is no longer allowed by your organisation',
  removed: 'was removed by your admin',
};

/** It goes ahead of all other work, so that nothing more is done for a specialist that has just been stopped. */
export const requestReassignment = (tx: Transaction): Promise<void> =>
  tx.work.add({ key: 'reassign', job: { kind: 'reassign' }, runAt: toInstant(0) });

export const reassignAfterSwitch: Subscriber = async (tx, { type, details }) => {
  if (type !== 'settings.changed' && type !== 'policy.changed') return;
  const changed = [details.setting, details.terms].flat();
  if (changed.includes('specialists') || changed.includes('picks')) await requestReassignment(tx);
};

/** Starts the task afresh with another specialist, from what the mail said. */
export async function handOver(tx: Transaction, task: Task, changes: Partial<Task>): Promise<void> {
  for (const watched of await tx.expectations.ofTask(task.id)) await drop(tx, watched);
  await tx.work.dropOfTask(task.id, 'turn:');
  await makeReady(tx, task, byRadar(), { specialist: null, contentsVersion: 0, progress: '', ...changes });
}

async function firstContents(tx: Transaction, task: Task): Promise<Task['contents']> {
  const [created] = await tx.events.ofTask(task.id);
  return (created && (await tx.snapshots.at(created.number)).task?.contents) ?? {};
}

/** What a specialist had planned is not done once it is off, forbidden or removed. It hears of that when it is back. */
async function haltPlans(tx: Transaction, taskId: string | null): Promise<void> {
  for (const plan of await tx.plans.unfinished(taskId)) {
    if (plan.specialist !== null && !tx.specialists.named(plan.specialist))
      await endPlan(tx, plan, 'stale', byRadar(), 'The part of Radar that planned it was switched off or removed.');
  }
}

/** Tells whether the task fell asleep or woke. */
async function settle(tx: Transaction, task: Task): Promise<'slept' | 'woke' | undefined> {
  if (task.state === 'READY') await assign(tx, task);
  const asleep = task.state === 'HIBERNATED';
  if (!asleep && task.state !== 'ASSIGNED' && task.state !== 'RUNNING') return undefined;
  const own = tx.specialists.forTask(task);
  if (!own && tx.specialists.pickFor(task.type)) {
    await handOver(tx, task, { contents: await firstContents(tx, task) });
    return undefined;
  }
  if (!own) await haltPlans(tx, task.id);
  const present = own !== undefined && !own.plugIn?.isDown();
  if (present !== asleep) return undefined;
  const awake = task.started ? 'RUNNING' : 'ASSIGNED';
  await changeTask(tx, task, { state: present ? awake : 'HIBERNATED' }, byRadar());
  return present ? 'woke' : 'slept';
}

async function tellOfAbsence(tx: Transaction, seen: Seen, [first, ...others]: Task[]): Promise<void> {
  const { title, standing, told } = seen;
  if (
    !first ||
    !ABSENCE[standing] ||
    (told?.standing === standing && standing === 'away' && elapsed(told.at, tx.now) < HOUR)
  )
    return;
  const waiting = others.length > 0 ? `${others.length + 1} tasks are` : `“${first.description}” is`;
  const text = `${title} ${ABSENCE[standing]}. ${waiting} paused until it is back. Nothing is lost.`;
  await tell(tx, text, others.length > 0 ? null : first.id, byRadar());
  seen.told = { standing, at: tx.now, back: false };
}

async function tellOfReturn(tx: Transaction, { title, told }: Seen): Promise<void> {
  if (!told || told.back) return;
  await tell(tx, `${title} is back, and its tasks go on.`, null, byRadar());
  told.back = true;
}

/** Notes how each specialist stands now. A watch that is new to this user starts, and a new plug-in is announced. */
async function lookAround(tx: Transaction): Promise<Map<string, Seen>> {
  const seen = new Map(await tx.memory.get(SEEN));
  for (const [name, before] of seen) {
    if (tx.specialists.standing(name) === 'removed') before.standing = 'removed';
  }
  for (const { name, title, watch, plugIn } of tx.specialists.installed) {
    const [before, standing] = [seen.get(name), tx.specialists.standing(name)];
    seen.set(name, { ...before, title, standing });
    if (standing === before?.standing) continue;
    if (watch && standing === 'on')
      await queueTurn(tx, { taskId: null, specialist: name }, { kind: 'started' }, byRadar());
    if (plugIn && standing === 'off' && (!before || before.standing === 'not-allowed'))
      await tell(tx, `Your admin has added ${title}. You can switch it on under Settings.`, null, byRadar());
    if (standing === 'needs-setup')
      await tell(tx, `${title} has changed, and is paused until you look at it under Settings.`, null, byRadar());
  }
  return seen;
}

/** Tasks whose specialist is away hibernate, and those that have it again go on. A plain restart changes nothing. */
export async function reassignTasks(tx: Transaction): Promise<void> {
  const seen = await lookAround(tx);
  await haltPlans(tx, null);
  const moves: { task: Task; move: Awaited<ReturnType<typeof settle>> }[] = [];
  for (const task of await tx.tasks.list({ show: 'open' })) moves.push({ task, move: await settle(tx, task) });
  for (const name of new Set(moves.flatMap(({ task, move }) => (move && task.specialist) || []))) {
    const one = seen.get(name) ?? { title: name, standing: 'removed' };
    const slept = moves.flatMap(({ task, move }) => (task.specialist === name && move === 'slept' ? task : []));
    await (slept.length > 0 ? tellOfAbsence(tx, one, slept) : tellOfReturn(tx, one));
    seen.set(name, one);
  }
  await tx.memory.set(SEEN, [...seen]);
  // Work whose specialist is still away is held again when its turn comes.
  await tx.work.release();
}

import type { Contents } from '../../core/task.ts';
import { isOpen } from '../../core/task-states.ts';
import { later, MINUTE } from '../../core/time/instant.ts';
import { permit } from '../access/security-manager.ts';
import { byRadar, type Commit, type Space, type Subscriber, type Transaction, type Why } from '../space.ts';
import { makeReady, queueTurn } from '../tasks/dispatch.ts';
import { changeTask, createTask, taskById } from '../tasks/manager.ts';
import { closesTask } from '../tasks/subtasks.ts';
import type { JobOf } from '../work/job.ts';

// Radar to Radar. A request becomes a task in the colleague's space, and only its answer comes back.
// Each crossing is a job of its own, since a transaction holds one user's lock and never two.

type Request = Pick<JobOf<'ask-peer'>, 'email' | 'key' | 'task' | 'inPerson'>;

export async function askPeer(
  tx: Transaction,
  taskId: string,
  { email, key, task, inPerson }: Request,
  why: Why,
): Promise<void> {
  const { number } = await tx.record('peer.asked', why, taskId, { type: task.type });
  await tx.work.add({
    job: { kind: 'ask-peer', taskId, email, key, task, inPerson, cause: number },
    taskId,
    runAt: tx.now,
  });
}

/** During an admin's pause, a request for more than free times is looked at this often. */
const WHILE_PAUSED = 10 * MINUTE;

export async function deliverRequest(job: JobOf<'ask-peer'>, space: Space): Promise<Commit> {
  const { taskId, email, key, task, inPerson, cause } = job;
  const right = task.type === 'free-times' ? 'free-times' : 'requests';
  if ((inPerson || right === 'requests') && (await space.read.account.policy()).paused)
    return (tx) => tx.work.add({ job, taskId, runAt: later(tx.now, WHILE_PAUSED) });
  const [asker, peer] = [await space.read.account.get(), await space.radar.store.users.byEmail(email)];
  if (!peer) return async () => {};
  const isServed = (await space.radar.space(peer.id).specialists()).forType(task.type) !== undefined;
  if (!isServed || !(await permit(space.radar.space(peer.id), asker, right))) {
    // A person can still answer by mail. A Radar that was asked for itself says nothing, so that nobody waits.
    return async (tx) => {
      if (!inPerson) await queueTurn(tx, { taskId }, { kind: 'peer', key, answer: {} }, byRadar({ event: cause }));
    };
  }
  const mailKeys = inPerson ? await space.read.correspondence.keysOf(taskId) : [];
  const peerTask = await space.radar.space(peer.id).write(async (tx) => {
    const origin = `peer:${asker.id}:${cause}`;
    const earlier = await tx.tasks.ownerOf(origin);
    if (earlier) return earlier;
    const proposal = { due: null, ...task, confidence: 1, originator: asker.email, evidence: [], assumed: [] };
    const made = await createTask(tx, { ...proposal, related: { askedBy: [asker.id, taskId, key] } }, byRadar());
    await tx.tasks.setOwner(origin, made.id);
    for (const mailKey of mailKeys) await tx.correspondence.tie(made.id, mailKey);
    return (await makeReady(tx, made, byRadar())).id;
  });
  return async (tx) => {
    if (inPerson) await tx.record('peer.reached', byRadar({ event: cause }), taskId, { user: peer.id, task: peerTask });
  };
}

/** Colleagues need not answer a task that has closed. */
export const releasePeers: Subscriber = async (tx, event) => {
  const { taskId } = event;
  if (!closesTask(event) || !taskId || (await tx.correspondence.keysOf(taskId)).length === 0) return;
  for (const { type, details } of await tx.events.ofTask(taskId)) {
    if (type !== 'peer.reached') continue;
    const job = { kind: 'release-peer', userId: String(details.user), peerTask: String(details.task) } as const;
    await tx.work.add({ job, runAt: tx.now });
  }
};

export async function deliverRelease({ userId, peerTask }: JobOf<'release-peer'>, space: Space): Promise<Commit> {
  const peer = space.radar.space(userId);
  // The colleague may have left, and their tasks with them.
  if (await peer.read.tasks.get(peerTask)) {
    await peer.write(async (tx) => {
      const task = await taskById(tx, peerTask);
      if (isOpen(task.state))
        await changeTask(tx, task, { state: 'CANCELLED', progress: 'No more answers are needed' }, byRadar());
    });
  }
  return async () => {};
}

export async function answerPeer(tx: Transaction, taskId: string, answer: Contents, why: Why): Promise<void> {
  const [userId, askingTask, key] = (await taskById(tx, taskId)).related.askedBy ?? [];
  if (!userId || !askingTask || !key) return;
  await tx.record('peer.answered', why, taskId);
  await tx.work.add({ job: { kind: 'answer-peer', userId, askingTask, key, answer }, runAt: tx.now });
}

export async function deliverAnswer(
  { userId, askingTask, key, answer }: JobOf<'answer-peer'>,
  space: Space,
): Promise<Commit> {
  if (!(await space.radar.store.read(userId).tasks.get(askingTask))) return async () => {};
  await space.radar
    .space(userId)
    .write((tx) => queueTurn(tx, { taskId: askingTask }, { kind: 'peer', key, answer }, byRadar()));
  return async () => {};
}

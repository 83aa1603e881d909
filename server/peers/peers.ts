import type { Contents } from '../../core/task.ts';
import { byRadar, type Commit, type Space, type Transaction, type Why } from '../space.ts';
import { makeReady, queueTurn } from '../tasks/dispatch.ts';
import { createTask, taskById } from '../tasks/manager.ts';
import type { JobOf } from '../work/job.ts';

// Radar to Radar. A request becomes a task in the colleague's space, and only its answer comes back.
// Each crossing is a job of its own, since a transaction holds one user's lock and never two.

type Request = Pick<JobOf<'ask-peer'>, 'email' | 'key' | 'task'>;

export async function askPeer(tx: Transaction, taskId: string, { email, key, task }: Request, why: Why): Promise<void> {
  const { number } = await tx.record('peer.asked', why, taskId, { type: task.type });
  await tx.work.add({ job: { kind: 'ask-peer', taskId, email, key, task, cause: number }, taskId, runAt: tx.now });
}

export async function deliverRequest(
  { taskId, email, key, task, cause }: JobOf<'ask-peer'>,
  space: Space,
): Promise<Commit> {
  const [asker, peer] = [await space.read.account.get(), await space.radar.store.users.byEmail(email)];
  if (!peer) return async () => {};
  await space.radar.space(peer.id).write(async (tx) => {
    const origin = `peer:${asker.id}:${cause}`;
    if (await tx.tasks.ownerOf(origin)) return;
    const proposal = { ...task, confidence: 1, due: null, originator: asker.email, evidence: [], assumed: [] };
    const made = await createTask(tx, { ...proposal, related: { askedBy: [asker.id, taskId, key] } }, byRadar());
    await tx.tasks.setOwner(origin, made.id);
    await makeReady(tx, made, byRadar());
  });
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
  await space.radar
    .space(userId)
    .write((tx) => queueTurn(tx, { taskId: askingTask }, { kind: 'peer', key, answer }, byRadar()));
  return async () => {};
}

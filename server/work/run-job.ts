import { Refusal } from '../../core/errors.ts';
import { HOUR, later, MINUTE } from '../../core/time/instant.ts';
import { loggable } from '../log.ts';
import { byRadar, type Space } from '../space.ts';
import type { Work } from '../store/work.ts';
import { handlerOf } from './handlers.ts';

/** The pause after each failure. Work that outlasts them is parked, where the user sees it. */
const BACK_OFF = [5000, MINUTE, 10 * MINUTE, HOUR, 6 * HOUR];

async function attempt(space: Space, work: Work): Promise<void> {
  const handler = handlerOf(work.job);
  if (!handler.forEveryone && !(await space.read.account.policy()).enrolled) {
    // Checked again under the lock, since enrolling takes work off the shelf only once.
    return space.write(async (tx) => {
      if (!(await tx.account.policy()).enrolled) await tx.work.shelve(work);
    });
  }
  const commit = await handler.prepare(work.job, space);
  await space.write(async (tx) => {
    if (await tx.work.finish(work)) await commit(tx);
  });
}

async function backOff(space: Space, work: Work, error: unknown): Promise<void> {
  // When the user got there first, the job only has to read again.
  const overtaken = error instanceof Refusal && error.code === 'conflict' && work.attempts < BACK_OFF.length - 1;
  const pause = overtaken ? 0 : BACK_OFF[work.attempts];
  if (!overtaken) space.radar.log.warn({ ...loggable(error), job: work.job.kind, user: space.userId }, 'A job failed');
  await space.write(async (tx) => {
    await tx.work.postpone(work, work.attempts + 1, pause === undefined ? null : later(tx.now, pause));
    const taskId = ('taskId' in work.job && work.job.taskId) || null;
    if (pause === undefined) await tx.record('work.parked', byRadar(), taskId, { job: work.job.kind });
  });
}

/** Does one job, or puts it off. It rejects only when not even that can be stored. */
export const runJob = (space: Space, work: Work): Promise<'done' | 'failed'> =>
  attempt(space, work).then(
    () => 'done',
    (error) => backOff(space, work, error).then(() => 'failed'),
  );

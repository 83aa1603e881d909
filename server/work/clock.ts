import { DAY, elapsed, type Instant, later, latest, MINUTE } from '../../core/time/instant.ts';
import { LAST_READ } from '../intake/intake.ts';
import type { Transaction } from '../space.ts';
import type { Work } from '../store/work.ts';

/** Work that was to run within this long was set by a pause. Later work is taken to be set for a date, unless it is a retry. */
const SOON = 15 * MINUTE;
const LONGEST_RETRY = DAY;

/** A smaller step is just waited out. */
export const wasSetBack = (before: Instant, now: Instant): boolean => elapsed(now, before) > MINUTE;

const isRetry = async (tx: Transaction, { job, attempts }: Work): Promise<boolean> =>
  attempts > 0 || (job.kind === 'act' && (await tx.plans.get(job.planId))?.state === 'running');

/**
 * When the clock is set back, work that was due or soon to be would wait for the whole jump, so it moves back too.
 * A minute is left, since the work may be a call under way or an action that the user can still call off.
 */
export async function followClockBack(tx: Transaction, clockWas: Instant = tx.now): Promise<void> {
  const before = latest(clockWas, (await tx.memory.get(LAST_READ)) ?? clockWas);
  if (!wasSetBack(before, tx.now)) return;
  const start = later(tx.now, MINUTE);
  const soon = later(before, SOON);
  for (const work of await tx.work.between({ start, end: later(soon, LONGEST_RETRY) })) {
    if (work.runAt <= soon || (await isRetry(tx, work)))
      await tx.work.postpone(work, work.attempts, latest(start, later(work.runAt, elapsed(before, tx.now))));
  }
}

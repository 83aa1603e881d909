import { elapsed, type Instant, later, latest, MINUTE } from '../../core/time/instant.ts';
import { LAST_READ } from '../intake/intake.ts';
import type { Transaction } from '../space.ts';

/** Work that was to run within this long was set by a pause. Later work is taken to be set for a date. */
const SOON = 15 * MINUTE;

/** A smaller step is just waited out. */
export const wasSetBack = (before: Instant, now: Instant): boolean => elapsed(now, before) > MINUTE;

/**
 * When the clock is set back, work that was due or soon to be would wait for the whole jump, so it moves back too.
 * A minute is left, since the work may be a call under way or an action that the user can still call off.
 */
export async function followClockBack(tx: Transaction, clockWas: Instant = tx.now): Promise<void> {
  const before = latest(clockWas, (await tx.memory.get(LAST_READ)) ?? clockWas);
  if (!wasSetBack(before, tx.now)) return;
  const start = later(tx.now, MINUTE);
  for (const work of await tx.work.between({ start, end: later(before, SOON) }))
    await tx.work.postpone(work, work.attempts, latest(start, later(work.runAt, elapsed(before, tx.now))));
}

import { requestCalendarCheck } from './calendar/check.ts';
import { requestSync } from './intake/sync.ts';
import { requestRefresh } from './knowledge/refresh.ts';
import { followPolicy } from './policy/follow.ts';
import { requestRanking } from './priority/reranking.ts';
import type { Transaction } from './space.ts';
import { startWatches } from './tasks/dispatch.ts';
import { reassignTasks } from './tasks/reassign.ts';
import { followClockBack } from './work/clock.ts';
import type { JobOf } from './work/job.ts';

/** Has Radar read the user's mailbox and calendar now. A connector that polls goes on from there. */
export async function lookForChanges(tx: Transaction): Promise<void> {
  await requestRefresh(tx);
  await requestSync(tx);
  await requestCalendarCheck(tx);
}

/** Sets going all that Radar does for a user unprompted. It is safe to repeat, as at each sign-in. */
export async function attendTo(tx: Transaction): Promise<void> {
  await followPolicy(tx);
  await startWatches(tx);
  await lookForChanges(tx);
  await requestRanking(tx);
}

/** After a stop the specialists may have changed, mail may have come, and the clock may have been set back. */
export async function pickUp(tx: Transaction, { clockWas }: JobOf<'resume'>): Promise<void> {
  await followClockBack(tx, clockWas);
  await reassignTasks(tx);
  await attendTo(tx);
}

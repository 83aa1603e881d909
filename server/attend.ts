import { requestCalendarCheck } from './calendar/check.ts';
import { requestSync } from './intake/sync.ts';
import { requestRefresh } from './knowledge/refresh.ts';
import { followPolicy } from './policy/follow.ts';
import { requestRanking } from './priority/reranking.ts';
import type { Transaction } from './space.ts';
import { startWatches } from './tasks/dispatch.ts';
import { reassignTasks } from './tasks/reassign.ts';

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

/** After a stop the specialists may have changed, and mail may have come. */
export async function pickUp(tx: Transaction): Promise<void> {
  await reassignTasks(tx);
  await attendTo(tx);
}

import { requestCalendarCheck } from '../calendar/check.ts';
import type { Transaction } from '../space.ts';
import { MAIL_PROBLEM } from './problem.ts';
import { requestSync } from './sync.ts';

/** The mailbox has said that it changed. To ask for the sync itself would throw away a page that is being read. */
export const noteMailCame = (tx: Transaction): Promise<void> =>
  tx.work.add({ key: 'mail-came', job: { kind: 'mail-came' }, runAt: tx.now });

export async function syncNow(tx: Transaction): Promise<void> {
  // A connection outlives its password. Were each mail to cause another login, the account would be locked.
  if ((await tx.memory.get(MAIL_PROBLEM))?.signInNeeded) return;
  await requestSync(tx);
  // The mail may be an invitation.
  await requestCalendarCheck(tx);
}

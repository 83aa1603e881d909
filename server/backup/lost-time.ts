import type { Mail } from '../../core/mail.ts';
import { DAY, earliest, HOUR, type Instant, later } from '../../core/time/instant.ts';
import { spokenTime } from '../../core/time/local-time.ts';
import { carryOn, withdrawApproval } from '../actions/gate.ts';
import { tell } from '../dialog/dialog.ts';
import { byRadar, type Transaction } from '../space.ts';
import type { Slot } from '../store/memory.ts';
import type { UserTables } from '../store/store.ts';

/** The time between a backup and its restore. Radar may have acted in it, and has no record of how. */
export interface LostTime {
  start: Instant;
  end: Instant;
  /** How often the mailbox has been read to its end since. */
  readings: number;
  /** From then on, Radar has seen all that Sent Items holds of that time. */
  caughtUp?: Instant;
}

const LOST_TIME: Slot<LostTime | null> = { key: 'restore.lost-time', initial: null };

const HEEDED_FOR = 30 * DAY;
/** Allows for the mail server's clock, and for a call that was on its way. */
const SLACK = HOUR;
/** The first may only finish one that the backup caught half way, past Sent Items. */
const READINGS = 2;

export async function lostTime({ memory }: UserTables, now: Instant): Promise<LostTime | undefined> {
  const lost = await memory.get(LOST_TIME);
  return lost && now < later(lost.end, HEEDED_FOR) ? lost : undefined;
}

/** Marks restored data. No approval outlasts a restore, since the user may have taken it back in the lost time. */
export async function noteRestore(tx: Transaction, madeAt: Instant): Promise<void> {
  const start = earliest(later(madeAt, -SLACK), (await lostTime(tx, tx.now))?.start ?? tx.now);
  await tx.memory.set(LOST_TIME, { start, end: tx.now, readings: 0 });
  for (const plan of await tx.plans.unfinished()) {
    await withdrawApproval(tx, plan, byRadar());
    await carryOn(tx, { ...plan, state: 'running', approved: false, startsAt: undefined });
  }
  const text = `Radar's data was restored to how it stood on ${spokenTime(madeAt, tx.user.timeZone)}.`;
  await tell(tx, `${text} Any later change to your tasks, settings, rules or sharing is undone.`, null, byRadar());
}

/** Counts a reading of the whole mailbox. True if another is needed at once. */
export async function noteWholeReading(tx: Transaction): Promise<boolean> {
  const lost = await lostTime(tx, tx.now);
  if (!lost || lost.caughtUp) return false;
  const readings = lost.readings + 1;
  await tx.memory.set(LOST_TIME, { ...lost, readings, ...(readings >= READINGS && { caughtUp: tx.now }) });
  if (readings < READINGS) return true;
  for (const plan of await tx.plans.unfinished()) if (plan.state === 'running') await carryOn(tx, plan);
  return false;
}

export const wasSentIn = ({ start, end }: LostTime, mail: Omit<Mail, 'backlog'>): boolean =>
  mail.folder === 'sent' && mail.byRadar !== undefined && mail.sentAt >= start && mail.sentAt <= later(end, SLACK);

/** Radar wrote it in the lost time. Only its header says so, which nobody else can put in Sent Items. */
export async function isForgotten(tx: Transaction, mail: Omit<Mail, 'backlog'>): Promise<boolean> {
  const lost = mail.byRadar && (await lostTime(tx, tx.now));
  return Boolean(lost && wasSentIn(lost, mail));
}

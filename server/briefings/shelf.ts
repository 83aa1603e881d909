import { type Briefing, linesOf, withLines } from '../../core/briefing.ts';
import { DAY, later } from '../../core/time/instant.ts';
import type { Transaction, Why } from '../space.ts';
import type { UserTables } from '../store/store.ts';

const KEPT_FOR = 30 * DAY;

/** Stores a briefing, in place of the one with its id. */
export async function shelve(tx: Transaction, briefing: Briefing, why: Why): Promise<void> {
  const { id, kind } = briefing;
  const type = (await tx.briefings.get(id)) ? 'briefing.changed' : 'briefing.made';
  const event = await tx.record(type, why, null, { briefing: id, kind });
  await tx.briefings.dropBefore(later(tx.now, -KEPT_FOR));
  await tx.briefings.save(briefing, event.number);
}

/** No briefing shows a dismissed task, even one that was dismissed after it was made. */
export async function withoutDismissed(read: UserTables, briefing: Briefing): Promise<Briefing> {
  const dismissed = new Set<string | undefined>();
  for (const { taskId } of linesOf(briefing))
    if (taskId && (await read.tasks.get(taskId))?.state === 'DELETED') dismissed.add(taskId);
  return withLines(briefing, ({ taskId }) => !dismissed.has(taskId));
}

export async function currentBriefing(read: UserTables, id: string): Promise<Briefing | undefined> {
  const briefing = await read.briefings.get(id);
  return briefing && withoutDismissed(read, briefing);
}

import type { Action, Plan } from '../../core/action.ts';
import type { Connector } from '../../core/ports/connector.ts';
import { DAY, HOUR, type Instant, later } from '../../core/time/instant.ts';
import type { Space, Transaction } from '../space.ts';
import type { Slot } from '../store/memory.ts';
import type { UserTables } from '../store/store.ts';
import type { Bounds, LeaveFacts } from './leave.ts';
import { outsiderByPolicy, reachedBy } from './outsiders.ts';

/** The last day's automatic actions that reached others. */
const RECENT: Slot<{ at: Instant; toStranger: boolean }[]> = { key: 'actions.recent', initial: [] };

async function mailBehind(read: UserTables, { taskId, byRule }: Plan): Promise<Pick<LeaveFacts, 'source' | 'mail'>> {
  if (byRule?.mailId) return { source: await read.mail.get(byRule.mailId), mail: [] };
  const sourceId = taskId && (await read.tasks.get(taskId))?.sourceId;
  const thread = sourceId ? await read.mail.thread(sourceId) : [];
  const source = thread.find(({ id }) => id === sourceId);
  const written = taskId ? await read.correspondence.of(taskId) : [];
  return { source, mail: [...thread.filter(({ sentAt }) => sentAt >= (source?.sentAt ?? '')), ...written] };
}

async function offersToStranger(
  read: UserTables,
  action: Action,
  isOutsider: (email: string) => boolean,
): Promise<boolean> {
  if (action.do !== 'send' || !action.mail.offered?.length) return false;
  for (const email of reachedBy(action).filter(isOutsider)) {
    if ((await read.mail.count({ folder: 'sent', search: email })) === 0) return true;
  }
  return false;
}

export async function boundsOf({ account }: UserTables, connector: Connector): Promise<Bounds> {
  // In this order, a policy that changes between the two reads is seen to have changed before Radar acts.
  const [policy, user] = [await account.policy(), await account.get()];
  return { autonomy: user.settings.autonomy, policy, isOutsider: outsiderByPolicy(user, policy, connector) };
}

export async function leaveFacts(
  { read, now }: Space,
  bounds: Bounds,
  plan: Plan,
  action: Action,
): Promise<LeaveFacts> {
  const recent = (await read.memory.get(RECENT)).filter(({ at }) => at > later(now, -DAY));
  const parentId = 'mail' in action ? action.mail.inReplyTo : undefined;
  const toStranger = await offersToStranger(read, action, bounds.isOutsider);
  return {
    ...bounds,
    approved: plan.approved,
    askBecause: plan.askBecause,
    ...(await mailBehind(read, plan)),
    parent: parentId === undefined ? undefined : await read.mail.get(parentId),
    actionsThisHour: recent.filter(({ at }) => at > later(now, -HOUR)).length,
    offersToStrangersToday: toStranger ? recent.filter((one) => one.toStranger).length : undefined,
  };
}

/** Counts an action towards the caps. */
export async function countAction(tx: Transaction, action: Action, facts: LeaveFacts): Promise<void> {
  if (facts.approved || reachedBy(action).length === 0) return;
  const recent = (await tx.memory.get(RECENT)).filter(({ at }) => at > later(tx.now, -DAY));
  await tx.memory.set(RECENT, [...recent, { at: tx.now, toStranger: facts.offersToStrangersToday !== undefined }]);
}

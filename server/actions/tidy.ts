import type { Action, Plan, PlanStep } from '../../core/action.ts';
import { CLOSED_STATES } from '../../core/task-states.ts';
import { byRadar, type Subscriber, type Transaction, type Why } from '../space.ts';
import { dropPlans, submit } from './gate.ts';

export function removalOf({ action, state, ref }: PlanStep): Action[] {
  if (state !== 'done' || !ref) return [];
  if (action.do === 'hold') return [{ do: 'release', entryId: ref }];
  return action.do === 'draft' && action.temporary ? [{ do: 'discard', draftId: ref }] : [];
}

/** Removes the holds and temporary drafts that these plans made. */
export async function tidyPlans(tx: Transaction, plans: Plan[], why: Why): Promise<void> {
  for (const { id, taskId, steps } of plans) {
    const actions = steps.flatMap(removalOf);
    if (actions.length > 0) await submit(tx, { taskId, specialist: null, key: `tidy:${id}`, actions }, why);
  }
}

/** When a task closes or starts afresh, what its specialist had planned is moot. When it closes, its scaffolding goes too. */
export const tidyAfterTask: Subscriber = async (tx, { type, taskId, details: { from, to }, number }) => {
  if (type !== 'task.changed' || taskId === null || from === to) return;
  const closed = CLOSED_STATES.some((state) => state === to);
  if (!closed && to !== 'READY') return;
  const why = byRadar({ event: number });
  await dropPlans(tx, taskId, why, ({ specialist }) => specialist !== null);
  if (closed) await tidyPlans(tx, await tx.plans.ofTask(taskId), why);
};

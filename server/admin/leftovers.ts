import type { Action, PlanStep } from '../../core/action.ts';
import { submit } from '../actions/gate.ts';
import { removalOf } from '../actions/tidy.ts';
import { byRadar } from '../space.ts';
import { type Admin, audit } from './admin.ts';

export interface Leftovers {
  holds: number;
  drafts: number;
  categories: number;
}

function subjectOf(action: Action): string | undefined {
  if (action.do === 'release') return `hold ${action.entryId}`;
  if (action.do === 'discard') return `draft ${action.draftId}`;
  return action.do === 'label' ? `mail ${action.mailSource}` : undefined;
}

/** The actions that would take away what these steps made, and that no later step has. */
function removalsAfter(steps: PlanStep[]): Action[] {
  const removals = new Map<string | undefined, Action>();
  for (const step of steps.filter(({ state }) => state === 'done')) {
    const { action } = step;
    removals.delete(subjectOf(action));
    const isLabelled = action.do === 'label' && action.types.length > 0;
    for (const removal of isLabelled ? [{ ...action, types: [] }] : removalOf(step))
      removals.set(subjectOf(removal), removal);
  }
  return [...removals.values()];
}

/** Counts the holds, reminder drafts and categories that Radar has in a mailbox. With `remove`, it queues their removal. */
export async function tidyUser(admin: Admin, userId: string, remove: boolean): Promise<Leftovers> {
  const removals = await admin.radar.space(userId).write(async (tx) => {
    const found = removalsAfter((await tx.plans.all()).flatMap(({ steps }) => steps));
    for (const action of remove ? found : [])
      await submit(
        tx,
        { taskId: null, specialist: null, key: `tidy:${subjectOf(action)}`, actions: [action] },
        byRadar(),
      );
    return found;
  });
  const count = (verb: Action['do']): number => removals.filter((action) => action.do === verb).length;
  const leftovers = { holds: count('release'), drafts: count('discard'), categories: count('label') };
  if (remove) await audit(admin, 'account', 'tidied', leftovers, userId);
  return leftovers;
}

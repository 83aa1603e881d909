import { submit } from '../actions/gate.ts';
import { byRadar, type Commit, type Space, type Transaction } from '../space.ts';
import type { Slot } from '../store/memory.ts';
import { isShown, takeChanged, wasLost } from './changes.ts';

const lastAsked = (mailId: string): Slot<{ types: string[]; planId: string } | null> => ({
  key: `mirror.label.of.${mailId}`,
  initial: null,
});

async function relabel(tx: Transaction, mailId: string, event: number): Promise<void> {
  const mail = await tx.mail.get(mailId);
  if (!mail || mail.gone) return;
  const types = [...new Set((await tx.tasks.fromMail([mailId])).filter(isShown).map(({ type }) => type))].sort();
  const last = await tx.memory.get(lastAsked(mailId));
  const isSame = types.join() === (last?.types ?? []).join();
  if (isSame && !(last && (await wasLost(tx, last.planId)))) return;

  // It serves all the mail's tasks, so it belongs to none.
  const action = { do: 'label', mailSource: mail.source, subject: mail.subject, types } as const;
  const plan = { taskId: null, specialist: null, key: `label:${mailId}`, actions: [action] };
  const { id } = await submit(tx, plan, byRadar({ event, message: mailId }));
  await tx.memory.set(lastAsked(mailId), { types, planId: id });
}

/** Keeps each mail's categories to the types of its open tasks. */
export async function mirrorLabels(space: Space): Promise<Commit> {
  const { labels } = await space.connector();
  return async (tx) => {
    if (!labels || tx.user.settings.autonomy.label === 'never') return;
    for (const { task, event } of await takeChanged(tx, 'label')) {
      if (task.sourceId) await relabel(tx, task.sourceId, event);
    }
  };
}

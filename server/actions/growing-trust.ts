import type { Action } from '../../core/action.ts';
import { ACTION_KINDS, type ActionKind, kindOf } from '../../core/autonomy.ts';
import { ask, withdraw } from '../dialog/dialog.ts';
import { BY_USER, byRadar, type Transaction } from '../space.ts';
import type { Slot } from '../store/memory.ts';

/** Approvals in a row, none of them edited, after which Radar offers to stop asking. It offers once for each run. */
export const LONG_RUN = 10;

const RUNS: Slot<Partial<Record<ActionKind, number>>> = { key: 'actions.approval-runs', initial: {} };

export const DOING: Record<ActionKind, string> = {
  draft: 'write drafts',
  send: 'send mail',
  hold: 'hold times',
  book: 'book meetings',
  move: 'move meetings',
  cancel: 'cancel meetings',
  respond: 'answer invitations',
  'update-record': 'update records',
  label: 'set categories',
  todo: 'update To Do',
};

const keyOf = (kind: ActionKind): string => `autonomy:${kind}`;

export async function noteAnswer(tx: Transaction, actions: Action[], approvedAsItWas: boolean): Promise<void> {
  const { maxAutonomy } = await tx.account.policy();
  const runs = { ...(await tx.memory.get(RUNS)) };
  for (const kind of new Set(actions.map(kindOf))) {
    runs[kind] = approvedAsItWas ? (runs[kind] ?? 0) + 1 : 0;
    if (!approvedAsItWas) await withdraw(tx, null, byRadar(), ({ key }) => key === keyOf(kind));
    if (runs[kind] !== LONG_RUN || tx.user.settings.autonomy[kind] !== 'ask' || maxAutonomy[kind] !== 'auto') continue;
    const text = `The last ${LONG_RUN} times that Radar asked to ${DOING[kind]}, you approved without a change. May it do that by itself?`;
    const choices = [
      { id: 'ask', label: 'Keep asking' },
      { id: 'auto', label: `Yes, ${DOING[kind]} without asking` },
    ];
    await ask(tx, { kind: 'choose', key: keyOf(kind), taskId: null, text, choices }, byRadar());
  }
  await tx.memory.set(RUNS, runs);
}

/** Only the user's own answer raises autonomy. */
export async function answerOffer(tx: Transaction, key: string, choice: string): Promise<void> {
  const kind = ACTION_KINDS.find((candidate) => keyOf(candidate) === key);
  if (!kind || choice !== 'auto') return;
  const { settings } = tx.user;
  await tx.account.save({ ...tx.user, settings: { ...settings, autonomy: { ...settings.autonomy, [kind]: 'auto' } } });
  await tx.record('settings.changed', BY_USER, null, { setting: key });
}

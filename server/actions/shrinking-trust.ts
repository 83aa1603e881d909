import { ACTION_KINDS, type ActionKind } from '../../core/autonomy.ts';
import type { LogEvent } from '../../core/event.ts';
import { DAY, type Instant, later } from '../../core/time/instant.ts';
import { tell } from '../dialog/dialog.ts';
import type { Transaction, Why } from '../space.ts';
import type { Slot } from '../store/memory.ts';
import { DOING } from './growing-trust.ts';

export const UNDOS_BEFORE_ASKING = 3;
const WITHIN = 30 * DAY;

const UNDOS: Slot<Partial<Record<ActionKind, Instant[]>>> = { key: 'actions.undos', initial: {} };

/** `done` are the events of the actions that the user has undone. After repeated undos of an automatic kind, Radar goes back to asking. */
export async function noteUndone(tx: Transaction, done: LogEvent[], why: Why): Promise<void> {
  const undos = { ...(await tx.memory.get(UNDOS)) };
  const user = await tx.account.get();
  const autonomy = { ...user.settings.autonomy };
  // Holds and drafts only go along with other things, and reach nobody.
  const kinds = ACTION_KINDS.filter(
    (kind) =>
      kind !== 'hold' && kind !== 'draft' && done.some(({ details }) => details.kind === kind && !details.approved),
  );
  for (const kind of kinds) {
    const recent = [...(undos[kind] ?? []).filter((at) => at > later(tx.now, -WITHIN)), tx.now];
    undos[kind] = recent;
    if (recent.length < UNDOS_BEFORE_ASKING || autonomy[kind] !== 'auto') continue;
    undos[kind] = [];
    autonomy[kind] = 'ask';
    await tx.account.save({ ...user, settings: { ...user.settings, autonomy } });
    await tx.record('settings.changed', why, null, { setting: `autonomy:${kind}` });
    await tell(
      tx,
      `You have undone ${recent.length} things that Radar did by itself, so from now on it will ask for leave to ${DOING[kind]}.`,
      null,
      why,
    );
  }
  await tx.memory.set(UNDOS, undos);
}

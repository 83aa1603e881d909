import { Refusal } from '../../core/errors.ts';
import { followPolicy } from '../policy/follow.ts';
import type { Radar } from '../radar.ts';
import type { Transaction } from '../space.ts';
import type { Standing, User } from '../store/users.ts';
import { type Admin, audit } from './admin.ts';
import { filesOf } from './files.ts';

export async function userCalled({ store }: Radar, addressOrId: string): Promise<User> {
  const user = (await store.users.byId(addressOrId)) ?? (await store.users.byEmail(addressOrId.trim().toLowerCase()));
  if (!user) throw new Refusal('not-found', `Radar has no user ${addressOrId}.`);
  return user;
}

/** Changes what binds a user, and has their work follow. */
export async function changeStanding(tx: Transaction, changes: Standing): Promise<void> {
  await tx.account.changeStanding(changes);
  await followPolicy(tx);
}

/** An admin's word stands, whatever the directory says. */
export async function noteDirectoryState(tx: Transaction, enabled: boolean): Promise<void> {
  const { disabled } = await tx.account.standing();
  if (disabled === 'admin' || enabled === !disabled) return;
  await changeStanding(tx, { disabled: enabled ? undefined : 'directory' });
  await tx.audit.add({
    at: tx.now,
    kind: 'account',
    what: enabled ? 'enabled' : 'disabled',
    actor: 'Entra',
    details: {},
  });
}

export const setDisabled = ({ radar, actor }: Admin, userId: string, disabled: boolean): Promise<void> =>
  radar.space(userId).write(async (tx) => {
    await changeStanding(tx, { disabled: disabled ? 'admin' : undefined });
    await tx.audit.add({ at: tx.now, kind: 'account', what: disabled ? 'disabled' : 'enabled', actor, details: {} });
  });

/** With null, lifts the hold. */
export const setHold = ({ radar, actor }: Admin, userId: string, reason: string | null): Promise<void> =>
  radar.space(userId).write(async (tx) => {
    await tx.account.changeStanding({ hold: reason === null ? undefined : { reason, since: tx.now } });
    const [what, details] = reason === null ? ['hold lifted', {}] : ['hold placed', { reason }];
    await tx.audit.add({ at: tx.now, kind: 'account', what, actor, details });
  });

const JSON_COLUMNS = ['record', 'body', 'job', 'value', 'standing'];

const readable = ({ user_id, ...row }: Record<string, unknown>): object =>
  Object.fromEntries(
    Object.entries(row).map(([column, value]) => [
      column,
      JSON_COLUMNS.includes(column) && typeof value === 'string' ? parsed(value) : value,
    ]),
  );

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** Everything that is held about a user, by table. Their tokens are left out, since those would open their mailbox. */
export async function exportUser(admin: Admin, userId: string): Promise<Record<string, unknown[]>> {
  const { store, storage } = admin.radar;
  await audit(admin, 'account', 'exported', {}, userId);
  const {
    memory = [],
    users = [],
    audit: trail = [],
    ...tables
  } = await store.write(userId, (own) => own.holdings.all());
  // A legal hold is for the admin to disclose.
  const isOwn = admin.actor === userId;
  const held = {
    users: isOwn ? users.map(({ standing, ...row }) => row) : users,
    ...tables,
    memory: memory.filter(({ key }) => !String(key).startsWith('secrets.')),
    audit: trail.filter(({ record }) => !(isOwn && JSON.parse(String(record)).what.startsWith('hold'))),
  };
  const files = filesOf(admin.radar, userId).flatMap((name) => {
    const text = storage?.read(name);
    return text === undefined ? [] : { name, content: parsed(text) };
  });
  return { ...Object.fromEntries(Object.entries(held).map(([table, rows]) => [table, rows.map(readable)])), files };
}

import type { Receipt } from '../../core/api/admin.ts';
import { Refusal } from '../../core/errors.ts';
import type { Radar } from '../radar.ts';
import type { User } from '../store/users.ts';
import type { Admin } from './admin.ts';
import { deleteFiles } from './files.ts';

/** The ids of erased users, a line each. It lies beside the database, so that it outlives a restore of that. */
const LEDGER = 'erased';

const REMAINS = [
  "Colleagues' own mail, tasks and knowledge, where these name the person.",
  'Their mailbox and calendar, with the drafts, holds and categories that Radar made there, files in the outbox, and registers outside the data folder.',
  'Entries in the audit log, under an id that no longer leads to them, and their address wherever a policy names it.',
  'Backups, until they expire. If the database is restored, Radar erases them again when it opens it.',
];
const NOT_SCRUBBED = "The deleted rows may be left in the database's log and free space until it reuses them.";
const MAY_RETURN = 'If they can still sign in, or are in the group that Radar serves, they will be enrolled afresh.';

async function wipe({ radar, actor }: Admin, userId: string): Promise<Receipt['deleted']> {
  const rows = await radar.store.write(userId, async ({ account, audit, holdings }) => {
    const { hold } = await account.standing();
    if (hold) {
      const since = hold.since.slice(0, 10);
      throw new Refusal('forbidden', `A legal hold from ${since} blocks this: ${hold.reason}. Lift it first.`);
    }
    const counts = await holdings.deleteAll();
    const total = Object.values(counts).reduce((sum, count) => sum + count);
    await audit.add({ at: radar.clock(), kind: 'account', what: 'erased', actor, details: { rows: total } });
    return counts;
  });
  return { ...rows, files: deleteFiles(radar, userId) };
}

export async function eraseUser(admin: Admin, { id, email, account }: User): Promise<Receipt> {
  const { store, storage, clock } = admin.radar;
  const deleted = await wipe(admin, id);
  storage?.write(LEDGER, `${storage.read(LEDGER) ?? ''}${id}\n`);
  const scrubbed = await store.scrub(true);
  const remains = [...REMAINS, ...(scrubbed ? [] : [NOT_SCRUBBED]), ...(account ? [MAY_RETURN] : [])];
  return { id, email, at: clock(), deleted, remains };
}

/** A restored backup must not bring anyone back, even one from the time of a legal hold. */
export async function eraseAgain(radar: Radar): Promise<void> {
  for (const id of radar.storage?.read(LEDGER)?.match(/\S+/g) ?? []) {
    if (!(await radar.store.users.byId(id))) continue;
    await radar.store.write(id, ({ account }) => account.changeStanding({ hold: undefined }));
    await wipe({ radar, actor: 'radar' }, id);
    await radar.store.scrub(true);
  }
}

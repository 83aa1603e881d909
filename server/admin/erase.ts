import type { Receipt } from '../../core/api/admin.ts';
import { Refusal } from '../../core/errors.ts';
import type { Radar } from '../radar.ts';
import type { UserTables } from '../store/store.ts';
import type { User } from '../store/users.ts';
import type { Admin } from './admin.ts';
import { deleteFiles } from './files.ts';
import { addToLedger, readLedger } from './ledger.ts';

const REMAINS = [
  "Colleagues' own mail, tasks and knowledge, where these name the person.",
  'Their mailbox and calendar, with the drafts, holds and categories that Radar made there, files in the outbox, and registers outside the data folder.',
  'Entries in the audit log, under an id that no longer leads to them, and their address wherever a policy names it.',
  'Backups, those in the data folder too, until you delete them. A restore erases the person again.',
];
const NOT_SCRUBBED = "The deleted rows may be left in the database's log and free space until it reuses them.";
const MAY_RETURN = 'If they can still sign in, or are in the group that Radar serves, they will be enrolled afresh.';

async function deleteRows({ radar, actor }: Admin, { audit, holdings }: UserTables): Promise<Receipt['deleted']> {
  const counts = await holdings.deleteAll();
  const total = Object.values(counts).reduce((sum, count) => sum + count);
  await audit.add({ at: radar.clock(), kind: 'account', what: 'erased', actor, details: { rows: total } });
  return counts;
}

export async function eraseUser(admin: Admin, { id, email, account }: User): Promise<Receipt> {
  const { store, storage, clock } = admin.radar;
  const rows = await store.write(id, async (tables) => {
    const { hold } = await tables.account.standing();
    if (hold) {
      const since = hold.since.slice(0, 10);
      throw new Refusal('forbidden', `A legal hold from ${since} blocks this: ${hold.reason}. Lift it first.`);
    }
    return deleteRows(admin, tables);
  });
  if (storage) addToLedger(storage.pathOf('.'), [id]);
  const deleted = { ...rows, files: deleteFiles(admin.radar, id) };
  const scrubbed = await store.scrub(true);
  const remains = [...REMAINS, ...(scrubbed ? [] : [NOT_SCRUBBED]), ...(account ? [MAY_RETURN] : [])];
  return { id, email, at: clock(), deleted, remains };
}

function unlessGone(error: unknown): undefined {
  if (!(error instanceof Refusal && error.code === 'not-found')) throw error;
}

/** Older data must not bring anyone back, even from the time of a legal hold. Gives how many it erased. */
export async function eraseAgain(radar: Radar): Promise<number> {
  let erased = 0;
  for (const id of radar.storage ? readLedger(radar.storage.pathOf('.')) : []) {
    if (!(await radar.store.users.byId(id))) continue;
    deleteFiles(radar, id);
    await radar.store.write(id, async (tables) => {
      // Another process that starts at the same time may have got here first.
      if (!(await tables.account.get().catch(unlessGone))) return;
      await deleteRows({ radar, actor: 'radar' }, tables);
      erased++;
    });
  }
  if (erased > 0) await radar.store.scrub(true);
  return erased;
}

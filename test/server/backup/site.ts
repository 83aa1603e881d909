import { join } from 'node:path';
import { backUp } from '../../../server/backup/back-up.ts';
import { restore } from '../../../server/backup/restore.ts';
import { openAtRest } from '../../../server/cli/commands/backup.ts';
import { withSnapshot } from '../../../server/store/whole.ts';
import { emptyLocation, START, scratchFolder } from '../harness.ts';

/** An empty data folder and database. Its clock is `now`, which a test may replace. */
export async function emptySite(database = 'SQLite') {
  const folder = scratchFolder();
  const location =
    database === 'SQLite' ? { file: join(folder, 'radar.sqlite'), throwAway: true } : await emptyLocation(database);
  const site = { folder, location, now: () => START, clock: () => site.now() };
  return site;
}

export const save = async (site) => (await backUp(site, join(scratchFolder(), 'saved.radar'))).file;

export const open = (site) => openAtRest(site.folder, site.location, site.clock);

export const restoreTo = (site, file, options = {}) =>
  restore(site, file, {
    actor: 'test',
    open: (folder, location) => openAtRest(folder, location, site.clock),
    ...options,
  });

/** Every row as JSON, sorted, by table. */
export async function rowsIn(batches) {
  const tables = {};
  for await (const { table, rows } of batches) {
    if (table) tables[table] = [...(tables[table] ?? []), ...rows.map((row) => JSON.stringify(row))].sort();
  }
  return tables;
}

export const rowsAt = ({ location }) => withSnapshot(location, (data) => rowsIn(data.batches()));

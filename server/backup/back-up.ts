import { mkdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { Refusal } from '../../core/errors.ts';
import type { Clock, Instant } from '../../core/time/instant.ts';
import { readLedger } from '../admin/ledger.ts';
import type { Location } from '../store/dialects.ts';
import { type Format, isNewer, newerData, TODAYS_FORMAT } from '../store/migrate.ts';
import { formatOf, migrateAfter, type Snapshot, withSnapshot } from '../store/whole.ts';
import { type Entry, writeArchive } from './archive.ts';
import { packFiles } from './files.ts';

/** Where one Radar keeps its data. */
export interface Site {
  folder: string;
  location: Location;
  clock: Clock;
}

export interface Backup {
  file: string;
  madeAt: Instant;
  users: number;
  rows: number;
  files: number;
  bytes: number;
}

export const datedName = ({ clock }: Site, occasion: string): string => `${occasion}-${clock().replace(/[-:.]/g, '')}`;

async function inBackups({ folder }: Site, name: string): Promise<string> {
  await mkdir(join(folder, 'backups'), { recursive: true, mode: 0o700 });
  return join(folder, 'backups', name);
}

/** A new name in the data folder's `backups`. */
export const placeFor = (site: Site, occasion: string): Promise<string> => inBackups(site, datedName(site, occasion));

async function write({ folder, clock }: Site, data: Snapshot, file: string): Promise<Backup> {
  const made = { file, madeAt: clock(), users: 0, rows: 0, files: 0 };
  async function* entries(): AsyncGenerator<Entry> {
    // Files have no snapshot, so they are read as soon after the database's as can be.
    yield* packFiles(folder, () => made.files++);
    for await (const batch of data.batches()) {
      made.rows += batch.rows.length;
      if (batch.table === 'users') made.users += batch.rows.length;
      yield batch;
    }
  }
  const erased = [...new Set([...readLedger(folder), ...(await data.outline()).erased])];
  await writeArchive(file, { madeAt: made.madeAt, format: data.format, erased }, entries());
  return { ...made, bytes: (await stat(file)).size };
}

/** Saves the data in the format that it is in. Servers can go on running. */
export const backUp = (site: Site, file: string): Promise<Backup> =>
  withSnapshot(site.location, (data) => {
    if (data.format.length === 0) throw new Refusal('not-found', 'The database holds no Radar data.');
    if (isNewer(data.format)) throw newerData();
    return write(site, data, file);
  });

export const backUpOn = async (occasion: string, site: Site): Promise<Backup> =>
  backUp(site, `${await placeFor(site, occasion)}.radar`);

const isOlder = (format: Format): boolean =>
  format.length > 0 && format.length < TODAYS_FORMAT.length && !isNewer(format);

/** Saves older data, and migrates it. The file is named by the format, so a start that keeps failing fills no disk. */
export async function upgrade(site: Site, onSaved: (backup: Backup) => void): Promise<void> {
  if (!isOlder(await formatOf(site.location))) return;
  await migrateAfter(site.location, () =>
    withSnapshot(site.location, async (data) => {
      // Another process may have got here first.
      if (!isOlder(data.format)) return;
      onSaved(await write(site, data, await inBackups(site, `before-upgrade-from-${data.format.length}.radar`)));
    }),
  );
}

import { mkdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { Refusal } from '../../core/errors.ts';
import type { Clock, Instant } from '../../core/time/instant.ts';
import { readLedger } from '../admin/ledger.ts';
import type { Location } from '../store/dialects.ts';
import { isNewer, newerData, TODAYS_FORMAT } from '../store/migrate.ts';
import { formatOf, withSnapshot } from '../store/whole.ts';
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

/** A new name in the data folder's `backups`. */
export async function placeFor(site: Site, occasion: string): Promise<string> {
  await mkdir(join(site.folder, 'backups'), { recursive: true, mode: 0o700 });
  return join(site.folder, 'backups', datedName(site, occasion));
}

/** Saves the data in the format that it is in. Servers can go on running. */
export async function backUp({ folder, location, clock }: Site, file: string): Promise<Backup> {
  const made = { file, madeAt: clock(), users: 0, rows: 0, files: 0 };
  await withSnapshot(location, async (data) => {
    const { format } = data;
    if (format.length === 0) throw new Refusal('not-found', 'The database holds no Radar data.');
    if (isNewer(format)) throw newerData();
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
    await writeArchive(file, { madeAt: made.madeAt, format, erased }, entries());
  });
  return { ...made, bytes: (await stat(file)).size };
}

export const backUpOn = async (occasion: string, site: Site): Promise<Backup> =>
  backUp(site, `${await placeFor(site, occasion)}.radar`);

/** Only if opening the data would migrate it. */
export async function backUpBeforeUpgrade(site: Site): Promise<Backup | undefined> {
  const format = await formatOf(site.location);
  const isOlder = format.length > 0 && format.length < TODAYS_FORMAT.length && !isNewer(format);
  return isOlder ? backUpOn('before-upgrade', site) : undefined;
}

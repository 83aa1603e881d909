import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, Refusal } from '../../core/errors.ts';
import { systemClock } from '../../core/time/instant.ts';
import { eraseAgain } from '../admin/erase.ts';
import { upgrade } from '../backup/back-up.ts';
import { loadSpecialists } from '../built-ins.ts';
import { chooseConnectors } from '../connectors.ts';
import { readerPool } from '../intake/reader-pool.ts';
import { createLog } from '../log.ts';
import { Radar, type RadarOptions } from '../radar.ts';
import { solveInWorker } from '../solver/in-worker.ts';
import type { Location } from '../store/dialects.ts';
import { warn } from './output.ts';
import { storageIn } from './storage.ts';

export const sqliteIn = (folder: string): { file: string } => ({ file: join(folder, 'radar.sqlite') });

/** PostgreSQL where `DATABASE_URL` is set, and otherwise a file in the data folder. */
export function databaseOf(folder: string): Location {
  const url = process.env.DATABASE_URL?.trim();
  if (!url) return sqliteIn(folder);
  // The host may be left out, for a socket.
  if (/^postgres(ql)?:\/\//.test(url) && URL.canParse(url.replace('@/', '@localhost/'))) return { url };
  throw new Refusal(
    'invalid',
    'DATABASE_URL must be an address such as postgres://radar@db.corp.example/radar, with any password percent-encoded.',
  );
}

export function hasData(folder: string): boolean {
  const location = databaseOf(folder);
  return 'url' in location || existsSync(location.file);
}

/** Radar on a data folder, which is made if need be, for its owner's eyes only. By default it reaches no mailbox. */
export async function openDataFolder(folder: string, others: Partial<RadarOptions> = {}): Promise<Radar> {
  const log = createLog();
  const location = databaseOf(folder);
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await upgrade({ folder, location: others.location ?? location, clock: systemClock }, ({ file }) =>
      warn(`Radar is upgrading its data, and has saved it as it was in ${file}.`),
    );
    const radar = await Radar.open({
      storage: storageIn(folder),
      location,
      clock: systemClock,
      reader: others.reader ?? readerPool(log),
      solver: solveInWorker,
      specialists: await loadSpecialists(),
      plugIns: { folder: join(folder, 'plug-ins') },
      connect: () => ({}),
      log,
      ...others,
    });
    await eraseAgain(radar);
    return radar;
  } catch (error) {
    // A host with several addresses fails with an error for each, and no message of its own.
    const cause = messageOf(error instanceof AggregateError ? error.errors[0] : error);
    throw new Error(`The data in ${'url' in location ? 'DATABASE_URL' : folder} cannot be opened: ${cause}`);
  }
}

/** Radar on a data folder, with the mailbox or calendar that each user has given it. */
export async function openWithConnectors(folder: string, others: Partial<RadarOptions> = {}): Promise<Radar> {
  const radar = await openDataFolder(folder, { ...others, connect: (user) => connect(user) });
  const connect: RadarOptions['connect'] = chooseConnectors(radar, storageIn(folder));
  return radar;
}

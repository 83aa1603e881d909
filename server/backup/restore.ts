import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, Refusal } from '../../core/errors.ts';
import type { Instant } from '../../core/time/instant.ts';
import { eraseAgain } from '../admin/erase.ts';
import { deleteFiles } from '../admin/files.ts';
import { addToLedger, readLedger } from '../admin/ledger.ts';
import { lookForChanges } from '../attend.ts';
import { CONNECTED } from '../imap/connected.ts';
import { changesBetween } from '../policy/changes.ts';
import { followPolicy } from '../policy/follow.ts';
import type { Radar } from '../radar.ts';
import { rehouseRegisters } from '../registers/registers.ts';
import { SEALED } from '../secrets/vault.ts';
import type { Location } from '../store/dialects.ts';
import type { CurrentPolicy } from '../store/policies.ts';
import { type Batch, create, replaceRows } from '../store/whole.ts';
import { checkArchive, entriesOf, type Header } from './archive.ts';
import { placeFor, type Site } from './back-up.ts';
import { addFiles, copyFiles, hasFilesBeyond, removeFilesBeyond, SENDING, unpack } from './files.ts';
import { noteRestore } from './lost-time.ts';
import { saveWhatIsThere, survey } from './present.ts';

export interface RestoreOptions {
  actor: string;
  /** Without it, a restore over existing data is refused. */
  replace?: boolean;
  /** Erased users whom neither the backup nor the site knows of. */
  erased?: string[];
  /** Opens Radar on the data, and starts no work. */
  open(folder: string, location: Location): Promise<Radar>;
}

export interface Restored {
  madeAt: Instant;
  users: number;
  erasedAgain: number;
  /** Where what was there before now is. */
  saved: string | null;
  /** The database could not be read, so a running server still holds the old file. */
  setAside: boolean;
  /** The site had no record of its own of who has been erased. */
  isNewSite: boolean;
  /** How the backup's policy differs from the one that was in force. */
  policyChanges: string[];
}

/** A key may have been rotated since the backup, a password changed, or a mailbox disconnected. */
const SIGN_INS = [SEALED.key, CONNECTED.key];

async function using<Result>(opening: Promise<Radar>, use: (radar: Radar) => Promise<Result>): Promise<Result> {
  const radar = await opening;
  return use(radar).finally(() => radar.close());
}

async function unpackInto(folder: string, database: string, file: string, { format }: Header): Promise<void> {
  async function* batches(): AsyncGenerator<Batch> {
    for await (const entry of entriesOf(file)) {
      if ('table' in entry) yield entry;
      else await unpack(folder, entry);
    }
  }
  await create(database, format, batches()).catch((error) => {
    throw error instanceof Refusal ? error : new Error(`${file} cannot be unpacked: ${messageOf(error)}`);
  });
}

/** Makes the unpacked data safe to run, while no server can see it. */
async function prepare(staged: Radar, site: Site, { madeAt }: Header, inForce: CurrentPolicy, actor: string) {
  const { policies, users, plugIns } = staged.store;
  const erasedAgain = await eraseAgain(staged);
  for (const { folder } of await plugIns.all()) await plugIns.setHealth(folder, { state: 'stopped', restarts: 0 });

  const backedUp = await policies.current();
  const [at, policy] = [staged.clock(), { ...backedUp.policy, paused: true }];
  // A number that no job in hand has seen, so that the gate lets none of them act.
  const version = Math.max(backedUp.version, inForce.version) + 1;
  await policies.add(
    { version, at, by: actor, changes: [`Restored from ${madeAt}`, ...changesBetween(inForce.policy, policy)], policy },
    { at, kind: 'policy', what: 'restored', actor, subject: null, details: { version, backup: madeAt } },
  );
  for (const { id } of await users.all()) {
    await staged.space(id).write(async (tx) => {
      await rehouseRegisters(tx, site.folder);
      await noteRestore(tx, madeAt);
      await followPolicy(tx);
    });
  }
  const policyChanges = inForce.version > 0 ? changesBetween({ ...inForce.policy, paused: true }, policy) : [];
  // Each restore adds a version, so the database that data was moved from is behind it.
  return { erasedAgain, policyChanges, isLater: inForce.version >= backedUp.version };
}

/** Gives how many users there are. */
async function wake(radar: Radar, erased: string[]): Promise<number> {
  // Someone may have been erased while the backup was being unpacked.
  await eraseAgain(radar);
  for (const id of erased) deleteFiles(radar, id);
  const users = await radar.store.users.all();
  for (const { id } of users) {
    await radar.space(id).write(async (tx) => {
      await followPolicy(tx);
      await lookForChanges(tx);
    });
  }
  await radar.store.scrub();
  return users.length;
}

/** The backup is unpacked, migrated and made safe beside the data, and then takes its place in one transaction. */
export async function restore(site: Site, file: string, options: RestoreOptions): Promise<Restored> {
  const { folder, location } = site;
  const { actor, replace, open } = options;
  const header = await checkArchive(file);
  const present = await survey(site);
  const refuseUnlessAsked = (): void => {
    if (!replace)
      throw new Refusal('invalid', 'There is data here already. Add --replace to save it and restore over it.');
  };
  if (present.holdsData) refuseUnlessAsked();

  const staging = await placeFor(site, `unpacking-${process.pid}`);
  const unpacked = { file: join(staging, 'radar.sqlite'), throwAway: true };
  await mkdir(staging, { mode: 0o700 });
  try {
    await unpackInto(staging, unpacked.file, file, header);
    const losesData = present.holdsData || (await hasFilesBeyond(folder, staging));
    if (losesData) refuseUnlessAsked();
    const ownLedger = [...readLedger(folder), ...present.erased];
    const erased = [...header.erased, ...ownLedger, ...(options.erased ?? [])];
    addToLedger(staging, erased);
    const { isLater, ...prepared } = await using(open(staging, unpacked), (staged) =>
      prepare(staged, site, header, present.policy, actor),
    );

    const saved = losesData ? await saveWhatIsThere(site, present) : { saved: null, setAside: false };
    const users = await using(open(folder, location), async (radar) => {
      // A running server starts a plug-in as soon as it sees its row.
      await addFiles(staging, folder, ['plug-ins', SENDING]);
      await replaceRows(location, unpacked, { policyVersion: present.policy.version, isLater, keptMemory: SIGN_INS });
      addToLedger(folder, erased);
      await copyFiles(staging, folder);
      await removeFilesBeyond(folder, staging);
      return wake(radar, readLedger(folder));
    });
    const isNewSite = !present.holdsData && ownLedger.length === 0 && !options.erased;
    return { madeAt: header.madeAt, users, ...prepared, ...saved, isNewSite };
  } finally {
    await rm(staging, { recursive: true, force: true, maxRetries: 10 });
  }
}

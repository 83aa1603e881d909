import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Refusal } from '../../../core/errors.ts';
import { systemClock } from '../../../core/time/instant.ts';
import { idsIn } from '../../admin/ledger.ts';
import { checkArchive, headerOf } from '../../backup/archive.ts';
import { type Backup, backUp, backUpOn, datedName, type Site } from '../../backup/back-up.ts';
import { type Restored, restore } from '../../backup/restore.ts';
import { loadSpecialists } from '../../built-ins.ts';
import { inlineReader } from '../../intake/read-mail.ts';
import { createLog } from '../../log.ts';
import { Radar } from '../../radar.ts';
import type { Location } from '../../store/dialects.ts';
import { readTextFile } from '../../text-file.ts';
import { type AdminOptions, commandLineActor } from '../as-admin.ts';
import { databaseOf, hasData } from '../data-folder.ts';
import { plural, show } from '../output.ts';
import { storageIn } from '../storage.ts';

const siteOf = (folder: string): Site => ({ folder, location: databaseOf(folder), clock: systemClock });

const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

/** Only a backup is written over, so that a slip cannot cost the database or a key. */
async function fileFor(path: string, site: Site): Promise<string> {
  if (isFolder(path)) return join(path, `${datedName(site, 'backup')}.radar`);
  if (/[/\\]$/.test(path)) throw new Refusal('invalid', `There is no folder ${path}.`);
  if (!isFolder(dirname(path))) throw new Refusal('invalid', `There is no folder ${dirname(path)}.`);
  const isOther = existsSync(path) && statSync(path).size > 0 && !(await headerOf(path).catch(() => false));
  if (isOther || (existsSync(path) && !statSync(path).isFile()))
    throw new Refusal('invalid', `${path} exists, and is not a backup that this one could replace.`);
  return path;
}

const backupInWords = ({ file, users, rows, files, bytes }: Backup): string =>
  `Saved ${plural(users, 'user')}, ${plural(rows, 'row')} and ${plural(files, 'file')} in ${file} (${plural(bytes, 'byte')}).
It holds mail text and is not encrypted. Keys and radar.env are not in it.`;

export async function backup(path: string | undefined, { data, json }: AdminOptions): Promise<void> {
  if (!hasData(data)) throw new Error(`There is no Radar data in ${data}.`);
  const site = siteOf(data);
  const made = path ? await backUp(site, resolve(await fileFor(path, site))) : await backUpOn('backup', site);
  await show(json, made, backupInWords);
}

/** From a backup, or from a ledger, which holds ids and nothing else. */
const erasedIn = (file: string): Promise<string[]> =>
  headerOf(file).then(
    ({ erased }) => erased,
    async (notABackup) => {
      const text = await readTextFile(file).catch(() => undefined);
      if (text === undefined || !/^[\s\da-f-]*$/.test(text)) throw notABackup;
      return idsIn(text);
    },
  );

const restoredInWords = ({ madeAt, users, erasedAgain, saved, setAside, isNewSite, policyChanges }: Restored): string =>
  [
    `Restored ${plural(users, 'user')} from the backup of ${madeAt}.`,
    saved && `What was here before is in ${saved}.`,
    setAside && 'Its database could not be read, and was moved there. Restart any server that is running.',
    erasedAgain > 0 && `Erased ${plural(erasedAgain, 'user')} again.`,
    isNewSite && 'Nothing here says who has been erased since. If anyone has, restore again with --erased.',
    policyChanges.length > 0 && `The policy is the backup's again:\n  ${policyChanges.join('\n  ')}`,
    'All actions are paused. End the pause with "radar policy resume".',
  ]
    .filter(Boolean)
    .join('\n');

/** Unlike `openDataFolder`, it leaves erasing and backing up to the restore. */
export const openAtRest = async (folder: string, location: Location, clock = systemClock): Promise<Radar> =>
  Radar.open({
    location,
    clock,
    storage: storageIn(folder),
    reader: inlineReader,
    specialists: await loadSpecialists(),
    connect: () => ({}),
    log: createLog(),
  });

export async function restoreBackup(
  file: string,
  { data, json, replace, check, erased }: AdminOptions & { replace?: boolean; check?: boolean; erased?: string },
): Promise<void> {
  if (check) {
    const { madeAt } = await checkArchive(file);
    return show(json, { file, madeAt }, () => `${file} is a whole backup of ${madeAt}.`);
  }
  const ids = erased === undefined ? undefined : await erasedIn(erased);
  const options = { actor: commandLineActor(), replace, erased: ids, open: openAtRest };
  await show(json, await restore(siteOf(data), file, options), restoredInWords);
}

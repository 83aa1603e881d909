import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { Refusal } from '../../core/errors.ts';
import { renameFile } from '../rename.ts';
import { isNewer } from '../store/migrate.ts';
import { formatOf, isDamaged, NOTHING, type Outline, withSnapshot } from '../store/whole.ts';
import { backUpOn, placeFor, type Site } from './back-up.ts';
import { copyFiles } from './files.ts';

// What a restore finds in its place.

export interface Present extends Outline {
  /** Any other is missing, damaged or from a newer version. */
  isReadable: boolean;
}

const UNREADABLE: Present = { ...NOTHING, holdsData: true, isReadable: false };

export async function survey({ location }: Site): Promise<Present> {
  if ('file' in location && existsSync(location.file) && (await isDamaged(location.file))) return UNREADABLE;
  const format = await formatOf(location);
  if (format.length === 0) return { ...NOTHING, isReadable: false };
  if (!isNewer(format)) return { ...(await withSnapshot(location, (data) => data.outline())), isReadable: true };
  if ('file' in location) return UNREADABLE;
  throw new Refusal(
    'conflict',
    'This database was written by a newer version of Radar. To go back, restore into an empty one.',
  );
}

/** As a backup or, where the database cannot be read, as a folder with the files as they are. */
export async function saveWhatIsThere(site: Site, present: Present): Promise<{ saved: string; setAside: boolean }> {
  if (present.isReadable) return { saved: (await backUpOn('before-restore', site)).file, setAside: false };
  const { folder, location } = site;
  const saved = await placeFor(site, 'before-restore');
  await mkdir(saved, { mode: 0o700 });
  await copyFiles(folder, saved);
  const database = 'file' in location ? ['-wal', '-shm', ''].map((end) => location.file + end).filter(existsSync) : [];
  for (const file of database) renameFile(file, join(saved, basename(file)));
  return { saved, setAside: database.length > 0 };
}

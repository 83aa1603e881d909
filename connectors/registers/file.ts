import { randomUUID } from 'node:crypto';
import { constants } from 'node:fs';
import { access, open, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname, isAbsolute, join, relative, resolve, sep, win32 } from 'node:path';
import { Refusal } from '../../core/errors.ts';
import type { RegisterPlace } from '../../core/ports/registers.ts';

export const MAX_BYTES = 5 * 1024 * 1024;

const FAULTS: Record<string, [Refusal['code'], string]> = {
  ENOENT: ['not-found', 'There is no such file on the server.'],
  ENOTDIR: ['not-found', 'There is no such file on the server.'],
  ELOOP: ['invalid', 'The path is a link that Radar cannot follow.'],
  ENAMETOOLONG: ['invalid', 'The path is too long.'],
  EACCES: ['forbidden', 'The account that Radar runs under may not read or write the file, or its folder.'],
  EROFS: ['forbidden', 'The file is on a read-only disk.'],
  EPERM: ['unavailable', 'The file is locked. Is it open in a spreadsheet?'],
  EBUSY: ['unavailable', 'The file is locked. Is it open in a spreadsheet?'],
  ENOSPC: ['unavailable', 'The disk is full.'],
};

/** Says a file system's error in the user's words. */
export function explain(error: NodeJS.ErrnoException): never {
  const fault = FAULTS[error.code ?? ''];
  throw fault ? new Refusal(...fault) : error;
}

function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

const real = (folder: string): Promise<string> => realpath(folder).catch(() => resolve(folder));

/** Windows signs in to a network share merely to look at it, so a path to one is judged as it is written. */
export function isStrangeShare(path: string, folders: string[]): boolean {
  const rootOf = (place: string): string => win32.parse(win32.resolve(place)).root.toLowerCase();
  return rootOf(path).startsWith('\\\\') && !folders.map(rootOf).includes(rootOf(path));
}

const outside = (): Refusal =>
  new Refusal('forbidden', 'The file is not in a folder that your admin allows for registers.');

/** The file's real path, if it lies where it may. A path outside gets one answer, whether or not it exists. */
export async function confine({ path, folders, data }: RegisterPlace): Promise<string> {
  if (!isAbsolute(path) || path.includes('\0')) throw new Refusal('invalid', 'Give the full path of the file.');
  if (process.platform === 'win32' && isStrangeShare(path, data ? [...folders, data.own] : folders)) throw outside();
  const file = await real(path);
  const isIn = async (folder: string): Promise<boolean> => isInside(file, await real(folder));
  const allowed =
    data && (await isIn(data.folder)) ? await isIn(data.own) : (await Promise.all(folders.map(isIn))).includes(true);
  if (!allowed || file.toLowerCase().split(sep).includes('.git')) throw outside();
  // `real` fell back on the path as written if it could not follow it.
  if ((await realpath(path)) !== file) throw new Refusal('unavailable', 'The file is being moved.');
  return file;
}

export async function readBytes(file: string): Promise<Buffer> {
  // A named pipe would otherwise keep `open` waiting.
  const handle = await open(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const facts = await handle.stat();
    if (!facts.isFile()) throw new Refusal('invalid', 'That is not a file.');
    if (facts.size > MAX_BYTES) throw new Refusal('invalid', `The file is over ${MAX_BYTES / 1024 ** 2} MB.`);
    return await handle.readFile();
  } finally {
    await handle.close();
  }
}

/** A reader sees the old file or the new one, never a part. An edit saved since `before` was read wins. */
export async function replaceFile(file: string, before: Buffer, after: Buffer): Promise<void> {
  await access(file, constants.W_OK);
  const { mode, uid, gid } = await stat(file);
  const temporary = join(dirname(file), `.radar-${randomUUID()}.tmp`);
  try {
    const handle = await open(temporary, 'wx', 0o600);
    try {
      await handle.writeFile(after);
      // Only root can keep the owner, but a member can keep the group.
      await handle.chown(uid, gid).catch(() => handle.chown(-1, gid).catch(() => {}));
      await handle.chmod(mode & 0o777);
      await handle.sync();
    } finally {
      await handle.close();
    }
    if (!(await readBytes(file)).equals(before)) throw new Refusal('unavailable', 'Someone is saving the file.');
    await rename(temporary, file);
  } finally {
    await rm(temporary, { force: true });
  }
}

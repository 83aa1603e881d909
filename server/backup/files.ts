import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { appendFile, copyFile, mkdir, open, readdir, rm } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import { renameFile } from '../rename.ts';
import type { Entry } from './archive.ts';

// The files that go with the database. Names are from the data folder, with `/` between their parts.

/** Keys and settings lie beside these, and so are in no backup. */
const FOLDERS = ['calendars', 'registers', 'plug-ins'];
/** What has left by SMTP. It is backed up too, but never put back over a newer record. */
export const SENDING = 'sending';
const BACKED_UP = [...FOLDERS, SENDING];

const PIECE = 2 ** 19;

export function isBackedUp(name: string): boolean {
  const [top = '', ...parts] = name.split('/');
  const isPlain = (part: string): boolean => !['', '.', '..'].includes(part) && !part.includes(sep);
  return BACKED_UP.includes(top) && parts.every(isPlain);
}

/** A running server may remove a file at any moment. */
function unlessGone(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
}

type Found = { name: string; isFolder: boolean };

/** Each folder comes before what is in it. Links are left out. */
async function* walk(root: string, folders = FOLDERS): AsyncGenerator<Found> {
  for (const folder of folders) {
    for (const entry of (await readdir(join(root, folder), { withFileTypes: true }).catch(unlessGone)) ?? []) {
      const [name, isFolder] = [`${folder}/${entry.name}`, entry.isDirectory()];
      if (isFolder || entry.isFile()) yield { name, isFolder };
      if (isFolder) yield* walk(root, [name]);
    }
  }
}

export async function* packFiles(root: string, onFile: () => void): AsyncGenerator<Entry> {
  for await (const { name, isFolder } of walk(root, BACKED_UP)) {
    if (isFolder) yield { folder: name };
    const handle = !isFolder && (await open(join(root, name)).catch(unlessGone));
    if (!handle) continue;
    try {
      const { mode, size } = await handle.stat();
      const about = { file: name, executable: (mode & 0o100) !== 0 };
      if (size === 0) yield { ...about, base64: '' };
      for await (const piece of handle.createReadStream({ highWaterMark: PIECE, autoClose: false }))
        yield { ...about, base64: piece.toString('base64') };
      onFile();
    } finally {
      await handle.close();
    }
  }
}

const makeFolder = (path: string): Promise<unknown> => mkdir(path, { recursive: true, mode: 0o700 });

export async function unpack(root: string, entry: Exclude<Entry, { table: string }>): Promise<void> {
  if ('folder' in entry) return void (await makeFolder(join(root, entry.folder)));
  const path = join(root, entry.file);
  await makeFolder(dirname(path));
  await appendFile(path, Buffer.from(entry.base64, 'base64'), { mode: entry.executable ? 0o700 : 0o600 });
}

async function digestOf(path: string): Promise<string | undefined> {
  const hash = createHash('sha256');
  try {
    for await (const piece of createReadStream(path)) hash.update(piece);
    return hash.digest('hex');
  } catch {
    return undefined;
  }
}

async function isSame(name: string, from: string, to: string): Promise<boolean> {
  const digest = await digestOf(join(from, name));
  return digest !== undefined && digest === (await digestOf(join(to, name)));
}

/** Has `root` a file that `other` lacks, or holds differently? */
export async function hasFilesBeyond(root: string, other: string): Promise<boolean> {
  for await (const { name, isFolder } of walk(root)) if (!isFolder && !(await isSame(name, root, other))) return true;
  return false;
}

/** A file at a time, so that a running server finds the old one or the new, never half. */
async function copy(from: string, to: string, folders: string[], overwrite: boolean): Promise<void> {
  for await (const { name, isFolder } of walk(from, folders)) {
    const path = join(to, name);
    await makeFolder(isFolder ? path : dirname(path));
    if (isFolder || (overwrite ? await isSame(name, from, to) : existsSync(path))) continue;
    await copyFile(join(from, name), `${path}.restoring`);
    const handle = await open(`${path}.restoring`, 'r+');
    await handle.sync().finally(() => handle.close());
    renameFile(`${path}.restoring`, path);
  }
}

export const copyFiles = (from: string, to: string): Promise<void> => copy(from, to, FOLDERS, true);

/** Only those that are missing. */
export const addFiles = (from: string, to: string, folders: string[]): Promise<void> => copy(from, to, folders, false);

export async function removeFilesBeyond(root: string, other: string): Promise<void> {
  for await (const { name } of walk(root))
    if (!existsSync(join(other, name))) await rm(join(root, name), { recursive: true, force: true, maxRetries: 10 });
}

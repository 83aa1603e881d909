import { statSync } from 'node:fs';
import { readdir, realpath } from 'node:fs/promises';
import { basename, resolve, sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Damaged } from '../../core/message.ts';
import type { ExportEntry } from '../../core/ports/export.ts';
import { Unreadable } from '../formats/limits.ts';
import { damaged } from './damage.ts';
import { kindWithin } from './folder-kind.ts';
import { listFile, MBOX_NAME, MESSAGE_NAME, type Place } from './list-file.ts';

type Listing = AsyncGenerator<ExportEntry | Damaged>;

/** macOS leaves `._name.eml` beside `name.eml` on other systems' disks. */
export const SYSTEM_NAME = /^(?:\._.*|\.DS_Store|__MACOSX|\.git|Thumbs\.db|desktop\.ini|.*\.mozmsgs)$/;

/** Puts 2.eml before 10.eml, and gives the same order on every machine. */
const sorted = (names: string[]): string[] =>
  names
    .map((name) => `${name.replace(/\d+/g, (digits) => digits.padStart(20, '0'))}/${name}`)
    .sort()
    .map((key) => key.slice(key.indexOf('/') + 1));

function placeInside(path: string, place: Place): Place {
  const name = basename(resolve(path));
  if (MBOX_NAME.test(name)) return { kind: kindWithin(place.kind, name), inBundle: true };
  return place.inBundle || place.inMaildir ? place : { kind: kindWithin(place.kind, name) };
}

async function* walkFolder(path: string, place: Place, visited: Set<string>): Listing {
  const real = await realpath(path);
  if (visited.has(real)) return;
  visited.add(real);

  const names = await readdir(path);
  const inside = placeInside(path, place);
  const isMaildir = names.includes('cur') || (names.includes('new') && names.includes('tmp'));
  for (const name of sorted(names)) {
    const isPrivate = (isMaildir && name === 'tmp') || (inside.inBundle && name === 'Attachments');
    if (isPrivate || SYSTEM_NAME.test(name)) continue;
    const holdsMail = isMaildir && (name === 'cur' || name === 'new');
    const child = path.endsWith(sep) || path.endsWith('/') ? path + name : path + sep + name;
    yield* walk(child, holdsMail ? { ...inside, inMaildir: true } : inside, visited);
  }
}

async function* walk(path: string, place: Place, visited: Set<string>): Listing {
  await setImmediate(); // Files are read synchronously, and a server must still answer meanwhile.
  try {
    const found = statSync(path);
    if (found.isDirectory()) yield* walkFolder(path, place, visited);
    else if (found.isFile()) yield* listFile(path, place);
    else if (!place.kind || MESSAGE_NAME.test(path)) throw new Unreadable('This is a pipe or a device, not a file');
  } catch (error) {
    yield damaged(path, error);
  }
}

export async function* list(paths: readonly string[]): Listing {
  const visited = new Set<string>();
  for (const path of new Set(paths)) yield* walk(path, {}, visited);
}

import { readdirSync, rmSync } from 'node:fs';
import { join, parse, relative, sep } from 'node:path';
import type { Radar } from '../radar.ts';

// A file or folder is one user's alone when it is named by their id, one level down in the data folder: for
// instance `calendars/ID.json`. Export and erasure find any such by themselves.

function entriesOf(folder: string, userId: string): { path: string; isFolder: boolean }[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && entry.name !== 'lost+found')
    .flatMap(({ name }) => readdirSync(join(folder, name), { withFileTypes: true }))
    .filter(({ name }) => parse(name).name === userId)
    .map((entry) => ({ path: join(entry.parentPath, entry.name), isFolder: entry.isDirectory() }));
}

const filesUnder = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

/** By their names in the data folder. */
export function filesOf({ storage }: Radar, userId: string): string[] {
  const folder = storage?.pathOf('.');
  if (!folder) return [];
  return entriesOf(folder, userId)
    .flatMap(({ path, isFolder }) => (isFolder ? filesUnder(path) : path))
    .map((path) => relative(folder, path).replaceAll(sep, '/'));
}

/** Gives how many there were. */
export function deleteFiles(radar: Radar, userId: string): number {
  const [folder, { length }] = [radar.storage?.pathOf('.'), filesOf(radar, userId)];
  for (const { path } of folder ? entriesOf(folder, userId) : [])
    rmSync(path, { recursive: true, force: true, maxRetries: 10 });
  return length;
}

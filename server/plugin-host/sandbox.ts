import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { existsSync, mkdirSync, readlinkSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve, sep } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { builtFile, PACKAGE_NAME, PACKAGE_ROOT } from '../package.ts';

export type Child = ChildProcessByStdio<Writable, Readable, null>;

/** The module in a plug-in's folder that names its package. */
export const ENTRY = 'entry.mjs';
const HEAP_MB = 256;

/** The outermost `node_modules` that holds Radar's libraries. */
function libraries(): string {
  const path = createRequire(import.meta.url).resolve('zod');
  const folder = `${sep}node_modules${sep}`;
  return path.slice(0, path.indexOf(folder) + folder.length - 1);
}

/** A plug-in imports this very Radar, wherever that has moved since the plug-in was installed. */
function linkToRadar(folder: string): void {
  const link = join(folder, 'node_modules', PACKAGE_NAME);
  if (existsSync(link) && resolve(readlinkSync(link)) === PACKAGE_ROOT) return;
  rmSync(link, { force: true });
  mkdirSync(dirname(link), { recursive: true });
  symlinkSync(PACKAGE_ROOT, link, 'junction');
}

/**
 * Starts a plug-in's process with no environment, and leave to read code and nothing else. Node's permission model
 * is a seat belt, not a wall: docs/plug-ins.md says what it leaves open.
 */
export function spawnPlugIn(given: string, showOutput: boolean): Child {
  const folder = realpathSync(given);
  linkToRadar(folder);
  const knows = (flag: string): boolean => process.allowedNodeEnvironmentFlags.has(flag);
  const readable = [...new Set([folder, builtFile(''), libraries()])].map((path) => join(path, '*'));
  const flags = [
    knows('--permission') ? '--permission' : '--experimental-permission',
    ...[...readable, join(PACKAGE_ROOT, 'package.json')].map((path) => `--allow-fs-read=${path}`),
    // Node's own SQLite opens files without asking the permission model.
    ...['--no-experimental-sqlite'].filter(knows),
    `--max-old-space-size=${HEAP_MB}`,
    '--no-warnings',
  ];
  return spawn(process.execPath, [...flags, builtFile('server/plugin-host/child.js'), join(folder, ENTRY)], {
    cwd: folder,
    env: {},
    // What it prints may quote mail, so it stays out of the server's log.
    stdio: ['pipe', 'pipe', showOutput ? 'inherit' : 'ignore'],
  });
}

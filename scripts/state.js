// What is missing or out of date in a clone.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './run.js';

const SOURCES = ['core', 'extractors', 'specialists', 'connectors', 'server', 'addin', 'testing'];
const INSTALLED = 'node_modules/.package-lock.json';

/** @type {(path: string) => number} */
const changedAt = (path) => statSync(join(ROOT, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** @type {(folder: string) => string[]} */
const pathsUnder = (folder) => [
  folder,
  ...readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)),
];

/** @returns {boolean} */
export const canBuild = () => changedAt('node_modules/typescript') > 0;

/** @returns {boolean} */
export const needsInstall = () => !canBuild() || changedAt(INSTALLED) < changedAt('package-lock.json');

/** @returns {boolean} */
export function needsBuild() {
  const builtAt = changedAt('dist/.built');
  return [INSTALLED, 'tsconfig.json', ...SOURCES.flatMap(pathsUnder)].some((path) => changedAt(path) > builtAt);
}

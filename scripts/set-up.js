// Installs and builds whatever is missing or out of date, so that `npm start` and `npm test` work on a fresh clone.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, runScript } from './run.js';

const SOURCES = ['core', 'extractors', 'specialists', 'connectors', 'server', 'addin', 'testing'];

/** @type {(path: string) => number} */
const changedAt = (path) => statSync(join(ROOT, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** @type {(folder: string) => string[]} */
const pathsUnder = (folder) => [
  folder,
  ...readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)),
];

/** @type {(message: string) => never} */
function stop(message) {
  console.error(message);
  process.exit(1);
}

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) stop(`Radar needs Node.js 20.19 or later. This is ${process.version}.`);

const installed = 'node_modules/.package-lock.json';
if (changedAt(installed) < changedAt('package-lock.json')) {
  console.error('Installing. The first time this takes a few minutes.');
  const npm = process.env.npm_execpath ?? stop('Run this through npm, as in "npm start".');
  if (!runScript(npm, ['ci', '--include=dev', '--no-audit', '--no-fund'])) stop('The installation failed.');
}

const builtAt = changedAt('dist/.built');
if ([installed, ...SOURCES.flatMap(pathsUnder)].some((path) => changedAt(path) > builtAt)) {
  console.error('Building.');
  if (!runScript('scripts/build.js', [])) stop('The build failed.');
}

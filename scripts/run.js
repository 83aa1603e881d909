// These scripts run before anything is installed or compiled, so they are plain JavaScript on Node alone.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** @type {(message: string) => never} */
export function stop(message) {
  console.error(message);
  process.exit(1);
}

/**
 * Runs a script with this Node, and says whether it succeeded.
 * @param {string} script
 * @param {string[]} args
 * @returns {boolean}
 */
export const runScript = (script, args) =>
  spawnSync(process.execPath, [script, ...args], { cwd: ROOT, stdio: 'inherit' }).status === 0;

/**
 * Runs an installed package's command without a shell, so that it works the same on Windows.
 * @param {string} name
 * @param {string} command
 * @param {string[]} args
 * @returns {boolean}
 */
export function runTool(name, command, args) {
  const folder = join(ROOT, 'node_modules', name);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  return runScript(join(folder, typeof bin === 'string' ? bin : bin[command]), args);
}

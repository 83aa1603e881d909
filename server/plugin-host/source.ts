import { execFile } from 'node:child_process';
import type { Stats } from 'node:fs';
import { cp, lstat, readFile, realpath, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { z } from 'zod';
import type { Manifest } from '../../core/api/plug-ins.ts';
import { capabilitySchema } from '../../core/capabilities.ts';
import { messageOf, Refusal } from '../../core/errors.ts';
import { MINUTE } from '../../core/time/instant.ts';
import { validate } from '../../core/validate.ts';
import { PACKAGE_NAME } from '../package.ts';
import { ENTRY } from './sandbox.ts';

// Brings a plug-in's files into a folder of its own, and runs none of its code.

const MOST_BYTES = 200 * 1024 * 1024;
const MOST_FILES = 20_000;
const NAME = String.raw`(@[a-z\d][\w.-]*/)?[a-z\d][\w.-]*`;
/** A name with a version, range or tag. Git and web addresses are refused: npm runs scripts to build those. */
const FROM_REGISTRY = new RegExp(String.raw`^${NAME}(@[\w^~*<>=][\w.+*-]*)?$`);
const TARBALL = /\.(tgz|tar\.gz|tar)$/i;

const packageSchema = z.object({
  name: z
    .string()
    .max(214)
    .regex(new RegExp(`^${NAME}$`), 'Not the name of a package'),
  version: z.string().max(100),
  description: z.string().max(500).default(''),
  radar: z.strictObject(
    {
      name: z.string().regex(/^[a-z][a-z\d-]{0,59}$/, 'Use lower-case letters, digits and hyphens'),
      title: z.string().trim().min(1).max(60),
      capabilities: z.array(capabilitySchema).max(50),
    },
    { error: ({ input }) => (input === undefined ? 'It is missing, so this is no plug-in for Radar' : undefined) },
  ),
});

/** Like Node and npm, it takes a byte order mark in its stride. */
const readJson = async (path: string): Promise<unknown> => JSON.parse(new TextDecoder().decode(await readFile(path)));

async function manifestIn(folder: string): Promise<Manifest> {
  try {
    const { name, version, description, radar } = validate(packageSchema, await readJson(join(folder, 'package.json')));
    return { ...radar, capabilities: [...new Set(radar.capabilities)], about: description, package: name, version };
  } catch (error) {
    throw new Refusal('invalid', `Its package.json cannot be used: ${messageOf(error)}`);
  }
}

/** Links are left out, since the permission model would follow them out of the folder. */
async function copyFolder(source: string, target: string): Promise<Manifest> {
  const manifest = await manifestIn(source);
  let [bytes, files] = [0, 0];
  async function filter(path: string): Promise<boolean> {
    const entry = await lstat(path);
    const isRadar = basename(path) === PACKAGE_NAME && basename(dirname(path)) === 'node_modules';
    if (basename(path) === '.git' || isRadar || !(entry.isFile() || entry.isDirectory())) return false;
    [bytes, files] = [bytes + entry.size, files + 1];
    if (bytes > MOST_BYTES || files > MOST_FILES)
      throw new Refusal(
        'invalid',
        'The folder holds more than 200 MB or 20,000 files. Install what "npm pack" makes of it.',
      );
    return true;
  }
  await cp(await realpath(source), join(target, 'node_modules', manifest.package), { recursive: true, filter });
  return manifest;
}

async function installWithNpm(spec: string, target: string): Promise<Manifest> {
  await writeFile(join(target, 'package.json'), '{"private": true}');
  const absent = join(target, 'absent');
  // With no shell and no git to call, not even a dependency's `prepare` script can run.
  const env = {
    ...process.env,
    npm_config_ignore_scripts: 'true',
    npm_config_script_shell: absent,
    npm_config_git: absent,
  };
  const flags = ['--omit=dev', '--legacy-peer-deps', '--install-links', '--no-bin-links', '--no-audit', '--no-fund'];
  const args = [
    'install',
    '--ignore-scripts',
    ...flags,
    '--no-update-notifier',
    '--save',
    '--prefix',
    target,
    '--',
    spec,
  ];
  const [command, ...first] =
    process.platform === 'win32'
      ? [process.execPath, join(dirname(process.execPath), 'node_modules/npm/bin/npm-cli.js')]
      : ['npm'];
  await promisify(execFile)(command, [...first, ...args], { cwd: target, env, timeout: 5 * MINUTE }).catch((error) => {
    const code = /npm (?:error|ERR!) code (\w+)/.exec(error.stderr)?.[1] ?? error.code;
    const cause = code === 'E404' ? 'the registry has no such package' : `npm failed (${code ?? 'too slow'})`;
    throw new Refusal('invalid', `${spec} could not be fetched: ${cause}.`);
  });
  const { dependencies } = validate(
    z.object({ dependencies: z.looseObject({}) }),
    await readJson(join(target, 'package.json')),
  );
  return manifestIn(join(target, 'node_modules', Object.keys(dependencies)[0] ?? ''));
}

function bring(source: string, found: Stats | undefined, target: string): Promise<Manifest> {
  if (found?.isDirectory()) return copyFolder(resolve(source), target);
  if (found?.isFile() && TARBALL.test(source)) return installWithNpm(resolve(source), target);
  if (!found && FROM_REGISTRY.test(source) && !TARBALL.test(source)) return installWithNpm(source, target);
  throw new Refusal('invalid', `${source} is no folder, no .tgz file and no name of an npm package.`);
}

/** `source` is a folder, a file that `npm pack` made, or a package's name with an optional version. */
export async function fetchPlugIn(source: string, target: string): Promise<Manifest> {
  const manifest = await bring(source, await stat(source).catch(() => undefined), target);
  await rm(join(target, 'node_modules', PACKAGE_NAME), { recursive: true, force: true });
  await writeFile(join(target, ENTRY), `export { default } from ${JSON.stringify(manifest.package)};\n`);
  return manifest;
}

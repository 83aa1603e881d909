import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import type { Command } from 'commander';
import { messageOf, Refusal } from '../../core/errors.ts';
import { writePrivateFile } from '../secrets/private-file.ts';
import { textIn } from '../text-file.ts';
import { warn } from './output.ts';

export const settingsFileIn = (folder: string): string => join(folder, 'radar.env');

const textOf = (path: string): string => (existsSync(path) ? textIn(readFileSync(path)) : '');

/** Takes from the data folder's `radar.env` whatever neither a flag nor the environment has given. */
export async function applySettingsFile(program: Command, command: Command): Promise<void> {
  const path = command.opts().data && settingsFileIn(command.opts().data);
  if (!path || !existsSync(path)) return;
  const { VARIABLE_NAMES } = await import('../entra/settings.ts');
  const ofOptions = program.commands.flatMap(({ options }) => options.flatMap(({ envVar }) => envVar ?? []));
  const known = [...VARIABLE_NAMES, ...ofOptions, 'RADAR_LOG', 'DATABASE_URL'].filter((name) => name !== 'RADAR_DATA');

  for (const [name, value] of Object.entries(parseEnv(textOf(path)))) {
    if (!known.includes(name)) warn(`radar: ${name} in ${path} is not a setting of Radar, and is ignored.`);
    else if (value && !process.env[name]) {
      process.env[name] = value;
      const option = command.options.find(({ envVar }) => envVar === name);
      if (!option || command.getOptionValueSource(option.attributeName()) === 'cli') continue;
      try {
        command.setOptionValue(option.attributeName(), option.parseArg?.(value, undefined) ?? value);
      } catch (error) {
        throw new Refusal('invalid', `${name} in ${path}: ${messageOf(error)}`);
      }
    }
  }
}

/** In double quotes, the backslashes of a Windows path would be read as escapes. */
function quoted(value: string): string {
  if (/^[\w.,:/-]*$/.test(value)) return value;
  return value.includes("'") ? `\`${value}\`` : `'${value}'`;
}

/** Sets these variables, and keeps the file's other lines. An empty value only adds a line to fill in. */
export function saveSettings(folder: string, values: Record<string, string>): void {
  const path = settingsFileIn(folder);
  const lines = textOf(path).trimEnd().split('\n');
  for (const [name, value] of Object.entries(values)) {
    const index = lines.findLastIndex((line) => new RegExp(`^\\s*(export +)?${name} *=`).test(line));
    if (index < 0) lines.push(`${name}=${quoted(value)}`);
    else if (value) lines[index] = `${name}=${quoted(value)}`;
  }
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writePrivateFile(path, `${lines.join('\n').trimStart()}\n`);
}

/** The environment, with `--public-url` in place of its variable. */
export const environmentWith = ({ publicUrl }: { publicUrl?: URL }): NodeJS.ProcessEnv => ({
  ...process.env,
  RADAR_PUBLIC_URL: publicUrl?.href,
});

/** Whether this Radar is set up for Microsoft 365. */
export const hasTenant = (): boolean => Boolean(process.env.RADAR_TENANT_ID || process.env.RADAR_CLIENT_ID);

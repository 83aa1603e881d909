import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { type Command, InvalidArgumentError, type Option } from 'commander';
import { messageOf, Refusal } from '../../core/errors.ts';
import { environmentWith, hasTenant } from './settings-file.ts';

const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'];

/** Commander stops at the first wrong value, and prints it. These options keep the fault as their value instead. */
export const checkedTogether = (options: Option[]): Option[] =>
  options.map((option) => {
    const { parseArg } = option;
    if (!parseArg) return option;
    return option.argParser((text, previous) => {
      try {
        return previous instanceof InvalidArgumentError ? previous : parseArg(text, previous);
      } catch (error) {
        return new InvalidArgumentError(messageOf(error));
      }
    });
  });

function wrongOptions(command: Command): string[] {
  return command.options.flatMap((option) => {
    const value = command.getOptionValue(option.attributeName());
    const byFlag = command.getOptionValueSource(option.attributeName()) === 'cli';
    return value instanceof InvalidArgumentError ? `${byFlag ? option.long : option.envVar}: ${value.message}` : [];
  });
}

function checkFolder(folder: string): void {
  if (!existsSync(folder)) return;
  if (!statSync(folder).isDirectory()) throw new Error(`The data folder ${folder} is a file.`);
  try {
    accessSync(folder, constants.R_OK | constants.W_OK);
  } catch {
    throw new Error(`The data folder ${folder} cannot be written by this account.`);
  }
}

function checkLogLevel(level = process.env.RADAR_LOG): void {
  if (level && !LOG_LEVELS.includes(level.toLowerCase()))
    throw new Error(`RADAR_LOG: Give one of ${LOG_LEVELS.join(', ')}.`);
}

async function tenantChecks(publicUrl?: URL): Promise<(() => unknown)[]> {
  const { givenVariables, readSettings } = await import('../entra/settings.ts');
  const { readAuthorities, readCredential, readServerCertificate } = await import('../entra/credentials.ts');
  const { Keyring } = await import('../secrets/keyring.ts');
  const environment = environmentWith({ publicUrl });
  const variables = givenVariables(environment);
  const keys = variables.RADAR_ENCRYPTION_KEYS;
  return [
    () => readSettings(environment),
    ...[readCredential, readServerCertificate, readAuthorities].map((read) => () => read(variables)),
    () => keys && new Keyring(keys, 'RADAR_ENCRYPTION_KEYS'),
  ];
}

function faultsOf(check: () => unknown): string[] {
  try {
    check();
    return [];
  } catch (error) {
    return messageOf(error).split('\n');
  }
}

/** Before a server starts: refuses with every setting that is wrong, so that one round of edits is enough. */
export async function checkConfiguration(command: Command): Promise<void> {
  const { data, port, metricsPort, publicUrl } = command.opts();
  const { databaseOf } = await import('./data-folder.ts');
  const checks: (() => unknown)[] = [() => checkFolder(data), () => databaseOf(data), checkLogLevel];
  if (command.name() === 'serve' && hasTenant()) checks.push(...(await tenantChecks(publicUrl)));

  const faults = [...wrongOptions(command), ...checks.flatMap(faultsOf)];
  if (port && port === metricsPort) faults.push('--metrics-port: Give another port than --port.');
  if (faults.length === 0) return;
  const list = [`${faults.length} settings are wrong.`, ...faults].join('\n  ');
  throw new Refusal('invalid', faults.length > 1 ? list : faults.join());
}

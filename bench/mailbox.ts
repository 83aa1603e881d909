import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import type { Options } from './benchmark.ts';

export const ownerFlags = ({ me, tz }: Options): string[] => ['--me', me, '--tz', tz];

export function mailFiles({ mailbox }: Options): string[] {
  const advice = 'Give a folder of .eml files with --mailbox, and its owner with --me and --tz.';
  if (!existsSync(mailbox)) throw new Error(`The mailbox folder ${resolve(mailbox)} is missing. ${advice}`);
  const names = readdirSync(mailbox, { recursive: true, encoding: 'utf8' }).filter((name) => /\.eml$/i.test(name));
  if (names.length === 0) throw new Error(`There is no .eml file in ${resolve(mailbox)}. ${advice}`);
  return names.sort().map((name) => join(mailbox, name));
}

/** Each copy gets its own ids and subjects, or Radar would pass over it as mail that it has seen. */
export function copyMailbox(options: Options, copies: number, folder: string): void {
  for (const file of mailFiles(options)) {
    const mail = readFileSync(file, 'latin1');
    for (let copy = 0; copy < copies; copy++) {
      const path = join(folder, `copy-${copy}`, relative(options.mailbox, file));
      const distinct = mail
        .replace(/^(?:message-id|in-reply-to|references):.*/gim, (line) => line.replaceAll('<', `<${copy}.`))
        .replace(/^subject:.*/im, `$& (${copy})`);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, distinct, 'latin1');
    }
  }
}

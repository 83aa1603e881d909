import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { parse } from 'yaml';
import { registerFiles } from '../../connectors/registers/index.ts';
import { cell, changedColumns, nameOfRow, type Register, type Row } from '../../core/register.ts';
import { changeOf, readCorrection } from '../../specialists/records/reading/index.ts';

export interface Case {
  from: string;
  subject: string;
  text: string;
  in?: string;
  row?: string;
  set?: Row;
  add?: Row;
  remove?: true;
  ask?: true;
}

const here = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

export const casesIn = (file: string): Case[] => parse(readFileSync(here(file), 'utf8'));

export const registersIn = (files: string[]): Promise<Register[]> =>
  Promise.all(
    files.map(async (file) => {
      const [path, name] = [here(`registers/${file}`), file.replace(/\..*/, '').replace('-', ' ')];
      return { id: name, name, path, ...(await registerFiles.read({ path, folders: [here('registers')] })) };
    }),
  );

/** What Radar makes of a mail, in the form of the case's own answer. */
export function answerTo({ from, subject, text }: Case, registers: Register[]): Partial<Case> {
  const [, name, email = ''] = /(.*) <(.*)>/.exec(from) ?? [];
  const [reading, ...others] = readCorrection({ from: { name, email }, subject, text }, registers);
  const change = reading && others.length === 0 ? changeOf(reading) : undefined;
  if (!reading || !change) return { ask: true };
  const values = Object.fromEntries(changedColumns(change).map((column) => [column, cell(change.after, column)]));
  if (!change.before) return { in: reading.register.name, add: values };
  return {
    in: reading.register.name,
    row: nameOfRow(change.before),
    ...(change.after ? { set: values } : { remove: true }),
  };
}

export const expectedOf = ({ from, subject, text, ...answer }: Case): Partial<Case> => answer;

export function verdictOn(one: Case, registers: Register[]): 'right' | 'asked' | 'wrong' {
  const answer = answerTo(one, registers);
  return isDeepStrictEqual(answer, expectedOf(one)) ? 'right' : answer.ask ? 'asked' : 'wrong';
}

import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { parse } from 'yaml';
import { registerFiles } from '../../connectors/registers/index.ts';
import { cell, changedColumns, nameOfRow, type Register, type Row, type RowChange } from '../../core/register.ts';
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

export function senderOf({ from }: Case): { name: string; email: string } {
  const [, name = '', email = ''] = /(.*) <(.*)>/.exec(from) ?? [];
  return { name, email };
}

export function asAnswer(register: string, change: RowChange): Partial<Case> {
  const values = Object.fromEntries(changedColumns(change).map((column) => [column, cell(change.after, column)]));
  if (!change.before) return { in: register, add: values };
  return { in: register, row: nameOfRow(change.before), ...(change.after ? { set: values } : { remove: true }) };
}

/** What the reader makes of a mail, in the form of the case's own answer. */
export function answerTo(mail: Case, registers: Register[]): Partial<Case> {
  const [reading, ...others] = readCorrection({ ...mail, from: senderOf(mail) }, registers);
  const change = reading && others.length === 0 ? changeOf(reading) : undefined;
  return reading && change ? asAnswer(reading.register.name, change) : { ask: true };
}

export const expectedOf = ({ from, subject, text, ...answer }: Case): Partial<Case> => answer;

/** Without an answer, Radar did not take the mail for a correction. */
export function verdictOn(mail: Case, answer?: Partial<Case>): 'right' | 'asked' | 'missed' | 'wrong' {
  if (!answer) return 'missed';
  return isDeepStrictEqual(answer, expectedOf(mail)) ? 'right' : answer.ask ? 'asked' : 'wrong';
}

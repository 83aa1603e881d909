import { once } from 'node:events';
import { partyOf, typeInWords } from '../../core/task.ts';
import { spokenTime } from '../../core/time/local-time.ts';
import { percent } from '../../core/wording.ts';
import type { ProposalLine, TaskLine } from '../tasks/lines.ts';

/** Text from mail must not be able to move the cursor, recolour the terminal or reverse a line. */
const inert = (text: string): string => text.replace(/(?!\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, ' ');

export function warn(text: string): void {
  process.stderr.write(`${process.stderr.isTTY ? '\r\u001b[K' : ''}${inert(text)}\n`);
}

async function write(line: string): Promise<void> {
  if (!process.stdout.write(`${line}\n`)) await once(process.stdout, 'drain');
}

export const print = (text: string): Promise<void> => write(inert(text));

/** A JSON line for programs, or words for people. */
export const show = <Value>(
  json: boolean | undefined,
  value: Value,
  inWords: (value: Value) => string,
): Promise<void> => (json ? write(JSON.stringify(value)) : print(inWords(value)));

export const plural = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** One line that rewrites itself on a terminal, and an occasional line in a log. */
export function progressLine(): (progress: { done: number; total: number }) => void {
  let shownAt = performance.now();
  return ({ done, total }) => {
    const text = `Read ${done.toLocaleString('en')} of ${plural(total, 'message')}`;
    if (process.stderr.isTTY) process.stderr.write(`\r\u001b[K${done < total ? text : ''}`);
    else if (performance.now() - shownAt > 5000) {
      warn(text);
      shownAt = performance.now();
    }
  };
}

export function taskInWords(task: ProposalLine & Partial<TaskLine>, zone: string): string {
  const standing = task.state === 'CREATED' ? 'to confirm' : task.progress;
  const facts = [
    task.due && `due ${spokenTime(task.due, zone)}`,
    partyOf(task),
    `${percent(task.confidence)} sure`,
    standing,
  ];
  const lines = [task.description, facts.filter(Boolean).join(' · '), task.rankedFor && `Why here: ${task.rankedFor}`];
  return `${typeInWords(task.type).toLowerCase().padEnd(11)} ${lines.filter(Boolean).join(`\n${' '.repeat(12)}`)}`;
}

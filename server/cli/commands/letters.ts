import { Refusal } from '../../../core/errors.ts';
import { LETTER, STANDINGS, tableOf } from '../../../core/interactive-letter.ts';
import type { Task } from '../../../core/task.ts';
import { letterOf } from '../../letters/answers.ts';
import { csvOf } from '../../letters/csv.ts';
import { print, show, warn } from '../output.ts';
import { type OwnerOptions, withOwnerOfData } from '../owner.ts';

function showLetter(task: Task, json?: boolean): Promise<void> {
  const { id, state, progress } = task;
  const letter = letterOf(task);
  const { subject, questions } = letter;
  return show(json, { id, subject, state, progress, questions, rows: tableOf(letter) }, ({ rows }) =>
    [
      `${subject} · ${progress} · ${id}`,
      ...rows.flatMap(({ name, email, standing, answers }) => [
        `  ${name ?? email}: ${STANDINGS[standing]}`,
        ...answers.flatMap((answer, index) => (answer === null ? [] : `    ${questions[index]?.text} ${answer}`)),
      ]),
    ].join('\n'),
  );
}

export const listLetters = (words: string[], options: OwnerOptions & { csv?: boolean }): Promise<void> =>
  withOwnerOfData(options, async ({ read }) => {
    const search = words.join(' ');
    const named = await read.tasks.get(search);
    const tasks = named ? [named] : await read.tasks.list({ show: 'all', type: LETTER, search });
    const [first] = tasks;
    if (!first && (search || options.csv))
      throw new Refusal('not-found', search ? `No letter has the words "${search}".` : 'There are no letters.');
    if (!first) return warn('No letters.');
    if (options.csv && tasks.length > 1)
      throw new Refusal('invalid', `${tasks.length} letters fit. Give more words, or an id from "radar letters".`);
    if (options.csv) return print(csvOf(letterOf(first)).trimEnd());
    for (const task of tasks) await showLetter(task, options.json);
  });

import { stringify } from 'csv-stringify/sync';
import { type Letter, STANDINGS, tableOf } from '../../core/interactive-letter.ts';

/** The mark at the start makes Excel read UTF-8. Text that could be a formula gets an apostrophe, and numbers stay numbers. */
export const csvOf = (letter: Letter): string =>
  stringify(
    [
      ['Name', 'Address', 'Status', ...letter.questions.map(({ text }) => text)],
      ...tableOf(letter).map(({ name, email, standing, answers }) => [name, email, STANDINGS[standing], ...answers]),
    ],
    {
      bom: true,
      quoted_string: true,
      escape_formulas: true,
      cast: { number: (number) => ({ value: String(number), escape_formulas: false }) },
    },
  );

import type { Choice } from '../../core/dialog.ts';
import { nameOfRow } from '../../core/register.ts';
import type { Correction } from './reading/index.ts';

const MOST_CHOICES = 8;

export interface Doubt {
  key: 'register' | 'row' | 'column' | 'details';
  text: string;
  choices: Choice[];
}

/** The first thing that the readings leave open. A choice's id has a mark, so that none can read as a refusal. */
export function doubtIn([reading, ...others]: [Correction, ...Correction[]], sender: string): Doubt {
  const { register, kind, rows, edits } = reading;
  if (others.length > 0) {
    const choices = [reading, ...others].map(({ register: { id, name } }) => ({ id: `=${id}`, label: name }));
    return { key: 'register', text: `Which register does ${sender} mean?`, choices };
  }
  if (rows.length > 1 && rows.length <= MOST_CHOICES) {
    const choices = rows.map((row, index) => ({ id: `=${index}`, label: nameOfRow(row) }));
    return { key: 'row', text: `Which entry in “${register.name}” does ${sender} mean?`, choices };
  }
  const hasRow = kind === 'add' || rows.length === 1;
  const homeless = edits.filter(({ column, value }) => !column && value !== undefined);
  if (hasRow && homeless.length === 1 && register.columns.length <= 3 * MOST_CHOICES) {
    const value = homeless[0]?.value;
    const text = value ? `Which field of “${register.name}” should say “${value}”?` : 'Which field should be emptied?';
    return { key: 'column', text, choices: register.columns.map((column) => ({ id: `=${column}`, label: column })) };
  }
  const open = edits.find(({ value }) => value === undefined)?.column;
  const missing = !hasRow ? 'which entry is meant' : open ? `what ${open} should be` : 'what should change';
  return {
    key: 'details',
    text: `Radar cannot tell ${missing} in “${register.name}”.`,
    choices: [
      { id: 'sender', label: `Ask ${sender}` },
      { id: 'myself', label: 'I will fill it in' },
    ],
  };
}

import type { Person } from '../../../core/person.ts';
import { cell, nameOfRow, namingColumns, type Register, type Row, type RowChange } from '../../../core/register.ts';
import { additionOf, newcomerIn } from './additions.ts';
import { type Claim, claimsIn } from './claims.ts';
import { type Edit, editsIn } from './edits.ts';
import { type Field, fieldsOf, type Lesson, namedIn } from './fields.ts';
import { rowsMeant } from './rows.ts';
import { best, bodyOf, clausesOf, has, only, plain } from './text.ts';

export interface Letter {
  from: Person;
  subject: string;
  text: string;
}

/** What a mail asks of one register. It is settled when it has one row, and every edit a column and a value. */
export interface Correction {
  register: Register;
  kind: 'change' | 'add' | 'remove';
  /** The rows that it may mean. */
  rows: Row[];
  edits: Edit[];
}

/** What people call a register when they do not use its name. */
export const PUBLISHED = /\b(?:web ?site|site|page|directory|intranet|entry|listing|listed|record|profile)\b/i;
const ANY_NAME = /^(?:the|our|of|page|list|register)$/;

const tellingWords = (name: string): string[] =>
  plain(name)
    .split(' ')
    .filter((word) => !ANY_NAME.test(word));

const REMOVAL =
  /\b(?:remove|delete|drop|strike|take(?= .+ (?:off|out|down)\b)) (?<what>.+?)(?: (?:from|off|out|down)\b|$)|\b(?:be|needs) (?:remov|delet|dropp)(?:ed|ing)\b|\b(?:come|taken) off\b/i;
const NEGATION = /\b(?:not|never|no need|if|unless|whether)\b|n't\b/i;
const WHOLE_ROW =
  /^(?:me|him|her|them|(?:my|his|her|their|the|\S+'s|\S+ \S+'s) (?:[\w ]+ )?(?:name|entry|listing|profile|row|record|details|talk|session))$|^(?:(?:Dr|Prof)\.? )?\p{Lu}(?!.*'s )/u;

/** A removal is of the row, or of one field's value. */
function removalIn(
  clauses: string[],
  fields: Field[],
  { name }: Register,
): Pick<Correction, 'kind' | 'edits'> | undefined {
  for (const clause of clauses) {
    const match = REMOVAL.exec(clause);
    if (!match || NEGATION.test(clause.slice(0, match.index))) continue;
    const place = plain(/\b(?:from|off|out of) (.+)/.exec(clause.slice(match.index))?.[1] ?? '');
    if (place && !PUBLISHED.test(place) && !tellingWords(name).some((word) => place.includes(word))) continue;
    const what = match.groups?.what ?? /(?:\bmy|'s) .+/i.exec(clause.slice(0, match.index))?.[0].trim();
    if (!what || WHOLE_ROW.test(what.replace(/^["“]/, ''))) return { kind: 'remove', edits: [] };
    if (/^(?:me|us|him|her|them|by|in|a) /.test(what) && !/^her /.test(what)) continue;
    const column = only(best(fields, (field) => namedIn(plain(what), field)))?.column;
    return { kind: 'change', edits: [{ column, value: '', words: plain(what).replace(/^(?:my|his|her|the) /, '') }] };
  }
  return undefined;
}

/** For "Costal should be Coastal", which names no row but by the faulty word. */
const rowsHolding = (claims: Claim[], { rows, columns }: Register): Row[] =>
  rows.filter((row) =>
    claims.some(
      ({ old = '' }) =>
        /^\p{Lu}\p{L}{3}/u.test(old) && namingColumns(columns).some((one) => cell(row, one).split(' ').includes(old)),
    ),
  );

function readFor(register: Register, { from, subject, text }: Letter, lessons: Lesson[], chosen?: Row): Correction {
  const clauses = clausesOf(bodyOf(text));
  const [fields, claims] = [fieldsOf(register, lessons), claimsIn(clauses)];
  const newcomer = newcomerIn(clauses);
  const twins = register.rows.filter(
    (row) => plain(nameOfRow(row)) === plain(newcomer === 'me' ? (from.name ?? '') : (newcomer ?? '')),
  );
  if (newcomer && twins.length > 0) return { register, kind: 'change', rows: twins, edits: [{}] };
  if (newcomer)
    return { register, kind: 'add', rows: [], edits: additionOf(newcomer, claims, { clauses, fields }, from) };

  const about = clauses
    .map((clause, index) =>
      clause.replace(claims.find((claim) => claim.clause === index && /^\P{Ll}/u.test(claim.value))?.value ?? '', ''),
    )
    .join('. ');
  const isForm = claims.some(({ lead }) => lead.endsWith(': '));
  const guesses = [
    () => (chosen ? [chosen] : []),
    () => rowsMeant(register, about, from, isForm),
    () => rowsHolding(claims, register),
    () => rowsMeant(register, `${subject}. ${about}`, from, false),
  ];
  const rows = guesses.reduce<Row[]>((found, guess) => (found.length > 0 ? found : guess()), []);
  // One task changes one row, so a mail about several people is for the user to sort out.
  const owners = new Set(
    claims.flatMap(
      ({ lead }) => /\bmy\b|\b(?!it's|he's|she's|that's|there's)\w+'s\b/.exec(lead.toLowerCase())?.[0] ?? [],
    ),
  );
  if (owners.size > 1) return { register, kind: 'change', rows, edits: [{}] };
  const removal = claims.some(({ strong, value }) => strong && !REMOVAL.test(`be ${value}`))
    ? undefined
    : removalIn(clauses, fields, register);
  return {
    register,
    rows,
    ...(removal ?? { kind: 'change', edits: editsIn(claims, { clauses, fields, row: only(rows) }) }),
  };
}

/** The change, if nothing is left open. */
export function changeOf({ register, kind, rows, edits }: Correction): RowChange | undefined {
  const before = kind === 'add' ? null : only(rows);
  if (before === undefined || edits.some(({ column, value }) => !column || value === undefined)) return undefined;
  const blank = Object.fromEntries(register.columns.map((column) => [column, '']));
  const values = Object.fromEntries(edits.map(({ column, value }) => [column, value]));
  return { before, after: kind === 'remove' ? null : { ...(before ?? blank), ...values } };
}

/** 1 if the mail has the register's whole name, and less for a word of it. */
export function naming({ name }: Register, { subject, text }: Letter): number {
  const words = plain(`${subject} ${bodyOf(text)}`);
  const telling = tellingWords(name);
  return has(words, plain(name)) ? 1 : telling.some((word) => has(words, word) || has(words, `${word}s`)) ? 0.5 : 0;
}

/**
 * The likeliest readings of a mail: none if it concerns no register, and several if it could be any of them.
 * `chosen` is the row that the user has said is meant.
 */
export function readCorrection(
  letter: Letter,
  registers: Register[],
  lessons: (Lesson & { register: string })[] = [],
  chosen?: Row,
): Correction[] {
  const named = registers.filter((register) => naming(register, letter) === 1);
  const readings = (named.length > 0 ? named : registers).map((register) =>
    readFor(
      register,
      letter,
      lessons.filter((lesson) => lesson.register === register.id),
      chosen,
    ),
  );
  const isAnyNamed = registers.some((register) => naming(register, letter) > 0);
  return best(readings, (reading) => {
    const { register, rows, edits } = reading;
    // A new row fits any register, so only the name can say which.
    if (reading.kind === 'add' && naming(register, letter) === 0 && isAnyNamed) return 0;
    const hasField = edits.some(({ column }) => column);
    return 2 * naming(register, letter) + Number(rows.length > 0) + Number(hasField) / 2 + (changeOf(reading) ? 2 : 0);
  });
}

import { nameWords } from '../../../core/names.ts';
import type { Person } from '../../../core/person.ts';
import { namingColumns } from '../../../core/register.ts';
import type { Claim } from './claims.ts';
import { type Edit, editsIn, type Scene, shapedEdits } from './edits.ts';
import { fits, NAMED, namedIn, SHAPES } from './fields.ts';
import { best, only, plain } from './text.ts';

const NAME = "\\p{Lu}[\\p{L}'-]+(?: (?:(?:de|van|von|der|da|di) )*\\p{Lu}[\\p{L}'-]+)+";
const ADD = new RegExp(
  `\\b(?:[Aa]dd|[Ii]nclude|[Pp]ut) (?:(?:Dr|Prof|Mrs?|Ms)\\.? )?(?<who>${NAME}(?! instead)|me|him|her|them|an? (?:new )?\\w+|the following)(?= (?:to|on|onto|in|as)\\b| ?[(,:]|$)|\\b(?:be|needs) add(?:ed|ing) to\\b`,
  'u',
);

const ELSEWHERE =
  /\b(?:to|on|in) (?:the|my|our|this|that|your) (?:\w+ )?(?:call|meeting|invite|invitation|thread|loop|mailing list)\b|\b(?:don't|do not)\b/i;

/** Whom the mail asks to have added: a name, `me`, or another word that stands for one. */
export function newcomerIn(clauses: string[]): string | undefined {
  const match = clauses
    .filter((clause) => !ELSEWHERE.test(clause))
    .map((clause) => ADD.exec(clause))
    .find(Boolean);
  return match ? (match.groups?.who ?? 'them') : undefined;
}

/** "A Researcher in Product" is a job and a unit. */
function splitJobs(edits: Edit[], { fields }: Scene): Edit[] {
  const columnOf = (kind: string): string | undefined => fields.find(({ kinds }) => kinds.includes(kind))?.column;
  return edits.flatMap((edit) => {
    const [, job, word, place] =
      (edit.column === columnOf('job') && /^(.+) (in|at) (.+)$/.exec(edit.value ?? '')) || [];
    const column = columnOf(word === 'in' ? 'unit' : 'employer');
    return job && column
      ? [
          { ...edit, value: job },
          { column, value: place },
        ]
      : [edit];
  });
}

/** "Desk 7C, tel 555-0170" names its fields, and "(Delta Institute, Chile)" follows the register's order. */
function listed({ clauses, fields }: Scene, naming: string[]): Edit[] {
  const labelled = clauses
    .flatMap((clause) => clause.split(/[,:] /))
    .flatMap((item) => {
      const [, label = '', value = ''] = /^(\p{L}+) (\S*\d.*)$/u.exec(item) ?? [];
      const field = only(best(fields, (one) => Number(namedIn(plain(label), one) >= NAMED && fits(value, one))));
      return field ? [{ column: field.column, value }] : [];
    });
  const free = fields.filter(({ column, shape }) => !shape && !naming.includes(column));
  const items = new RegExp(`${NAME} \\(([^)]+)\\)`, 'u').exec(clauses.join(' '))?.[1]?.split(/, ?/) ?? [];
  const bracketed = items
    .filter((value) => !Object.values(SHAPES).some((shape) => value.match(shape)))
    .map((value, index) => {
      const field = free.find(({ values }) => values.includes(value)) ?? free[index];
      return { column: field && fits(value, field) ? field.column : undefined, value };
    });
  return [...labelled, ...bracketed];
}

/** The fields of a new row. Without a name it ends in an edit that has no value. */
export function additionOf(who: string, claims: Claim[], scene: Scene, sender: Person): Edit[] {
  const naming = namingColumns(scene.fields.map(({ column }) => column));
  const firstNamed = new RegExp(`^${NAME}`, 'u');
  const spoken = [who, ...scene.clauses].map((text) => firstNamed.exec(text)?.[0]).find(Boolean);
  const name = who === 'me' ? nameWords(sender).join(' ') : /^an? |^the /.test(who) ? undefined : spoken;
  const parts = naming.length === 2 ? [name?.replace(/ .*/, ''), name?.replace(/^\S+ ?/, '')] : [name];
  const address = who === 'me' ? scene.fields.find(({ shape }) => shape === 'email') : undefined;
  const edits = [
    ...splitJobs(editsIn(claims, scene), scene).filter(
      ({ column, value }) => column && value && !(name && naming.includes(column)),
    ),
    ...shapedEdits(scene),
    ...listed(scene, naming),
    ...(address ? [{ column: address.column, value: sender.email }] : []),
    ...naming.map((column, index) => ({ column, value: parts[index] })),
  ];
  return edits.filter(({ column }, index) => edits.findIndex((other) => other.column === column) === index);
}

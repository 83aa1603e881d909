import { cell, type Row } from '../../../core/register.ts';
import type { Claim } from './claims.ts';
import { type Field, fits, holds, LEARNED, NAMED, namedIn, patternOf, SHAPES, shapeOf } from './fields.ts';
import { best, has, only, plain } from './text.ts';

/** One field to change. What the mail leaves open is absent. */
export interface Edit {
  column?: string;
  value?: string;
  /** What the mail calls the field, to learn from if the user picks another. */
  words?: string;
}

export interface Scene {
  clauses: string[];
  fields: Field[];
  row?: Row;
}

const FIELD_WORDS =
  /(?:\b(?:my|his|her|their|our|the)|'s) (?:(?:new|old|correct|right|current) )?((?:[\p{L}-]+ ){0,2}?[\p{L}-]+)(?= (?:is|are|should|has|needs|to|on|in|for|of|from|as)\b)/giu;

function wordsFor({ clause }: Pick<Claim, 'clause'>, clauses: string[]): string | undefined {
  const found = clauses
    .slice(0, clause + 1)
    .reverse()
    .flatMap((text) => [...text.matchAll(FIELD_WORDS)].map(([, words = '']) => plain(words)));
  return found.find((words) => !/\b(?:one|site|website|page|list|directory|entry|details|record)$/.test(words));
}

/** "On the website" says where the register is, and names no field. */
const withoutPlaces = (text: string): string =>
  plain(text).replace(/\bthe (?:web ?site|web page|\w+ (?:page|list))\b/g, '');

/** The evidence is tried from the nearest to the farthest, among the fields that could hold the value. */
function fieldFor(claim: Claim, { clauses, fields, row }: Scene): Field | undefined {
  const { value, lead, clause, strong, quoted } = claim;
  const open = fields
    .filter((field) => fits(value, field) || (quoted && !field.shape && !shapeOf(value)))
    .filter(({ kinds }) => !claim.placed || !kinds.some((kind) => ['name', 'title', 'job', 'person'].includes(kind)));
  const named = (text: string, least: number): Field[] =>
    best(open, (field) => (namedIn(withoutPlaces(text), field) >= least ? namedIn(withoutPlaces(text), field) : 0));
  const quotedIn = (text: string): Field[] =>
    open.filter(({ column, kinds }) => !isNaming(kinds) && holds(plain(text), cell(row, column)));
  const own = clauses[clause] ?? '';
  const around = [...clauses.slice(0, clause).reverse(), ...clauses.slice(clause + 1)];
  const isReferring = strong || /\b(?:it|one|that)\b|\bI(?:'m| am| have)\b/i.test(lead);
  const hasOwnWords = /\b(?:my|his|her|their) (?!entry|details)/i.test(lead) && wordsFor(claim, clauses);
  const evidence = [
    named(lead, LEARNED),
    open.filter(({ column }) => claim.old && plain(claim.old) === plain(cell(row, column)) && cell(row, column)),
    named(lead, NAMED),
    quotedIn(own.replace(value, '')),
    named(lead, 0.5),
    ...(hasOwnWords ? [] : [shapeOf(value) ? open : []]),
    ...(isReferring && !hasOwnWords ? around.flatMap((text) => [quotedIn(text), named(text, NAMED)]) : []),
    open.filter(({ values }) => values.includes(value)),
    open.filter(
      ({ values }) => /\d/.test(value) && !wordsFor(claim, clauses) && values.map(patternOf).includes(patternOf(value)),
    ),
    ...(hasOwnWords ? [] : around.map((text) => named(text, 0.5)).filter(() => isReferring)),
    open.filter(
      ({ kinds }) => kinds.includes('job') && /(?:\bis|'m|\bam) now \p{Lu}|(?:\bis|'m|\bam|\bas) an? /u.test(own),
    ),
  ];
  return evidence.map(only).find(Boolean);
}

/** A mail gives these to say which row it means, and not because they are wrong. */
const isNaming = (kinds: string[]): boolean => kinds.some((kind) => ['id', 'name', 'given', 'family'].includes(kind));

/** "Costal should be Coastal" changes a word of a value, and a surname a word of a name. */
function partOf({ old, value }: Claim, { row, fields }: Scene): Edit | undefined {
  if (!old || /^(?:it|that|this)$/i.test(old) || fields.some((field) => namedIn(plain(old), field) >= 1))
    return undefined;
  const field = only(fields.filter(({ column }) => cell(row, column).split(' ').includes(old)));
  const whole = cell(row, field?.column ?? '');
  if (!field || whole === old || value.includes(' ')) return undefined;
  return { column: field.column, value: whole.replace(old, () => value) };
}

function wholeName(value: string, current: string, said: string): string | undefined {
  if (value.includes(' ') || !current.includes(' ')) return value;
  if (/\b(?:sur|last |family )name\b/.test(said)) return current.replace(/\S+$/, () => value);
  return /\b(?:first |given |fore)name\b/.test(said) ? current.replace(/^\S+/, () => value) : undefined;
}

function editOf(claim: Claim, scene: Scene): Edit[] {
  const { clauses, row } = scene;
  const part = partOf(claim, scene);
  if (part) return [part];
  const [field, words] = [fieldFor(claim, scene), wordsFor(claim, clauses)];
  if (!field) {
    const isValue = /^[^\p{Ll}]/u.test(claim.value) && !claim.hedged;
    const isOld = Object.values(row ?? {}).some((value) => plain(value) === plain(claim.value));
    return isValue && !isOld && (claim.strong || has(plain(claim.lead), `my ${words}`))
      ? [{ value: claim.value, words }]
      : [];
  }
  const { column, kinds, values } = field;
  const current = cell(row, column);
  const known = values.find((one) => one !== current && one.toLowerCase() === claim.value.toLowerCase());
  const value = kinds.includes('name')
    ? wholeName(claim.value, current, plain(clauses.join(' ')))
    : (known ?? claim.value);
  return [{ column, value: claim.hedged ? undefined : value, words }];
}

/** Addresses, links and phone numbers that the row does not have, wherever they stand. */
export function shapedEdits({ clauses, fields, row }: Scene): Edit[] {
  return Object.entries(SHAPES).flatMap(([shape, pattern]) => {
    const open = fields.filter((field) => field.shape === shape);
    const field = only(open) ?? only(best(open, (one) => namedIn(plain(clauses.join(' ')), one)));
    const found = new Set(clauses.flatMap((clause) => clause.match(pattern) ?? []));
    const fresh = [...found].filter((value) => plain(value) !== plain(cell(row, field?.column ?? '')));
    return field && fresh.length > 0 ? [{ column: field.column, value: only(fresh) }] : [];
  });
}

/** Values that the row has already are the mail's account of what is wrong. Two values for one field settle nothing. */
export function editsIn(claims: Claim[], scene: Scene): Edit[] {
  const { row, fields, clauses } = scene;
  const all = claims.flatMap((claim) => editOf(claim, scene));
  const edits = all.filter(({ column, value }) => !column || value !== cell(row, column));
  const merged = edits
    .filter(({ column }, index) => !column || edits.findIndex((other) => other.column === column) === index)
    .map((edit) => {
      const rivals = edits.filter(({ column, value }) => column && column === edit.column && value !== edit.value);
      return rivals.length > 0 ? { ...edit, value: undefined } : edit;
    });
  if (merged.length > 0) return merged;
  const text = withoutPlaces(clauses.join(' '));
  const named = best(fields, (field) => namedIn(text, field));
  const isMeant = ({ column }: Edit): boolean => fields.some((one) => one.column === column && namedIn(text, one) > 0);
  const shaped = shapedEdits(scene).filter(isMeant);
  if (shaped.length > 0) return shaped;
  const granted = all.filter((_, index) => all.length === claims.length && claims[index]?.strong);
  return granted.length > 0
    ? granted
    : [{ column: only(named)?.column, words: wordsFor({ clause: clauses.length }, clauses) }];
}

import { nameWords } from '../../../core/names.ts';
import { nicknamesOf } from '../../../core/nicknames.ts';
import type { Person } from '../../../core/person.ts';
import { cell, nameOfRow, namingColumns, type Row, type Table } from '../../../core/register.ts';
import { fieldsOf } from './fields.ts';
import { best, has, plain } from './text.ts';

/** The rows of a register whose names are people's have no title. */
const personColumnOf = (table: Table): string | undefined =>
  fieldsOf({ ...table, rows: [] }, []).find(({ kinds }) => kinds.includes('person'))?.column;

const isTitled = ({ columns }: Table): boolean => /^(?:title|session|talk|event)$/i.test(namingColumns(columns).join());

function peopleIn(table: Table): (row: Row) => string[] {
  const column = isTitled(table) ? personColumnOf(table) : undefined;
  return (row) => (column ? cell(row, column).split(/[|;]/) : [nameOfRow(row)]).map(plain);
}

export const hasAddress = (row: Row, { email }: Person): boolean =>
  email !== '' && Object.values(row).some((value) => value.toLowerCase() === email);

/** The sender's rows: by address, or failing that by name. */
export function ownRows(table: Table, sender: Person): Row[] {
  const byAddress = table.rows.filter((row) => hasAddress(row, sender));
  const [people, name] = [peopleIn(table), plain(nameWords(sender).join(' '))];
  return byAddress.length > 0 || !name ? byAddress : table.rows.filter((row) => people(row).includes(name));
}

/** The rows that the text names best: by a whole name or id, or by a part of a name. */
function namedRows(table: Table, text: string): Row[] {
  const words = plain(text);
  const all = new Set(words.split(' '));
  const capitals = new Set(plain((text.match(/\p{Lu}\p{L}+/gu) ?? []).join(' ')).split(' '));
  // A second capitalised word belongs to the name, so "Daniel Smith" is not Daniel Okafor.
  const pairs = [...text.matchAll(/(?<=\b(\p{Lu}\p{Ll}+) )\p{Lu}\p{Ll}+/gu)].map(([b, a = '']) => [plain(a), plain(b)]);
  const [people, titled] = [peopleIn(table), isTitled(table)];
  const ids = table.columns.filter((column) => /^(?:id|code|key|ref)$/i.test(column));
  const saysKind = /\b(?:talk|session|class|course|workshop|panel|keynote)\b/.test(words);

  function personScore(name: string): number {
    const [given = '', ...others] = name.split(' ');
    const called = [given, ...nicknamesOf(given)].find((one) => capitals.has(one) && !/^(?:will|may|mark)$/.test(one));
    const family = others.some((one) => one.length > 2 && capitals.has(one));
    if ((others.length > 0 && has(words, name)) || (called && family)) return 3;
    return family || (called && !pairs.some(([first]) => first === called)) ? 1 : 0;
  }
  function titleScore(title: string): number {
    const telling = title.split(' ').filter((word) => word.length > 3 && all.has(word)).length;
    return has(words, title) ? 4 : telling > 1 ? 2 : saysKind ? telling / 2 : 0;
  }
  return best(table.rows, (row) =>
    Math.max(
      ...ids.map((id) => (/\D/.test(cell(row, id)) && has(words, plain(cell(row, id))) ? 4 : 0)),
      ...people(row).map(personScore),
      titled ? titleScore(plain(nameOfRow(row))) : 0,
    ),
  );
}

const FIRST_PERSON = /\b(?:my|me|mine|I'm|I am|I've|I have|I now|I work|I live)\b/i;
const SOMEONE_ELSE =
  /\b(?!(?:it|that|there|here|let|what|today)'s)\p{L}+'s\b|\b(?:his|her|him|he|she|their|one of|on behalf)\b(?!\/)|\b(?:for|of) \p{Lu}\p{Ll}+ \p{Lu}\p{Ll}+/iu;

/** The rows that a mail may be about. `text` lacks the new values, which may be other people's names. */
export function rowsMeant(table: Table, text: string, sender: Person, isForm: boolean): Row[] {
  const [named, own] = [namedRows(table, text), ownRows(table, sender)];
  const speaksOfOwn = /\bmy (?!colleague|manager|boss|friend|assistant)/i.test(text) && !/\w's /.test(text);
  if (named.length > 0) return speaksOfOwn && !/\b(?:his|her)\b/i.test(text) ? [...new Set([...named, ...own])] : named;
  const other = SOMEONE_ELSE.exec(text)?.[0];
  const isOthers =
    other !== undefined && (!/^(?:for|of) /i.test(other) || / \p{Lu}.* \p{Lu}/u.test(other)) && !speaksOfOwn;
  return !isOthers && (FIRST_PERSON.test(text) || isForm) ? own : [];
}

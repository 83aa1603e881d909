import type { Person } from './person.ts';

export const TITLES = new Set(['mr', 'mrs', 'ms', 'miss', 'mx', 'dr', 'prof', 'professor']);
const SUFFIXES = new Set(['jr', 'sr', 'ii', 'iii', 'phd', 'md', 'esq']);

/** Lower case without accents, so that "Ines" finds Inês. */
export const folded = (word: string): string => word.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

const wordsIn = (text: string): string[] =>
  (text.match(/\p{L}[\p{L}\p{M}'’-]*/gu) ?? []).filter(
    (word) => word.length > 1 && !TITLES.has(word.toLowerCase()) && !SUFFIXES.has(word.toLowerCase()),
  );

export const hasName = (person: Person): person is Required<Person> =>
  Boolean(person.name && !person.name.includes('@'));

/** A name's words with the given name first: from "Buy, Rick (Risk)", or failing that from rick.buy@. */
export function nameWords(person: Person): string[] {
  if (!hasName(person)) return wordsIn(person.email.replace(/[+@].*/, '').replaceAll('-', ' ')).map(capitalised);
  const [first = '', second = ''] = person.name.replace(/[(/|<[].*/, '').split(',');
  return [...wordsIn(second), ...wordsIn(first)].map((word) =>
    word.length > 3 && word === word.toUpperCase() ? capitalised(word.toLowerCase()) : capitalised(word),
  );
}

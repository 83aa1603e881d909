import type { Person } from '../../core/person.ts';

export const TITLES = new Set(['mr', 'mrs', 'ms', 'miss', 'mx', 'dr', 'prof', 'professor']);
const SUFFIXES = new Set(['jr', 'sr', 'ii', 'iii', 'phd', 'md', 'esq']);
const ROLES = new Set(
  `admin alerts announcement announcements bot department desk finance group help helpdesk hr info it legal mail no
  noreply notifications office operations payroll portal reply sales security service services support system
  team`.split(/\s+/),
);

/** Lower case without accents, so that "Ines" finds Inês. */
export const folded = (word: string): string => word.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

const wordsIn = (text: string): string[] =>
  (text.match(/\p{L}[\p{L}\p{M}'’-]*/gu) ?? []).filter(
    (word) => word.length > 1 && !TITLES.has(word.toLowerCase()) && !SUFFIXES.has(word.toLowerCase()),
  );

const hasName = (person: Person): person is Required<Person> => Boolean(person.name && !person.name.includes('@'));

/** A name's words with the given name first: from "Buy, Rick (Risk)", or failing that from rick.buy@. */
export function nameWords(person: Person): string[] {
  if (!hasName(person)) return wordsIn(person.email.replace(/[+@].*/, '').replaceAll('-', ' ')).map(capitalised);
  const [first = '', second = ''] = person.name.replace(/[(/|<[].*/, '').split(',');
  return [...wordsIn(second), ...wordsIn(first)].map((word) =>
    word.length > 3 && word === word.toUpperCase() ? capitalised(word.toLowerCase()) : capitalised(word),
  );
}

/**
 * What to call someone in a description: "Fred", but "HR Portal". An address such as dcagle@ is a name only
 * if the `text` of the mail uses it as one.
 */
export function shortName(person: Person, text: string): string {
  const words = nameWords(person);
  const [first] = words;
  if (!first) return person.email || 'the sender';
  if (words.some((word) => ROLES.has(word.toLowerCase())))
    return hasName(person) ? person.name.replace(/[\s,]+$/, '') : person.email;
  return hasName(person) || /[._].*@/.test(person.email) || text.includes(first) ? first : person.email;
}

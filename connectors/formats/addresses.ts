import { addressParser, decodeWords } from 'postal-mime';
import type { Person } from '../../core/person.ts';
import { repairText } from './charset.ts';

const unquoted = (text: string): string => text.trim().replace(/^['"](.*)['"]$|^'(?=\w[^']*$)/, '$1');

/** An Exchange directory path such as `/O=CORP/CN=JANE` is no address. */
export const isAddress = (text: string | undefined): text is string => /^[^\s/<>][^<>]*@[^\s@<>/]+$/.test(text ?? '');

export function toPerson(displayName = '', address = ''): Person {
  const shown = unquoted(repairText(displayName).replace(/\s+/g, ' '));
  const email = [unquoted(address), address ? '' : shown].find(isAddress)?.toLowerCase() ?? '';
  const name = shown || (email || address.startsWith('/') ? '' : address);
  return name && name.toLowerCase() !== email ? { name, email } : { email };
}

/** The people of an address header, with groups opened. */
export function parsePeople(value: string): Person[] {
  const people: Person[] = [];
  const entries = addressParser(value, { flatten: true });
  for (const [index, { name, address }] of entries.entries()) {
    // Exchange exports `'Doe, Jane' <jane@a.example>` as `'doe@corp.example, jane@a.example`.
    if (!name && /^'[^']*$/.test(address ?? '') && index < entries.length - 1) continue;
    const person = toPerson(name, address);
    const before = people.at(-1);
    // An unquoted `Doe, Jane <jane@corp.example>` falls apart at its comma.
    if (before?.name && !before.email && person.name && person.email) {
      people[people.length - 1] = { name: `${before.name}, ${person.name}`, email: person.email };
    } else if (person.email || person.name) people.push(person);
  }
  return people;
}

const LONGEST_NAME = 200;

const wordsOf = (text: string): string[] =>
  text
    .slice(0, LONGEST_NAME)
    .toLowerCase()
    .match(/\p{L}{2,}/gu) ?? [];
const mailboxWords = (email: string): string[] => wordsOf(email.slice(0, email.indexOf('@')));
const keyOf = (words: string[]): string => words.slice(0, 2).sort().join(' ');

/** Exchange's lists have bare commas both inside and between names, so an entry ends with its address if it can. */
function exchangeEntries(value: string, single: boolean): Person[] {
  const decoded = decodeWords(value);
  const entries = single ? [decoded] : decoded.split(decoded.includes('<') ? /(?<=>|@[\w.'-]{1,80}), / : ', ');
  return entries.map((entry) => {
    const [name = '', address] = entry.split(/[<>]/);
    return toPerson(name.includes('@') && !name.trim().includes(' ') ? '' : name.split(/[@/]/)[0], address);
  });
}

/** Fills in missing names from an X-From, X-To or X-cc header, where the name fits the address. */
export function withExchangeNames(people: Person[], value: string | undefined): Person[] {
  if (!value) return people;
  const entries = exchangeEntries(value, people.length === 1 && value.split('<').length <= 2);
  const names = new Map<string, string>();
  for (const { name, email } of entries) if (name) names.set(email, name).set(keyOf(wordsOf(name)), name);
  names.delete('');

  return people.map((person, index) => {
    if (person.name) return person;
    const words = mailboxWords(person.email);
    const beside = entries.length === people.length ? entries[index]?.name : undefined;
    const fits = beside && wordsOf(beside).some((word) => words.some((own) => own.includes(word)));
    const name = names.get(person.email) ?? names.get(keyOf(words)) ?? (fits || !value.includes(',') ? beside : '');
    return name ? { name, email: person.email } : person;
  });
}

import { hasName, nameWords } from '../../core/names.ts';
import type { Person } from '../../core/person.ts';

export { capitalised } from '../../core/names.ts';

const ROLES = new Set(
  `admin alerts announcement announcements bot department desk finance group help helpdesk hr info it legal mail no
  noreply notifications office operations payroll portal reply sales security service services support system
  team`.split(/\s+/),
);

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

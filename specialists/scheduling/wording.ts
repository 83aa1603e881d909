import { capitalised, hasName, nameWords } from '../../core/names.ts';
import type { Person } from '../../core/person.ts';

const FILLER = new Set(
  'a an and the of on for to with about re our my your meeting meet call catch up sync chat quick'.split(' '),
);

const wordsIn = (text: string): string[] =>
  (text.toLowerCase().match(/[\p{L}\d]+(?::\d)?/gu) ?? [])
    .filter((word) => !FILLER.has(word))
    .map((word) => word.replace(/s$/, ''));

/** The share of a calendar entry's telling words that stand in the text. */
export function resemblance(subject: string, text: string): number {
  const [wanted, present] = [wordsIn(subject), new Set(wordsIn(text))];
  if (wanted.length === 0)
    return Number(subject.trim() !== '' && text.toLowerCase().includes(subject.toLowerCase())) / 2;
  return wanted.filter((word) => present.has(word)).length / wanted.length;
}

/** "Fred" for "Fred Becker", "Becker, Fred" and "Dr Fred Becker". */
export function firstName({ name, email }: Person): string | undefined {
  const person = { name, email };
  return hasName(person) ? nameWords(person).map(capitalised)[0] : undefined;
}

export function lengthInWords(minutes: number): string {
  if (minutes % 60 !== 0) return minutes === 30 ? 'half an hour' : `${minutes} minutes`;
  return minutes === 60 ? 'an hour' : `${minutes / 60} hours`;
}

import { hasName, nameWords } from '../../core/names.ts';
import type { Person } from '../../core/person.ts';
import type { Instant } from '../../core/time/instant.ts';
import { END_OF_BUSINESS, inZone, spokenTime, type Zone } from '../../core/time/local-time.ts';
import { listed } from '../../core/wording.ts';

const MOST_NAMES = 3;

/** `Ann, Bo and Cy`, or `Ann, Bo and 5 others`. */
export const namesInShort = (names: string[]): string =>
  listed(
    names.length > MOST_NAMES ? [...names.slice(0, MOST_NAMES - 1), `${names.length - MOST_NAMES + 1} others`] : names,
  );

export const noteOf = (...parts: (string | false | null | undefined)[]): string => parts.filter(Boolean).join(' · ');

export function oneLine(text: string, longest: number): string {
  const flat = text.replace(/\s+/g, ' ').trim();
  return flat.length > longest ? `${flat.slice(0, longest).replace(/ \S*$/, '')}…` : flat;
}

/** The given name first. Without a name, the address. */
export const called = (person: Person): string => (hasName(person) && nameWords(person).join(' ')) || person.email;

// A briefing is read later and by others, so it names days and never says "today".

/** `Tue 9 Mar`. */
export const dayOf = (instant: Instant, zone: Zone): string => spokenTime(instant, zone).replace(/,.*/, '');

export const hourOf = (instant: Instant, zone: Zone): string =>
  inZone(instant, zone).toPlainTime().toString({ smallestUnit: 'minute' });

/** The end of business goes without saying. */
export const deadlineOf = (due: Instant, zone: Zone): string =>
  hourOf(due, zone) === END_OF_BUSINESS ? dayOf(due, zone) : spokenTime(due, zone);

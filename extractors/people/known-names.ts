import { folded, TITLES } from '../../core/names.ts';
import type { Match, Roster } from './roster.ts';

/** A name at characters `from` up to `to` of a sentence. */
export interface Named {
  from: number;
  to: number;
  email?: string;
  confidence: number;
}

interface Word {
  text: string;
  from: number;
  to: number;
}

const WORD = /(?<![\p{L}\d.@/])@?\p{L}[\p{L}\p{M}]*(?:(?:-(?=\p{Lu})|['’](?!s\b|ll\b))\p{L}+)*(?![\p{L}\d@])/gu;
const LONGEST_NAME = 3;
const ALSO_WORDS = /^(?:will|mark|bill|may|pat|sue|chase|grant|rob|jack|drew|hope|frank|rich|don|kit|cat|june|april)$/i;
const OBJECT_FOLLOWS = /^ (?:you|u|i|we|they|it|this|that|these|the|a|an|my|your|our|be|do|send|get|all|\d+)\b/i;
const NO_SURNAME = /^(?:I|I['’].*|\p{Lu}+|\p{L}*day|Please|Can|Could|Would|Will|Thanks|The|This|We|Here)$/u;
const CALLED_BEFORE = /^(?:(?:hi|hey|hello|dear|thanks),? )?$/i;
const CALLED_AFTER = /^(?:\s?[,:–—-]|$| (?:can|could|would|please|pls)\b)/;
const OWNS_AFTER = /^(?:\s?[:)\]–—-]| to )/;

const isCapitalised = (word: string): boolean => /^[@\p{Lu}]/u.test(word);

/** Whether words that spell a name are meant as one here. "Will you" and "Mark the date" are not. */
function isMeantAsName(text: string, from: number, to: number, { form }: Match): boolean {
  const [before, name, after] = [
    text.slice(Math.max(0, from - 12), from),
    text.slice(from, to),
    text.slice(to, to + 12),
  ];
  if (name.startsWith('@')) return true;
  if (form === 'initials') return name === name.toUpperCase() && OWNS_AFTER.test(after);
  if (!isCapitalised(name)) return form !== 'family' && CALLED_BEFORE.test(before) && CALLED_AFTER.test(after);
  if (form === 'family' && from === 0) return CALLED_AFTER.test(after);
  return !(ALSO_WORDS.test(name) && OBJECT_FOLLOWS.test(after));
}

function nameAt(text: string, words: Word[], roster: Roster): { length: number; named: Named[] } | undefined {
  const [first] = words;
  if (!first) return undefined;
  const joined = (word: Word, index: number): boolean =>
    index === 0 || text.slice(words[index - 1]?.to, word.from) === ' ';
  const gap = words.findIndex((word, index) => !joined(word, index));
  const run = gap === -1 ? words : words.slice(0, gap);
  for (let length = run.length; length > 0; length--) {
    const [from, to] = [first.from, run[length - 1]?.to ?? first.to];
    const match = roster(folded(text.slice(from, to).replace('@', '')));
    if (!match || !isMeantAsName(text, from, to, match)) continue;
    const next = run[length];
    if (length === 1 && next && isCapitalised(next.text) && !NO_SURNAME.test(next.text) && !roster(folded(next.text))) {
      return { length: 2, named: [{ from, to: next.to, confidence: 0.7 }] };
    }
    const sure = match.onMessage ? 1 : 0.8;
    const settled = match.onMessage || match.emails.length === 1;
    const named = match.emails.map((email) => ({ from, to, email, confidence: sure / match.emails.length }));
    return { length, named: settled ? named : [{ from, to, confidence: sure }] };
  }
  return undefined;
}

/** The names in a sentence that the roster knows, each with its title. Two namesakes on the mail share one span. */
export function knownNames(text: string, roster: Roster): Named[] {
  const words = [...text.matchAll(WORD)].map(({ 0: word, index }) => ({
    text: word,
    from: index,
    to: index + word.length,
  }));
  const found: Named[] = [];
  for (let index = 0; index < words.length; index++) {
    const [previous, word] = [words[index - 1], words[index]];
    if (!word || (index > 1 && !isCapitalised(word.text))) continue;
    const name = nameAt(text, words.slice(index, index + LONGEST_NAME), roster);
    if (!name) continue;
    const from = previous && TITLES.has(previous.text.toLowerCase()) ? previous.from : word.from;
    found.push(...name.named.map((named) => ({ ...named, from })));
    index += name.length - 1;
  }
  return found;
}

import { folded } from '../../../core/names.ts';

/** Lower case words with single spaces, also of names such as `shirt_size` and `jobTitle`. */
export const plain = (text: string): string =>
  (folded(text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')).match(/[\p{L}\p{N}]+/gu) ?? []).join(' ');

/** Where a phrase last stands as whole words, or -1. Both are `plain`. */
export const placeOf = (text: string, phrase: string): number => (phrase ? ` ${text} `.lastIndexOf(` ${phrase} `) : -1);

export const has = (text: string, phrase: string): boolean => placeOf(text, phrase) >= 0;

export const only = <Item>(items: readonly Item[]): Item | undefined => (items.length === 1 ? items[0] : undefined);

/** The items that share the highest score, if that is above 0. */
export function best<Item>(items: readonly Item[], score: (item: Item) => number): Item[] {
  const scores = items.map(score);
  const top = scores.reduce((a, b) => Math.max(a, b), 0);
  return top > 0 ? items.filter((_, index) => scores[index] === top) : [];
}

const LONGEST_MAIL = 4000;
const LONGEST_CLAUSE = 400;
const GREETING = /^(?:hi|hiya|hello|dear|hey|good \w+)\b[^,\n.!]{0,30}(?:[,!]|\n)\s*/i;
const FAREWELL = /\n\s*(?:(?:many )?thanks|thank you|cheers|best|(?:\w+ )?regards|best wishes)[,.!]?(?:\n.{0,40})?$/i;
const BARE_NAME = /\n\n\p{Lu}\p{L}+(?: \p{Lu}\p{L}+)?$/u;
const BREAK =
  /\n+|(?<!\b(?:Dr|Prof|Mrs?|Ms|St|ext|[A-Z]))[.!?]+\s+|[.!?]+$|; | [-–—] |,? but |, so |, which |(?:,? and|,) (?=(?:my|his|her|their|its?|the|I|he|she|they|could|can|please|[A-Z]\w+'s)\b(?![^"“]*["”][^"“]*$))/;

/** The author's words without greeting and farewell, with hard wraps undone. */
export const bodyOf = (text: string): string =>
  text
    .slice(0, LONGEST_MAIL)
    .replace(/[^\S\n]+/g, ' ')
    .replace(/[‘’]/g, "'")
    .trim()
    .replace(GREETING, '')
    .replace(FAREWELL, '')
    .replace(BARE_NAME, '')
    .replace(/(?<=[^\n]{55}[^\n.!?:])\n(?![\n*•-]|[\w ]{1,25}:)/g, ' ');

export const clausesOf = (body: string): string[] =>
  body
    .split(BREAK)
    .map((clause) => clause.replace(/^(?:[*•-]|\d[.)]) /, '').trim())
    .filter((clause) => clause && clause.length <= LONGEST_CLAUSE);

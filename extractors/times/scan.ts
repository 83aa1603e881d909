import { CLOCK_RULES } from './clock-rules.ts';
import { DATE_RULES } from './date-rules.ts';
import { DAY_RULES } from './day-rules.ts';
import { HOLIDAY_NAME, HOLIDAY_RULE } from './holidays.ts';
import { LENGTH_RULES } from './length-rules.ts';
import { PERIOD_RULES } from './period-rules.ts';
import type { Piece, Setting } from './piece.ts';
import { MONTH, oneOf, SMALL_NUMBER, WEEKDAY, WORD_ORDINAL } from './words.ts';
import { ZONE_RULES } from './zones.ts';

const RULES = [
  ...DATE_RULES,
  ...DAY_RULES,
  ...PERIOD_RULES,
  HOLIDAY_RULE,
  ...LENGTH_RULES,
  ...CLOCK_RULES,
  ...ZONE_RULES,
];

/** Most sentences hold none of these, and cost one search. */
const MAY_HOLD_A_TIME = new RegExp(
  oneOf(
    String.raw`\d|day|week|month|year|quarter|hour|minute|seconds|night|morning|evening|noon|tonite|morr?ow|lunch|first thing|of business|of play|clock|times? (?:are|in)`,
    String.raw`\b${oneOf(MONTH, WEEKDAY, WORD_ORDINAL, 'eo[dbwmqy]|co[bp]|tmr?w?|mins?|hrs?|spring|summer|autumn|fall|winter|decades?|thousand|(?:dinner|supper|tea) ?time|breakfast', HOLIDAY_NAME)}\b`,
    String.raw`\b(?:at|by|from|between|after|before|around|about|until|past|to|say) (?:half )?${SMALL_NUMBER}|\b${SMALL_NUMBER}(?: ?[ap]\.? ?m\b|-?ish| thirty| fifteen| forty)`,
  ),
);

/** Links, addresses, sums of money and numbers in three or more groups, as of phones and versions. */
const NO_TIMES_INSIDE = new RegExp(
  oneOf(
    String.raw`(?:https?://|www\.)\S+|(?<![\w.+-])[\w.+-]{1,64}@[a-z]\S+`,
    String.raw`[$€£¥#] ?\d[\d,.]*[a-z]*|\$[a-z]+`,
    String.raw`\+\d{1,3}(?:[ .-]?\(?\d{2,5}\)?){3,5}|\(\d{3}\) ?\d{3}[ .-]\d{4}`,
    String.raw`(?<![\d/.:-])(?:\d{3}(?:[.-]\d{1,5}){2,5}|\d{3}-\d{4}|\d{1,4}(?:\.\d{1,4}){3,5}|\d{1,5}(?:-\d{1,5}){3,5}|\d{1,3}(?:,\d{3}){1,5})(?![\d:])`,
  ),
  'g',
);

/** A word's first character, unless it stands inside a code such as "v1.2" or "INV-12". */
const WORD_START =
  /(?<![a-z0-9_'À-ÿ])[a-z½¼¾]|(?<= )\.(?=\d)|(?<![a-z0-9_]|\d[.:,]|\b(?!mid|noon|[ap]m|mon|tue|wed|thu|fri|sat|sun)[a-z]{1,4}-)\d/g;
const NEAR = 48;

/** The sentence as the rules read it: in lower case, each character in its place. */
export const plainForm = (text: string): string =>
  text
    .replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase())
    .replace(/[’‘]/g, "'")
    .replace(/[^\S ]/g, ' ');

export const mayHoldATime = (plain: string): boolean => MAY_HOLD_A_TIME.test(plain);

function longestPieceAt(from: number, plain: string, text: string, setting: Setting): Piece | undefined {
  let longest: Piece | undefined;
  for (const { pattern, read } of RULES) {
    pattern.lastIndex = from;
    const groups = pattern.exec(plain);
    const to = pattern.lastIndex;
    if (!groups || to <= (longest?.to ?? from)) continue;
    const around = {
      before: plain.slice(Math.max(0, from - NEAR), from),
      after: plain.slice(to, to + NEAR),
      written: text.slice(from, to),
    };
    const slots = read(groups, { ...setting, ...around });
    if (slots) longest = { ...slots, from, to };
  }
  return longest;
}

/** The words of a sentence that say something about time, from left to right, until `limit` are found. */
export function scan(text: string, plain: string, setting: Setting, limit: number): Piece[] {
  const masked = plain.replace(NO_TIMES_INSIDE, (found) => '_'.repeat(found.length));
  const pieces: Piece[] = [];
  WORD_START.lastIndex = 0;
  for (let word = WORD_START.exec(masked); word && pieces.length < limit; word = WORD_START.exec(masked)) {
    const piece = longestPieceAt(word.index, masked, text, setting);
    if (!piece) continue;
    pieces.push(piece);
    WORD_START.lastIndex = piece.to;
  }
  return pieces;
}

import { type Annotations, defineExtractor } from '../core/extractor.ts';
import { isReply, type Message } from '../core/message.ts';
import { ownWords } from '../core/reading.ts';
import { anyOf } from './patterns.ts';

type Sentence = Annotations['sentence'];

export const MOST_SENTENCES = 120;
export const LONGEST_SENTENCE = 500;

// biome-ignore format: word lists
const WORDS = {
  beforeName: ['mr', 'mrs', 'ms', 'messrs', 'dr', 'prof', 'st', 'mt', 'ft', 'sen', 'rep', 'gov', 'gen', 'rev', 'hon', 'attn', 'vs?', 'e\\.?g', 'i\\.?e', 'cf', 'viz', 'incl', 'esp', '(?:p\\.)+s', 'p+s', 'n\\.b'],
  beforeNumber: ['nos?', 'approx', 'ca', 'ext', 'x', 'tel', 'ph', 'fig', 'sec', 'art', 'para', 'pp?', 'pg', 'vol', 'ref', 'rm', 'ste', 'jan', 'feb', 'mar', 'apr', 'jun', 'jul', 'aug', 'sept?', 'oct', 'nov', 'dec'],
  mayEnd: ['[ap]\\.m', '(?:[a-z]\\.)+[a-z]', 'etc', 'inc', 'corp', 'co', 'ltd', 'bros', 'dept', 'jr', 'sr', 'ave', 'blvd', 'min', 'hrs?', 'mtg', 'conf', 'est', 'asst', 'mgr', 'mgmt', 'pls', 'mon', 'tues?', 'wed', 'thu(?:rs?)?', 'fri', 'sat', 'sun'],
  openers: ['i', 'we', 'you', 'he', 'she', 'it', 'they', 'the', 'this', 'that', 'these', 'there', 'our', 'my', 'your', 'please', 'pls', 'can', 'could', 'would', 'will', 'do', 'does', 'did', 'is', 'are', 'if', 'let', 'also', 'thanks', 'thank', 'what', 'when', 'which', 'who', 'how', 'otherwise', 'however', 'but', 'and', 'so', 'as', 'in', 'any', 'send', 'bring', 'call', 'see', 'hope', 'should', 'shall', 'just', 'sorry'],
  dangling: ['the', 'an?', 'of', 'to', 'for', 'and', 'or', 'with', 'by', 'on', 'in', 'at', 'from', 'that', 'your', 'our', 'my', 'is', 'are', 'be', 'before', 'until', 'about', 'next'],
};
const whole = (words: string[]): RegExp => new RegExp(`^${anyOf(words)}$`, 'i');
const BEFORE_NAME = whole(WORDS.beforeName);
const BEFORE_NUMBER = whole(WORDS.beforeNumber);
const MAY_END = whole(WORDS.mayEnd);
const OPENER = new RegExp(`^${anyOf(WORDS.openers)}\\b`, 'i');
const DANGLING = new RegExp(` ${anyOf([...WORDS.dangling, '(?:can|could|would|will) you'])}$`);

const BULLET =
  /^(?:(?:[-*+–—]|o(?=\s\s|\t)|\(?(?:\d{1,2}|[a-h]|[ivx]{2,4})[.)]|\[[ x]?\])\s+|[•·▪◦●■□☐§➢►‣\uf0a7\uf0b7]\s*|-(?=\p{Lu}))/u;
const GREETING =
  /^(?:(?:[Hh]i|[Hh]ello|[Hh]ey|[Dd]ear|[Gg]ood (?:[Mm]orning|[Aa]fternoon|[Ee]vening))(?: [\p{L}.'’&/-]+,?){0,4}[,:!.]?|\p{Lu}[\p{L}.'’/-]*(?:,? (?:and|&|\p{Lu}[\p{L}.'’-]*)){0,3} ?[,:–—-]+)$/u;
const LABEL = /^@?\p{Lu}[\p{L}.'’/-]*(?: [\p{L}.'’-]+){0,2}(?::| [-–—]) /u;
const COLUMNS = /\S(?:\t| {4}| \| )/;
const SENTENCE_END = /(?<![.?!…])[.?!…]+["'’”)\]]* /g;
const END_OF_MESSAGE = /[ <([-]+(?:eom|n\/t)[>)\]]?\s*$/i;
const NARROWEST_PROSE = 35;
const NARROWEST_WRAP = 55;
const WIDEST_WRAP = 100;

/** The column at which a paragraph seems to be wrapped. Lines that all start afresh and end without a stop are a list. */
function wrapWidth(lines: readonly string[]): number | undefined {
  const width = lines.reduce((widest, { length }) => (length > WIDEST_WRAP ? widest : Math.max(widest, length)), 0);
  const isProse = lines.some((line) => /^\p{Ll}|[.?!]\W?$/u.test(line));
  return isProse && width >= NARROWEST_PROSE ? width : undefined;
}

/** Did a mail program, rather than the author, end the line above? */
function isWrapped(above: string, line: string, width: number | undefined): boolean {
  if ((above.length < NARROWEST_WRAP && GREETING.test(above)) || (COLUMNS.test(above) && COLUMNS.test(line)))
    return false;
  if (DANGLING.test(above.slice(-12))) return true;
  if (LABEL.test(line.slice(0, NARROWEST_WRAP))) return false;
  if (above.endsWith(',')) return true;
  if (width === undefined) return false;
  const isFull =
    above.length + 1 + line.search(/\s|$/) > Math.max(width - 8, NARROWEST_WRAP) && above.length <= WIDEST_WRAP;
  return /^\p{Ll}/u.test(line) ? isFull || !/[.?!:]$/.test(above) : isFull && !above.endsWith(':');
}

const cellsOf = (line = ''): string[] => line.split(/ *\t\s*/);

/** Rows of as many cells each are a table, whose rows are read as the items of a list. */
function withRowsListed(lines: readonly string[]): string[] {
  return lines.map((line, at) => {
    const cells = cellsOf(line);
    const isRow =
      cells.length > 1 &&
      !BULLET.test(line) &&
      !cells[0]?.endsWith(':') &&
      [lines[at - 1], lines[at + 1]].some((other) => cellsOf(other).length === cells.length);
    return isRow ? `- ${cells.join(' | ')}` : line;
  });
}

/** A paragraph's lines with the hard wraps undone. */
function* unwrap(lines: readonly string[]): Generator<Omit<Sentence, 'paragraph'>> {
  const width = wrapWidth(lines);
  let rows: string[] = [];
  let listItem = false;
  for (const [at, line] of lines.entries()) {
    const above = lines[at - 1] ?? '';
    // "…by March\n10. Thanks" is a wrapped date, and no tenth item.
    const isWrappedNumber: boolean =
      /^(?!1\.)\d+\./.test(line) && !listItem && above.length > NARROWEST_PROSE && /[\p{L},]$/u.test(above);
    const bullet: RegExpExecArray | null = isWrappedNumber ? null : BULLET.exec(line);
    if (at === 0 || bullet || !(isWrappedNumber || isWrapped(above, line, width))) {
      if (rows.length > 0) yield { text: rows.join(' '), listItem };
      rows = [];
      listItem = bullet !== null;
    }
    rows.push(line.slice(bullet?.[0].length));
  }
  yield { text: rows.join(' '), listItem };
}

function endsSentence(before: string, mark: string, after: string): boolean {
  if (/^[.…]{2}|^…/.test(mark) || /["'’”)\]]/.test(mark)) return !/^\p{Ll}/u.test(after);
  if (!mark.startsWith('.')) return true;
  const word = /[\p{L}.]*$/u.exec(before)?.[0] ?? '';
  if (BEFORE_NAME.test(word)) return false;
  if (BEFORE_NUMBER.test(word)) return !/^[\d#$€£\p{Ll}]/u.test(after);
  if (MAY_END.test(word) || /(?:^| )\p{Lu}$/u.test(before)) return /^\p{Lu}/u.test(after) && OPENER.test(after);
  return true;
}

/** Cuts a run without full stops at a clause, or failing that at a word. */
function* shorten(text: string): Generator<string> {
  let from = 0;
  while (text.length - from > LONGEST_SENTENCE) {
    const head = text.slice(from, from + LONGEST_SENTENCE);
    const cut = ['; ', ', ', ' '].map((gap) => head.lastIndexOf(gap)).find((at) => at > LONGEST_SENTENCE / 2);
    const length = cut === undefined ? LONGEST_SENTENCE : cut + 1;
    yield head.slice(0, length).trim();
    from += length;
  }
  yield text.slice(from).trim();
}

function* cutAtStops(text: string): Generator<string> {
  let from = 0;
  for (const { 0: mark, index } of text.matchAll(SENTENCE_END)) {
    const to = index + mark.length;
    if (!endsSentence(text.slice(Math.max(from, index - 20), index), mark, text.slice(to, to + 20))) continue;
    yield* shorten(text.slice(from, to));
    from = to;
  }
  yield* shorten(text.slice(from));
}

/** The first `most` sentences of an author's own words. */
export function splitSentences(words: string, most = MOST_SENTENCES): Sentence[] {
  const found: Sentence[] = [];
  for (const block of words.replace(/[^\S\n]+/g, (gap) => gap.slice(-4)).split(/\n[^\S\n]*\n/)) {
    const paragraph = (found.at(-1)?.paragraph ?? -1) + 1;
    const lines = block
      .trim()
      .split('\n')
      .map((line) => line.trim());
    for (const { text: run, listItem } of unwrap(withRowsListed(lines))) {
      for (const text of cutAtStops(run.replace(/\s+/g, ' '))) {
        if (/[\p{L}\p{N}]/u.test(text) && found.push({ text, paragraph, listItem }) === most) return found;
      }
    }
  }
  return found;
}

/** A new mail with no words of its own says it all in its subject. A reply's or a forward's subject is someone else's. */
const subjectAsWords = (message: Message): string =>
  isReply(message) ? '' : message.subject.slice(0, LONGEST_SENTENCE).replace(END_OF_MESSAGE, '');

export const sentences = defineExtractor({
  name: 'sentences',
  needs: ['part'],
  gives: ['sentence', 'verdict'],
  read({ part, message }) {
    const found = splitSentences(ownWords(part) || subjectAsWords(message), MOST_SENTENCES + 1);
    if (found.length <= MOST_SENTENCES) return { sentence: found };
    const reason = `Only a part of this long message was read: its first ${MOST_SENTENCES} sentences`;
    return { sentence: found.slice(0, MOST_SENTENCES), verdict: [{ status: 'analysed', reason }] };
  },
});

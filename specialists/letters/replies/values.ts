import { casual, GB } from 'chrono-node/en';
import { Temporal } from 'temporal-polyfill';
import type { QuestionOf } from '../../../core/interactive-letter.ts';
import { type Answer, accepts, type LetterQuestion, optionLetter } from '../../../core/interactive-letter.ts';
import { folded } from '../../../core/names.ts';

/** Words that could answer a question. They have several `values` where they can be read in several ways. */
export interface Mention {
  values: Answer[];
  from: number;
  to: number;
}

const mention = ({ index, 0: words }: RegExpExecArray, ...values: Answer[]): Mention => ({
  values,
  from: index,
  to: index + words.length,
});

export const overlap = (a: Mention, b: Mention): boolean => a.from < b.to && b.from < a.to;

// biome-ignore format: word lists
const WORDS = {
  units: ['zero', 'one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten', 'eleven', 'twelve', 'thirteen', 'fourteen', 'fifteen', 'sixteen', 'seventeen', 'eighteen', 'nineteen'],
  tens: ['twenty', 'thirty', 'forty', 'fifty', 'sixty', 'seventy', 'eighty', 'ninety'],
  places: ['first', 'second', 'third', 'fourth', 'fifth', 'sixth'],
  yes: ['yes', 'y', 'yep', 'yeah', 'yup', 'sure', 'of course', 'absolutely', 'definitely', 'count me in', "i['’]m in", "i['’]ll be there", 'i (?:do|am|will|can)(?=[.!]*$)'],
  no: ['no(?! (?:idea|problem|clue|worries))', 'n(?!/)', 'nope', 'count me out', 'afraid not', 'not this time', "(?:can['’]t|cannot|won['’]t) (?:make it|come|attend|be there)", "i (?:don['’]t|won['’]t|can['’]t)(?=[.!]*$)"],
  filler: ['the', 'and', 'for', 'with', 'not', 'one', 'option', 'please'],
};
const SCALES: Record<string, number> = { dozen: 12, hundred: 100, k: 1e3, thousand: 1e3, m: 1e6, million: 1e6 };

const whole = (pattern: string): RegExp => new RegExp(`(?<![\\p{L}\\d'’])(?:${pattern})(?![\\p{L}\\d'’])`, 'giu');

const DIGITS = String.raw`(?:(?<!\d ?)-)?\d+(?:[.,]\d+|(?<!\d{4}) \d{3}\b)*`;
const SPELLED = `(?:${WORDS.tens.join('|')})(?:[- ](?:${WORDS.units.slice(1, 10).join('|')}))?|${WORDS.units.join('|')}`;
const SCALE = Object.keys(SCALES).join('|');
const NUMBER = whole(
  `(?<![:/])(${DIGITS}|${SPELLED}|a(?= (?:${SCALE}))|none|nil|nobody|(?:just|only) (?:me|myself)(?! ?(?:and|plus|[+&])))(?: ?(${SCALE}))?(?![:/]\\d)`,
);

function amount(words: string): number {
  if (/\d/.test(words)) {
    const hasDecimalComma = /,(?:\d{1,2}|\d{4,})$/.test(words);
    return Number(hasDecimalComma ? words.replace(/[. ]/g, '').replace(',', '.') : words.replace(/[, ]/g, ''));
  }
  const worth = (word: string): number =>
    WORDS.tens.includes(word) ? 20 + 10 * WORDS.tens.indexOf(word) : Math.max(0, WORDS.units.indexOf(word));
  return /^(?:a$|just|only)/.test(words) ? 1 : words.split(/[- ]/).reduce((sum, word) => sum + worth(word), 0);
}

const numbersIn = (text: string): Mention[] =>
  [...text.matchAll(NUMBER)].flatMap((match) => {
    const [words, digits = '', scale = ''] = match.map((one) => one?.toLowerCase());
    const isPronoun = words === 'one' && /\b(?:the|this|that|which|no)(?: \S+)? $/i.test(text.slice(0, match.index));
    const value = Number((amount(digits) * (SCALES[scale] ?? 1)).toPrecision(15));
    return isPronoun || !Number.isFinite(value) ? [] : mention(match, value);
  });

/** Each day that the words could mean. Of 04/05 there are two, unless the question's limits rule one out. */
function daysIn(text: string, today: Temporal.PlainDate, question?: QuestionOf<'date'>): Mention[] {
  const looksBack = /\b(?:did|was|were)\b/i.test(question?.text ?? '') || /\b(?:last|ago)\b/i.test(text);
  const allowed = (days: string[]): string[] => days.filter((day) => !question || accepts(question, day));
  const noon = { instant: new Date(`${today}T12:00Z`), timezone: 0 };
  const mentions: Mention[] = [];
  for (const { index, text: words, start, end } of [casual, GB].flatMap((one) =>
    one.parse(text, noon, { forwardDate: !looksBack }),
  )) {
    if ((!start.isCertain('day') && !start.isCertain('weekday')) || /^now$|\b(?:week|month|year)s?$/i.test(words))
      continue;
    const days = [start, ...(end ? [end] : [])].map((one) =>
      new Temporal.PlainDate(one.get('year') ?? 0, one.get('month') ?? 1, one.get('day') ?? 1).toString(),
    );
    // Of "14 or 15 June", chrono reads only the second day.
    const isOneOfTwo =
      /\d(?:st|nd|rd|th)? (?:or|and) (?:the )?$/.test(text.slice(0, index)) ||
      /^ (?:or|and) (?:the )?\d+(?:st|nd|rd|th|\W*$)/.test(text.slice(index + words.length));
    const found = { values: isOneOfTwo ? [] : end ? days : allowed(days), from: index, to: index + words.length };
    const same = mentions.find((one) => overlap(one, found));
    if (same) same.values = [...new Set([...same.values, ...found.values])];
    else mentions.push(found);
  }
  // "Tuesday the 15th" is the next 15th, and not the next Tuesday.
  const start = question?.min ? Temporal.PlainDate.from(question.min) : today;
  const ordinals = [
    ...text.matchAll(whole(String.raw`(?:(?:mon|tue|wed|thu|fri|sat|sun)\w* )?(?:the )?(\d\d?)(?:st|nd|rd|th)`)),
  ];
  const bare = ordinals.flatMap((match) => {
    const found = mention(match);
    if (mentions.some((one) => overlap(one, found) && /\d/.test(text.slice(one.from, one.to)))) return [];
    const near = Array.from({ length: 62 }, (_, days) =>
      start.add({ days: looksBack && !question?.min ? -days : days }),
    );
    const day = near.find((one) => one.day === Number(match[1]));
    return { ...found, values: allowed(day ? [day.toString()] : []) };
  });
  return [...mentions.filter((one) => !bare.some((other) => overlap(one, other))), ...bare];
}

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
const wordsOf = (text: string): string[] => folded(text).match(/\p{L}{3,}/gu) ?? [];

/** An option by its name, by a word that only it has, or by a word for yes or no. */
function optionsIn(text: string, { options }: QuestionOf<'choice'>): Mention[] {
  // Folding one character at a time keeps the offsets.
  const flat = text.replace(/\p{L}/gu, (letter) => (folded(letter).length === letter.length ? folded(letter) : letter));
  const found = options.flatMap((option) => {
    const name = folded(option);
    const own = wordsOf(option).filter(
      (word) => !WORDS.filler.includes(word) && options.every((one) => one === option || !wordsOf(one).includes(word)),
    );
    const names = name === 'yes' || name === 'no' ? WORDS[name] : [literal(name), ...own.map((word) => `${word}s?`)];
    return [...flat.matchAll(whole(names.join('|')))].map((match) => mention(match, option));
  });
  return found.filter(
    (one) => !found.some((other) => overlap(one, other) && other.to - other.from > one.to - one.from),
  );
}

/** "b", "option 2" or "the second one", which mean something only under their question. */
export function optionByPlace(text: string, { options }: QuestionOf<'choice'>): string | undefined {
  const [, place] =
    /^(?:option |the )?\(?(\w+)\)?(?: one| option)?(?:,? please| for me)?[.!]?$/.exec(text.toLowerCase()) ?? [];
  const hasDigits = options.some((option) => /\d/.test(option));
  return options.find((_, index) =>
    [
      optionLetter(index),
      WORDS.places[index],
      !hasDigits && `${index + 1}`,
      index === options.length - 1 && 'last',
    ].some((name) => name && name === place),
  );
}

export function mentionsIn(text: string, question: LetterQuestion, today: Temporal.PlainDate): Mention[] {
  if (question.kind === 'choice') return optionsIn(text, question);
  if (question.kind === 'date') return daysIn(text, today, question);
  if (question.kind === 'text') return [];
  const days = daysIn(text, today).filter(({ from, to }) => /\p{L}{2}|\/|-\d+-/u.test(text.slice(from, to)));
  return numbersIn(text).filter((number) => !days.some((day) => overlap(number, day)));
}

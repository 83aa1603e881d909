import { addMonths, addWorkdays, type Day } from './calendar.ts';
import { HOLIDAY_NAME } from './holidays.ts';
import { type Length, type Rule, rule, type Slots, type Surroundings } from './piece.ts';
import { LARGE_NUMBER, MONTH, NUMBER, numberIn, oneOf, WEEKDAY } from './words.ts';

const COUNT = oneOf(
  String.raw`(?:\d )?(?:1/2|1/4|3/4)|\d?[½¼¾]|\d{1,4}(?:\.\d{1,2})?|\.\d{1,2}`,
  LARGE_NUMBER,
  '(?:a )?couple(?: of)?|(?:a )?few|some(?= days| weeks| hours| months)|several|(?:a )?half(?:[ -]an?)?|(?:a |three[ -])?quarters?(?: of an)?',
  NUMBER,
  'an?|another',
);
const UNIT = oneOf(
  'sec(?:ond)?s?|min(?:ute)?s?|h(?:ou)?rs?|(?:week)?days?|nights?|w(?:ee)?ks?|fortnights?|months?|mo(?:n?th)?s?|y(?:ea)?rs?|decades?',
  String.raw`(?<=\d)[hm]|(?<=\d)[dw]|(?<=\d )h`,
);
const AND_A_HALF = '[ -]and[ -](?:a[ -])?(?:half|quarter)';
const KIND = '(?:business|working|work|calendar|full|more|whole|extra|additional|further|consecutive) ?';
const AMOUNT = `(${COUNT})(${AND_A_HALF})?[ -]?(${KIND})?(${UNIT})(?![a-z])(${AND_A_HALF}(?! an?\\b))?`;
const ANY_AMOUNT = AMOUNT.replace(/\((?!\?)/g, '(?:');
const LENGTH = `${ANY_AMOUNT}(?:(?:,? | and )?(?!an? )${ANY_AMOUNT}){0,2}`;

const FRACTIONS: [RegExp, number][] = [
  [/3\/4|¾|three.quarter/, 0.75],
  [/1\/2|½|half/, 0.5],
  [/1\/4|¼|quarter/, 0.25],
];
const fractionIn = (words = ''): number => FRACTIONS.find(([pattern]) => pattern.test(words))?.[1] ?? 0;

function countIn(words: string): number {
  if (fractionIn(words)) return fractionIn(words) + Number(/^\d(?!\/)/.exec(words)?.[0] ?? 0);
  return words.includes('couple')
    ? 2
    : /few|some|several/.test(words)
      ? 3
      : /^an?(?:other)?$/.test(words)
        ? 1
        : numberIn(words);
}

const UNITS: [RegExp, 'months' | 'days' | 'minutes', number][] = [
  [/^s/, 'minutes', 1 / 60],
  [/^mo/, 'months', 1],
  [/^m/, 'minutes', 1],
  [/^h/, 'minutes', 60],
  [/^dec/, 'months', 120],
  [/^[dn]|^weekd/, 'days', 1],
  [/^w/, 'days', 7],
  [/^f/, 'days', 14],
  [/^y/, 'months', 12],
];
const EACH_AMOUNT = new RegExp(AMOUNT, 'g');

function lengthIn(words: string): Length {
  const length: Length = { months: 0, days: 0, minutes: 0 };
  for (const [, count = '', half, kind, unit = '', halfAfter] of words.matchAll(EACH_AMOUNT)) {
    const [, field = 'minutes', size = 0] = UNITS.find(([pattern]) => pattern.test(unit)) ?? [];
    length[field] += (countIn(count) + fractionIn(half ?? halfAfter)) * size;
    if (/^(?:business|work\w*) ?day|weekday/.test(`${kind ?? ''}${unit}`)) length.working = true;
  }
  return length;
}

/** A month counts as 30 days, and a year as 365. */
export const minutesIn = ({ months, days, minutes }: Length): number =>
  (Math.floor(months / 12) * 365 + (months % 12) * 30 + days) * 1440 + minutes;

/** The day that lies a length after `day`, or with a `sign` of -1 before it. */
export function dayAfter(day: Day, { months, days, working }: Length, sign = 1): Day {
  const whole = sign * Math.ceil(days + (months % 1) * 30);
  return working ? addWorkdays(day, whole) : addMonths(day, sign * Math.floor(months)) + whole;
}

const pointAt = (length: Length, sign: number, { today }: Surroundings): Slots =>
  length.minutes ? { fromNow: sign * minutesIn(length) } : { day: dayAfter(today, length, sign) };

function stretch(length: Length, sign: number, { today, before, written }: Surroundings): Slots {
  if (length.minutes) return { withinMinutes: sign * minutesIn(length) };
  const far = dayAfter(today, length, sign);
  if (sign < 0) return { period: { from: far, to: today, unit: 'other' } };
  return { period: { from: /within/i.test(before + written) ? today : today + 1, to: far + 1, unit: 'other' } };
}

/** Lengths of time, alone or counted from now: "an hour and a half", "in 3 working days", "the next two weeks". */
export const LENGTH_RULES: Rule[] = [
  rule(`(${LENGTH})`, ([words = ''], { before, after }) => {
    const isRate = /^an? /.test(words) && /(?:\d|times|once|twice|hours|days) $/.test(before);
    // "5m" is as often millions or metres.
    const unclear = /^[\d.]+[mdw]$/.test(words) && !/\b(?:for|takes?) $/.test(before);
    const isIdiom =
      (/^(?:(?:a|another) second|\w+ sec)$/.test(words) && !/\d/.test(words)) ||
      (words === 'one day' && /^,? (?:i|we|you|it)\b/.test(after));
    const isClock = /^(?:\d+h|\d{4} ?h(?:ou)?rs)$/.test(words) && /\b(?:at|by|from|until) $/.test(before);
    return isRate || unclear || isClock || isIdiom || /^[ -]old\b/.test(after) ? null : { length: lengthIn(words) };
  }),
  rule(
    String.raw`(\d{1,2}) ?h(?:(?:ou)?rs?)? ?([0-5][05])(?! ?(?:m|sec))`,
    ([words = '', hours, minutes], { before }) =>
      /r/.test(words) || /\b(?:for|takes?|lasts?|need|allow) $/.test(before)
        ? { length: lengthIn(`${hours}h ${minutes}m`) }
        : null,
  ),
  rule(`(?:the )?(?:first|(last|final)) (${LENGTH}|(?:business|working) day) (?:of|in)`, ([, last, words = '']) => {
    const length = lengthIn(words.replace(/^(?=business|working)/, '1 '));
    return length.minutes ? null : { portion: { length, last: Boolean(last) } };
  }),
  rule('(?:the )?hour[ -]long|half[ -]hour', ([words = '']) => ({
    length: { months: 0, days: 0, minutes: words.includes('half') ? 30 : 60 },
  })),
  rule(
    `in (?:about |around |roughly |just |\\d{1,2}(?:-| to | or ))?(${LENGTH})(?:'?s?'? time| from now)?(?![ -](?:from|after|before|slots?|blocks?|meeting|call))`,
    ([, words = ''], around) => pointAt(lengthIn(words), 1, around),
  ),
  rule(`(${LENGTH}) (?:from now|later|hence|(ago|earlier|back))`, ([, words = '', back], around) =>
    // "Move it an hour later" counts from the meeting, not from now.
    /\b(?:move|push|shift|start|bring|make|run)/.test(around.before) && !/now|ago/.test(around.written)
      ? null
      : pointAt(lengthIn(words), back ? -1 : 1, around),
  ),
  rule(
    `(?:within (?:the next )?|in (?:less than|under) |(?:the )?(?:next|coming|upcoming|following) |(?:the |(?<=\\b(?:in|for|over|during|of|from) )|(?=p))(last|past|previous) )(${LENGTH})(?! of )`,
    ([, back, words = ''], around) => stretch(lengthIn(words), back ? -1 : 1, around),
  ),
  rule(
    `(?:the )?(\\d{1,3}|${NUMBER}) (?:next|coming|upcoming|(last|past|previous)) (${UNIT})(?<=s)`,
    ([, count, back, unit], around) => stretch(lengthIn(`${count} ${unit}`), back ? -1 : 1, around),
  ),
  rule(
    '(?:within the(?: next)?|(?:the )?(?:next|coming)|(?:the )?(last|past|previous)) (hour|minute)',
    ([, back, unit], around) => stretch(lengthIn(`1 ${unit}`), back ? -1 : 1, around),
  ),
  rule(
    `(?:within|in|over) the next (day|week|month)(?:( or (?:two|so))| and (${LENGTH}))?`,
    ([, unit, vague, more = ''], around) => stretch(lengthIn(`${vague ? 2 : 1} ${unit} ${more}`), 1, around),
  ),
  rule(
    `the (day|week)(?= (?:after|before) (?:next |this |the )?(?:${oneOf(WEEKDAY, MONTH, HOLIDAY_NAME)}\\b|\\d))`,
    ([, unit]) => ({
      length: lengthIn(`1 ${unit}`),
      ...(unit === 'week' && { week: 0 }),
    }),
  ),
  rule(
    `(?:(?:the |a )?(?:whole|entire)|all|(?<=\\bfor )the(?= day[.,!]| day$))[ -](day|week|month|year)(?! (?:on )?(?:${WEEKDAY}|today|tomorrow|next|the|except|but)\\b)`,
    ([, unit]) => ({ length: lengthIn(`1 ${unit}`) }),
  ),
  rule('(?:the )?next (?:business|working) day', (_, { today }) => ({ day: addWorkdays(today, 1) })),
];

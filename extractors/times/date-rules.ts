import { GB, strict } from 'chrono-node/en';
import { dateOf, monthsOf } from './calendar.ts';
import { type Rule, rule, type Slots, type Surroundings } from './piece.ts';
import {
  ANY_YEAR,
  DIGIT_ORDINAL,
  MONTH,
  monthIn,
  NAMES_A_NUMBER,
  NO_NOUN_FOLLOWS,
  NUMBER,
  numberIn,
  ORDINAL,
  oneOf,
  stepOf,
  WEEKDAY,
  WORD_ORDINAL,
  YEAR,
  yearIn,
} from './words.ts';

const DAY_NUMBER = oneOf(ORDINAL, String.raw`\d{1,2}`, NUMBER);
const AND_YEAR = String.raw`(?:(?:,? |,| of |, in |[-/.] ?|(?<=[a-z]))(${ANY_YEAR}|'\d\d)(?![:\d]| ?(?:hrs|hours)))?`;
const NOT_AN_HOUR = String.raw`(?![:.]\d\d(?!\d)| ?(?:[ap]\.?m|o'clock)\b)`;
const LEADS_A_DATE = new RegExp(
  String.raw`(?:^|\b${oneOf('on|by|for|from|to|until|till|before|after|since|due|of|between|and|or|next|this|dated?|deadline|is|back|about|do', WEEKDAY)}[:,.]? \(?|[-–(] ?)$`,
);
const LEADS_A_MONTH =
  /\b(?:in|by|for|from|to|until|till|through|before|after|since|during|of|between|and|or|early|late|mid|next|last|this)(?: the)?[ -]$/;
const SURELY_LEADS_A_MONTH =
  /\b(?:in|until|since|during|early|late|mid|(?:end|start|middle|beginning|half|weeks?|month|days?) of)[ -]$/;
const ANOTHER_MONTH = new RegExp(String.raw`\b${MONTH}\b`);
const RUNS_TO_A_MONTH = new RegExp(String.raw`^(?: ?[-–] ?| to | through )${MONTH}\b`);
const A_FRACTION =
  /^ (?:of|an?|inch(?:es)?|cups?|miles?|hours?|days?|off|split|cents?|percent|points?|the (?:size|price|time|cost))\b/;
/** A leap year, so that 29 February is a date. */
const IN_A_LEAP_YEAR = new Date(2024, 6, 1);

/** Chrono knows the spellings of dates and which of them exist; the year, unless written, is ours to choose. */
function chronoDate(words: string, parser = strict): Slots | null {
  const start = parser.parse(words, IN_A_LEAP_YEAR)[0]?.start;
  const [day, month, year] = [start?.get('day'), start?.get('month'), start?.isCertain('year') && start.get('year')];
  return day && month && start?.isCertain('day') ? { date: { day, month, ...(year && { year }) } } : null;
}

function namedDate(
  day: string,
  month: string,
  year: string | undefined,
  { before, after, written }: Surroundings,
): Slots | null {
  const isVerb =
    month === 'may' &&
    !year &&
    !/May|MAY| of |\d(?:st|nd|rd|th)/.test(written) &&
    (!LEADS_A_DATE.test(before) ||
      (!/\d/.test(written) && before === '') ||
      /^ (?:be|not|have|need|also)\b/.test(after));
  if (isVerb || numberIn(day) > 31 || numberIn(day) < 1) return null;
  return chronoDate(`${month} ${numberIn(day)}${year ? `, ${yearIn(year)}` : ''}`);
}

function numericDate(
  [, first = '', mark, second = '', year]: (string | undefined)[],
  around: Surroundings,
): Slots | null {
  const [a, b] = [Number(first), Number(second)];
  if (
    NAMES_A_NUMBER.test(around.before) ||
    /\b(?:got|gave it) $/.test(around.before) ||
    Math.min(a, b) < 1 ||
    Math.min(a, b) > 12 ||
    Math.max(a, b) > 31
  )
    return null;
  const led = LEADS_A_DATE.test(around.before);
  if (year?.length === 2 && mark === '.' && !led) return null;
  if (!year && mark === '-' && !/\bon $/.test(around.before)) return null;
  if (
    !year &&
    mark === '.' &&
    !(
      /(?:\bon|day) $/.test(around.before) &&
      (Number(second) % 5 > 0 || second.length === 1 || /on $/.test(around.before)) &&
      new RegExp(`^${NO_NOUN_FOLLOWS}`).test(around.after)
    )
  )
    return null;
  if (
    !year &&
    (A_FRACTION.test(around.after) || (a === 24 && b === 7) || (!led && a < b && b <= 4 && first.length === 1))
  )
    return null;
  const inDoubt = a <= 12 && b <= 12 && a !== b;
  const dayFirst = inDoubt ? (around.dayFirst ?? /^(?:Europe|Africa|Australia|Asia)/.test(around.writerZone)) : a > 12;
  const date = chronoDate(`${a}/${b}/${year ?? 2024}`, dayFirst ? GB : strict)?.date;
  if (!date) return null;
  return { date: { ...date, year: year ? date.year : undefined, ambiguous: inDoubt && around.dayFirst === undefined } };
}

function wholeMonth(month: number, year: number | undefined, which: string | undefined, today: number): Slots {
  const now = dateOf(today);
  const passed = which === 'next' ? month <= now.month : month < now.month;
  const years = which === 'last' ? -Number(month >= now.month) : which === 'this' ? 0 : Number(passed);
  return { period: { ...monthsOf(year ?? now.year + years, month), unit: 'month', month, year } };
}

/** Whether a month's name with no day or year is the month, rather than a person or a verb. */
function isAMonth(month: string, which: string | undefined, { before, after, written }: Surroundings): boolean {
  const capital = /[A-Z]/.test(written.slice(which?.length ?? 0));
  if (month === 'may' && !SURELY_LEADS_A_MONTH.test(before) && (!capital || which === 'this')) return false;
  if (which || RUNS_TO_A_MONTH.test(after) || (month.length > 5 && month !== 'august')) return true;
  if (ANOTHER_MONTH.test(before + after)) return LEADS_A_MONTH.test(before) || /[-–] ?$/.test(before);
  const isName =
    /^(?:jan|mar)$/.test(month) || (month === 'march' && !capital && /\bto $/.test(before))
      ? /\b(?:for|from|to|and|or|by) $/.test(before)
      : /^(?:may|april|june|august)$/.test(month) && /\b(?:to|and|or) $/.test(before);
  return !isName && LEADS_A_MONTH.test(before);
}

/** Dates of the calendar: "14 March", "3/14/27", "the 19th", "in April". */
export const DATE_RULES: Rule[] = [
  rule(
    String.raw`(?<=\b${WEEKDAY}[.,]? )(?:the(?= \d\d?${NO_NOUN_FOLLOWS}) |(?=\d\d? (?:at|from|between) \d))([12]?\d|3[01])`,
    ([, day]) => (Number(day) ? { date: { day: Number(day) } } : null),
  ),
  rule(
    String.raw`(${YEAR})([-/.])(\d{1,2})\2(\d{1,2})(?:t(\d\d):(\d\d)(?::\d\d(?:\.\d{1,6})?)?(z|[+-]\d\d:[0-5]\d)?)?(?![-/.]\d)`,
    ([, year, , month, day, hour, minute, offset]) => {
      const date = chronoDate(`${month}/${day}/${year}`);
      if (!date || Number(month) > 12 || !hour || Number(hour) > 23) return Number(month) > 12 ? null : date;
      const zone = offset === 'z' ? 'UTC' : Number(offset?.slice(1, 3)) <= 14 && offset;
      return { ...date, clock: { hour: Number(hour), minute: Number(minute), settled: true }, ...(zone && { zone }) };
    },
  ),
  rule(String.raw`(\d{1,2})([-/.])(\d{1,2})(?:\2(${YEAR}|\d\d))?(?!\2\d|[.:]\d| ?[ap]\.?m\b)`, numericDate),
  rule(String.raw`(\d{1,2})( [-/.] |[ \\])(\d{1,2})\2(${YEAR})`, numericDate),
  rule(String.raw`(?<=\b(?:on|by|from|to|until|dated?) )(${YEAR})(0\d|1[0-2])([0-3]\d)`, ([, year, month, day]) =>
    chronoDate(`${month}/${day}/${year}`),
  ),
  rule(String.raw`(${MONTH})([-/])(\d{1,2})\2(\d\d)`, ([, month = '', , day = '', year], around) =>
    namedDate(day, month, year, around),
  ),
  // The end of "April 4 to 9, 2028".
  rule(
    String.raw`(?<=\b${MONTH} \d\w{0,3}(?: ?[-–] ?| (?:to|and|through|until) ))(\d{1,2})(?:st|nd|rd|th)?,? (${YEAR})`,
    ([, day, year]) => (Number(day) ? { date: { day: Number(day), year: Number(year) } } : null),
  ),
  rule(
    String.raw`(?:the )?(${DAY_NUMBER})(?: day)?(?: of |[-/. ]|\. )?(${MONTH})(?:[-/]?(\d\d)(?![\d:])|${AND_YEAR})`,
    ([, day = '', month = '', short, year], around) =>
      // In "at 3 March 12th" the 3 is an hour.
      !year && new RegExp(`^ ${DIGIT_ORDINAL}`).test(around.after)
        ? null
        : namedDate(day, month, short ?? year, around),
  ),
  rule(
    `(${MONTH})(?:[-/. ]|[.,] | the )?(${DAY_NUMBER})${NOT_AN_HOUR}${AND_YEAR}`,
    ([, month = '', day = '', year], around) => namedDate(day, month, year, around),
  ),
  rule(`(${YEAR})(?:,? |[-/.])(${MONTH})[-/. ](?:the )?(${DAY_NUMBER})`, ([, year, month = '', day = ''], around) =>
    namedDate(day, month, year, around),
  ),
  rule(`(?:the )?(${ORDINAL}) day(?= of (?:the |this |next |last )?(?:\\w+ )?month)`, ([, day = '']) => ({
    date: { day: numberIn(day) },
  })),
  rule(
    `(the )?(${ORDINAL})(?:${NO_NOUN_FOLLOWS}|(?= of (?:the |this |next |last )?(?:\\w+ )?month| \\d| ${NUMBER} ?[ap]m))`,
    ([, the, day = ''], { before, after }) => {
      const afterWeekday = new RegExp(`\\b${WEEKDAY}[.,]? $`).test(before);
      const led =
        /\b(?:on|by|until|till|before|after|between|from|through|thru|and|or|to|for) $|[-–] ?$/.test(before) ||
        /^ ?(?:[-–]|to) ?\d/.test(after);
      // "The second works" picks an offer, and "came 2nd" is a rank.
      const isDay = new RegExp(WORD_ORDINAL).test(day)
        ? afterWeekday || (numberIn(day) > 3 ? led || (the && numberIn(day) > 10) : the && /\b(?:on|by) $/.test(before))
        : the || afterWeekday || led;
      return isDay && numberIn(day) >= 1 && numberIn(day) <= 31 ? { date: { day: numberIn(day) } } : null;
    },
  ),
  rule(String.raw`(?<=\bon )the ([12]?\d|3[01])${NO_NOUN_FOLLOWS}`, ([, day]) =>
    Number(day) ? { date: { day: Number(day) } } : null,
  ),
  rule(
    `(?:(this|next|last) )?(${MONTH})${AND_YEAR}(?:,? (?:of )?(this|next|last) year)?`,
    ([, which, month = '', written, whichYear], around) => {
      const year = whichYear ? dateOf(around.today).year + stepOf(whichYear) : written ? yearIn(written) : undefined;
      return year || isAMonth(month, which, around) ? wholeMonth(monthIn(month), year, which, around.today) : null;
    },
  ),
  rule(
    `(?:(${YEAR})|(this|next|last) year)[,/-]? ?(?:in )?(${MONTH})(?! ?\\d)(?<!\\d may|year may)`,
    ([, year, which, month = ''], { today }) =>
      wholeMonth(monthIn(month), Number(year ?? dateOf(today).year + stepOf(which)), undefined, today),
  ),
  rule(
    String.raw`(?:(0?[1-9]|1[0-2])[-/](${YEAR})|(${YEAR})[-/](0?[1-9]|1[0-2]))(?![-/.]\d)`,
    ([, month, year, yearFirst, monthLast], { before, today }) =>
      NAMES_A_NUMBER.test(before)
        ? null
        : wholeMonth(Number(month ?? monthLast), Number(year ?? yearFirst), undefined, today),
  ),
];

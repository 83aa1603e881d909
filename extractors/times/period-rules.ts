import { type Day, dateOf, dayOf, mondayOf, monthsOf, weekdayOf, weekOf } from './calendar.ts';
import { type Period, type Rule, rule, type Slots } from './piece.ts';
import {
  ANY_YEAR,
  DIGIT_ORDINAL,
  NO_NOUN_FOLLOWS,
  NTH,
  nthIn,
  numberIn,
  ORDINAL,
  stepOf,
  WHICH,
  YEAR,
  yearIn,
} from './words.ts';

const UNIT = '(work(?:ing)? ?week|business week|week-?end|week|fortnight|month|quarter|year)';
const OF_YEAR = String.raw`(?:,? (?:of |in )?(?:(${ANY_YEAR}|'\d\d)|(this|next|last|the) year))`;
/** Without one of these before it, "Q3" or "the summer" mostly names a document or a party. */
const LEADS_A_PERIOD =
  /\b(?:in|by|for|from|to|between|and|until|till|during|over|before|after|since|(?:end|start|beginning|middle|rest|half|weeks?|days?|months?) of|early|mid|late)[ -]$/;
const ENDS_THE_PHRASE = new RegExp(`^${NO_NOUN_FOLLOWS}`);
/** The month in which each begins, north of the equator. */
const SEASONS: Record<string, number> = { spring: 3, summer: 6, autumn: 9, fall: 9, winter: 12 };
const SOUTHERN = /^(?:Australia|Pacific\/Auckland|Africa\/Johannesburg|America\/(?:Sao_Paulo|Santiago|Argentina))/;

const months = (year: number, first: number, count: number): Period => ({
  ...monthsOf(year, first, count),
  unit: count === 1 ? 'month' : 'other',
});

/** The week, month or the like that lies `steps` from the one that holds `today`. */
function periodAt(unit: string, steps: number, today: Day): Period {
  const { year, month } = dateOf(today);
  const monday = mondayOf(today) + 7 * steps;
  if (unit === 'month') return months(year, month + steps, 1);
  if (unit === 'quarter') return months(year, month - ((month - 1) % 3) + 3 * steps, 3);
  if (unit === 'year') return months(year + steps, 1, 12);
  if (unit.endsWith('end')) return { from: monday + 5, to: monday + 7, unit: 'other' };
  return { from: monday, to: monday + (unit === 'week' ? 7 : unit === 'fortnight' ? 14 : 5), unit: 'week' };
}

/** On a weekend, the end of "the week" is that of the week to come. */
const endOf = (unit: string, today: Day): Slots => ({
  edge: 'end',
  period: periodAt(unit, Number(unit.endsWith('week') && weekdayOf(today) > 5), today),
});

const yearOf = (written: string | undefined, which: string | undefined, today: Day): number =>
  written ? yearIn(written) : dateOf(today).year + stepOf(which);

/** The nth month, quarter or half of a year. */
function partOfYear(unit: string, nth: number, year: number): Slots | null {
  const size = { m: 1, q: 3 }[unit.charAt(0)] ?? 6;
  return nth * size > 12 ? null : { period: months(year, (nth - 1) * size + 1, size) };
}

const numberedWeek = (nth: number, year: number): Slots => ({
  period: { ...weekOf(dayOf(year, 1, 4) + 7 * (nth - 1)), unit: 'week' },
});

const EDGES: [string, Slots['edge']][] = [
  ['(?:the )?(?:start|beginning) of|early(?: in)?|earlier(?: in)?', 'start'],
  ['(?:the )?middle of|mid', 'middle'],
  ['(?:the )?(?:latter part|back end) of|late(?: in)?|(?:towards?|near) the end of', 'late'],
  ['(?:the )?(?:end|last day) of', 'end'],
  ['(?:the )?(?:first|1st) half of', 'first half'],
  ['(?:the )?(?:second|2nd|latter) half of|later(?: in| on)?', 'second half'],
  ['(?:the )?(?:rest|remainder|remaining) of', 'rest'],
  ['(?:the )?week-?end of', 'weekend'],
];

/** Stretches of days: "next week", "the end of the month", "Q3", "this summer". */
export const PERIOD_RULES: Rule[] = [
  rule('the (?:following week|week after(?=[.,!?]|$| (?:is|works|would|instead)))', (_, { today }) => ({
    period: periodAt('week', 1, today),
    follows: true,
  })),
  rule(`${WHICH} (?:calendar )?${UNIT}`, ([, which, , unit = ''], { today }) => ({
    period: periodAt(unit, stepOf(which), today),
  })),
  rule(`(?:the )?${UNIT} (?:(after next)|before last)`, ([, unit = '', after], { today }) => ({
    period: periodAt(unit, after ? 2 : -2, today),
  })),
  rule(
    String.raw`(?<=\b(?:of|in|during|over|within) )the (week|month|quarter|year)(?! (?:of|after|before|start\w*|comm\w*|begin\w*)\b)`,
    ([, unit = ''], { today, before }) =>
      unit === 'year' &&
      !/\b(?:(?:half|days?|weeks?|months?|rest|remainder|start|beginning|middle) of|(?:later|early|earlier|late) in) $/.test(
        before,
      )
        ? null
        : { period: periodAt(unit, 0, today) },
  ),
  rule('(?:the )?week-?end', (_, { today, before }) =>
    /\b(?:good|great|nice|lovely|your|a|enjoy|long|wonderful) $/.test(before)
      ? null
      : { period: periodAt('weekend', 0, today) },
  ),
  rule(
    `(?:the )?(?:end|close) of (?:the )?${UNIT}|(week|month|quarter|year)(?:'s)?[ -]end|eo([wmqy])`,
    ([, unit, first, letter], { today }) =>
      endOf(unit ?? first ?? { w: 'week', m: 'month', q: 'quarter' }[letter ?? ''] ?? 'year', today),
  ),
  rule('(week|month|quarter|year)[ -]to[ -]date', ([, unit = ''], { today }) => ({
    period: { from: periodAt(unit, 0, today).from, to: today + 1, unit: 'other' },
  })),
  rule('(?:the )?week (?:of|commencing|starting|beginning|ending)(?: on| from)?|w/c|wc(?= \\d)', (_, { before }) =>
    /\b(?:a|one|1) $/.test(before) ? null : { week: 0 },
  ),
  rule(`(?:the )?${NTH} week(-?end)? (?:of|in)`, ([, nth = '', weekend]) => ({
    week: nthIn(nth),
    ...(weekend && { edge: 'weekend' }),
  })),
  rule(`the (${DIGIT_ORDINAL}) week(?<!1st week|2nd week|3rd week)${NO_NOUN_FOLLOWS}`, ([, nth = ''], { today }) =>
    numberedWeek(numberIn(nth), dateOf(today).year),
  ),
  rule(
    `(?:the )?(?:week(?: no\\.?| number)?|cw|wk) ?#?([1-4]?\\d|5[0-3])(?![-/.:]\\d| ?(?:[ap]m|to|or)\\b)${OF_YEAR}?`,
    ([, week, year, which], { today }) => numberedWeek(Number(week), yearOf(year, which, today)),
  ),
  rule(
    `(?:the )?(${ORDINAL}|last(?= \\w+ of)) (month|quarter)${OF_YEAR}?`,
    ([, nth = '', unit = '', year, which], { today, before, after }) =>
      year || which || (unit === 'quarter' && LEADS_A_PERIOD.test(before) && ENDS_THE_PHRASE.test(after))
        ? partOfYear(unit, nth === 'last' ? (unit === 'month' ? 12 : 4) : numberIn(nth), yearOf(year, which, today))
        : null,
  ),
  rule(`(?:(${YEAR})[ -]?)?([qh])([1-4])${OF_YEAR}?`, ([, first, unit = '', nth, last, which], around) =>
    first || last || which || (LEADS_A_PERIOD.test(around.before) && ENDS_THE_PHRASE.test(around.after))
      ? partOfYear(unit, Number(nth), yearOf(first ?? last, which, around.today))
      : null,
  ),
  rule(String.raw`([1-4])q ?(${YEAR}|'?\d\d)`, ([, nth, year = '']) => partOfYear('q', Number(nth), yearIn(year))),
  rule(
    `(?:(this|next|last) |the )?(${Object.keys(SEASONS).join('|')})${OF_YEAR}?`,
    ([, which, name = '', year, whichYear], { today, before, after, writerZone }) => {
      if (!(which || year || whichYear || LEADS_A_PERIOD.test(before)) || !ENDS_THE_PHRASE.test(after)) return null;
      if (!which && !year && /^(?:fall|spring)$/.test(name) && !/\b(?:in|during|until) $/.test(before)) return null;
      const first = (((SEASONS[name] ?? 0) + (SOUTHERN.test(writerZone) ? 5 : -1)) % 12) + 1;
      const inYear = (step: number): Period => months(yearOf(year, whichYear, today) + step, first, 3);
      const around = year || whichYear ? [inYear(0)] : [-2, -1, 0, 1].map(inYear);
      const ahead = around.find(({ from, to }) => (which === 'next' ? from : to) > today);
      return { period: (which === 'last' ? around.findLast(({ to }) => to <= today) : ahead) ?? inYear(0) };
    },
  ),
  rule(
    String.raw`(?:(?<=\b(?:in|during|until|since|of|for|from|between) |\b${YEAR} ?(?:-|–|to|and|through) ?)|(?:the )?(?:calendar )?year |(?=${YEAR} ?[-–] ?${YEAR}))(${ANY_YEAR})${NO_NOUN_FOLLOWS}(?![-/](?!${YEAR}(?![-/]))\d)`,
    ([, year = '']) => ({ period: { ...months(yearIn(year), 1, 12), year: yearIn(year) } }),
  ),
  rule(String.raw`the ((?:19|20)\d0)'?s`, ([, year]) => ({ period: months(Number(year), 1, 120) })),
  ...EDGES.map(([words, edge]) => rule(words, () => ({ edge }))),
];

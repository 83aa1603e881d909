import { type Day, dateOf, dayOf, mondayOf, monthsOf, weekdayOf, weekOf } from './calendar.ts';
import { type Period, type Rule, rule, type Slots } from './piece.ts';
import { numberIn, ORDINAL, oneOf, WEEKDAY, weekdayIn, YEAR } from './words.ts';

const TOMORROW = oneOf('tomm?orr?ow', 'tmrw?', 'tmw');
const NEXT = oneOf('next|following|coming|upcoming');
const LAST = oneOf('last|previous|past|prior');
const WHICH = `(?:(?:the |this )?(${NEXT}|${LAST})|(this|the current|current|that same|the same))`;
const UNIT = '(work(?:ing)? ?week|business week|week-?end|week|fortnight|month|quarter|year)';
const NTH = '(first|second|third|fourth|fifth|last|1st|2nd|3rd|[45]th)';
const IS_ALSO_A_WORD = /^(?:sat|sun|wed|mon)$/;

const step = (which = ''): number => (new RegExp(NEXT).test(which) ? 1 : new RegExp(LAST).test(which) ? -1 : 0);
const nthIn = (word: string): number => (word === 'last' ? -1 : numberIn(word));

/** The week, month or the like that lies `steps` from the one that holds `today`. */
function periodAt(unit: string, steps: number, today: Day): Period {
  const { year, month } = dateOf(today);
  const monday = mondayOf(today) + 7 * steps;
  if (unit === 'month') return { ...monthsOf(year, month + steps), unit };
  if (unit === 'quarter') return { ...monthsOf(year, month - ((month - 1) % 3) + 3 * steps, 3), unit: 'other' };
  if (unit === 'year') return { ...monthsOf(year + steps, 1, 12), unit: 'other' };
  if (unit.endsWith('end')) return { from: monday + 5, to: monday + 7, unit: 'other' };
  return { from: monday, to: monday + (unit === 'week' ? 7 : unit === 'fortnight' ? 14 : 5), unit: 'week' };
}

/** On a weekend, the end of "the week" is that of the week to come. */
const endOf = (unit: string, today: Day): Slots => ({
  edge: 'end',
  period: periodAt(unit, Number(unit.endsWith('week') && weekdayOf(today) > 5), today),
});

const EDGES: [string, Slots['edge']][] = [
  ['(?:the )?(?:start|beginning|first half) of|early(?: in)?|earlier', 'start'],
  ['(?:the )?middle of|mid', 'middle'],
  ['(?:the )?(?:second half|latter part|back end) of|late(?: in)?|(?:towards?|near) the end of', 'late'],
  ['(?:the )?(?:end|last day) of', 'end'],
  ['(?:the )?(?:rest|remainder|remaining) of|later(?: in| on)?', 'rest'],
];

/** Days and stretches of days named from where the writer stands: "tomorrow", "next Friday", "the end of the month". */
export const DAY_RULES: Rule[] = [
  rule('today', (_, { today }) => ({ day: today })),
  rule(`((?:the )?day after )?${TOMORROW}`, ([, after], { today }) => ({ day: today + (after ? 2 : 1) })),
  rule('((?:the )?day before )?yesterday', ([, before], { today }) => ({ day: today - (before ? 2 : 1) })),
  rule('(?:the )?(?:next|following) day', (_, { today }) => ({ day: today + 1 })),
  rule(
    `(?:${WHICH} )?(${WEEKDAY})( week(?! of| after| comm))?`,
    ([, which, current, name = '', weekOn], { before, after, written }) => {
      const dated =
        /^[.,]? ?(?:\d|the \d|at \d|morning|afternoon|evening|night|[-/–]|(?:or|and|to) (?:mon|tue|wed|thu|fri|sat|sun))/.test(
          after,
        );
      const led = which || current || /\b(?:on|by|until|till|next|or|for)[ ]$|[-/–] ?$/.test(before);
      const capital = /[A-Z][a-z]+$/.test(written);
      if (
        IS_ALSO_A_WORD.test(name) &&
        !(capital
          ? dated || led || name === 'wed' || name === 'mon'
          : (dated && !/\b(?:i|we|he|she|they|the) $/.test(before)) || /\b(?:on|by|next) $/.test(before))
      )
        return null;
      const meaning = which ? (/coming/.test(which) ? 'coming' : step(which) > 0 ? 'next' : 'last') : current && 'this';
      return { weekday: weekdayIn(name), which: weekOn ? 'week on' : meaning };
    },
  ),
  rule(`(?:the )?${NTH} (${WEEKDAY})(?=(?: \\w+)? (?:of|in) )`, ([, nth = '', name = ''], { after }) =>
    /^ (?:morning|afternoon|evening|night)? ?(?:of|in) (?!the (?:morning|afternoon|evening))/.test(after)
      ? { weekday: weekdayIn(name), which: nth }
      : null,
  ),
  rule(`(?:every|each) (${WEEKDAY})|(${WEEKDAY})(?<=day)s`, ([, one, many]) => ({
    weekdays: [weekdayIn(one ?? many ?? '')],
  })),
  rule('(?:on |every |any )weekday|weekdays|(weekends)', ([, weekends]) => ({
    weekdays: weekends ? [6, 7] : [1, 2, 3, 4, 5],
  })),
  rule(`${WHICH} ${UNIT}`, ([, which, , unit = ''], { today }) => ({ period: periodAt(unit, step(which), today) })),
  rule(`(?:the )?${UNIT} (?:(after next)|before last)`, ([, unit = '', after], { today }) => ({
    period: periodAt(unit, after ? 2 : -2, today),
  })),
  rule(
    '(?<=\\b(?:of|in|during|over|within) )the (week|month|quarter)(?! of| after| before| start| comm| begin)',
    ([, unit = ''], { today }) => ({ period: periodAt(unit, 0, today) }),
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
  rule('mid-?week', () => ({ weekdays: [2, 3, 4] })),
  rule('(?:the )?week (?:of|commencing|starting|beginning|ending)(?: on| from)?|w/c|wc(?= \\d)', (_, { before }) =>
    /\b(?:a|one|1) $/.test(before) ? null : { week: 0 },
  ),
  rule(`(?:the )?${NTH} week (?:of|in)`, ([, nth = '']) => ({ week: nthIn(nth) })),
  rule(
    `(?:the )?(?:week|cw) ?#?([1-4]?\\d|5[0-3])(?![-/.:]\\d| ?(?:[ap]m|to|or)\\b)(?:(?: of|,)? (${YEAR}))?`,
    ([, week, year], { today }) => ({
      period: { ...weekOf(dayOf(Number(year ?? dateOf(today).year), 1, 4) + 7 * (Number(week) - 1)), unit: 'week' },
    }),
  ),
  rule(
    `(?:the )?(${ORDINAL}) (month|quarter) of (?:(${YEAR})|(?:${WHICH}|the) year)`,
    ([, nth = '', unit, year, which], { today }) => {
      const size = unit === 'month' ? 1 : 3;
      const days = monthsOf(Number(year ?? dateOf(today).year + step(which)), (numberIn(nth) - 1) * size + 1, size);
      return { period: { ...days, unit: size === 1 ? 'month' : 'other' } };
    },
  ),
  // Alone, "Q3" mostly names a document.
  rule(`q([1-4])(?: (?:of )?(${YEAR}))?`, ([, quarter, year], { today, before }) =>
    year || /\b(?:in|by|until|during|end of|start of|early|late) $/.test(before)
      ? { period: { ...monthsOf(Number(year ?? dateOf(today).year), Number(quarter) * 3 - 2, 3), unit: 'other' } }
      : null,
  ),
  ...EDGES.map(([words, edge]) => rule(words, () => ({ edge }))),
];

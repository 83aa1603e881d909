import { addMonths } from './calendar.ts';
import { type Rule, rule } from './piece.ts';
import { NTH, oneOf, stepOf, WEEKDAY, WHICH, weekdayIn } from './words.ts';

const TOMORROW = oneOf('to-?mm?orr?ow', 'tmrw?', 'tmw', '2morr?ow?');
const IS_ALSO_A_WORD = /^(?:sat|sun|wed|mon)$/;

/** Days named from where the writer stands: "tomorrow", "next Friday", "Mondays". */
export const DAY_RULES: Rule[] = [
  rule('today', (_, { today }) => ({ day: today })),
  rule(`((?:the )?day after )?${TOMORROW}`, ([, after], { today }) => ({ day: today + (after ? 2 : 1) })),
  rule('((?:the )?day before )?yesterday', ([, before], { today }) => ({ day: today - (before ? 2 : 1) })),
  rule(`(?:(today)|${TOMORROW}) week`, ([, same], { today }) => ({ day: today + (same ? 7 : 8) })),
  rule(
    '(?:the )?(?:(next|following)|previous) day|the day (?:(after)|before)(?=[.,!?]|$)',
    ([, next, after], { today }) => ({
      day: today + (next || after ? 1 : -1),
      follows: true,
    }),
  ),
  rule('(?:the rest of|(?:earlier|later) in) the day', (_, { today }) => ({ day: today })),
  rule(
    '(?:this (?:day|time)|today|(?:the )?same day),? (next|last) (week|month|year)',
    ([, which, unit], { today }) => ({
      day: unit === 'week' ? today + 7 * stepOf(which) : addMonths(today, stepOf(which) * (unit === 'year' ? 12 : 1)),
    }),
  ),
  rule(`(?:the )?(${WEEKDAY}) after next(?! (?:week|month|${WEEKDAY}))`, ([, name = '']) => ({
    weekday: weekdayIn(name),
    which: 'week on',
  })),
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
      const meaning = which
        ? /coming/.test(which)
          ? 'coming'
          : stepOf(which) > 0
            ? 'next'
            : 'last'
        : current && 'this';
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
  rule('mid-?week', () => ({ weekdays: [2, 3, 4] })),
];

import { type Day, dateOf, dayOf, monthsOf, nthWeekday, onOrAfter, weekdayOf } from './calendar.ts';
import { type Rule, rule } from './piece.ts';
import { YEAR } from './words.ts';

type Holiday = (year: number) => Day;

const fixed =
  (month: number, day: number): Holiday =>
  (year) =>
    dayOf(year, month, day);
const floating =
  (month: number, weekday: number, nth: number, shift = 0): Holiday =>
  (year) =>
    nthWeekday(monthsOf(year, month), weekday, nth) + shift;

/** Western Easter: the Sunday after the church's spring full moon. */
function easter(year: number): Day {
  const [cycle, century] = [year % 19, Math.floor(year / 100)];
  const age = (19 * cycle + 15 + century - Math.floor(century / 4) - Math.floor((8 * century + 13) / 25)) % 30;
  const fullMoon = dayOf(year, 3, 21) + age - Number(age === 29 || (age === 28 && cycle > 10));
  return onOrAfter(fullMoon + 1, 7);
}

/** Where countries differ, the day is that of the United States. */
const HOLIDAYS: Record<string, Holiday> = {
  "new year'?s? eve": fixed(12, 31),
  "new year'?s? day|(?<=(?:before|after|by|until) )new year'?s?": fixed(1, 1),
  '(?:martin luther king|mlk)(?: jr\\.?)? day': floating(1, 1, 3),
  "valentine'?s? day": fixed(2, 14),
  "president'?s?'? day": floating(2, 1, 3),
  "(?:st\\.?|saint) patrick'?s? day": fixed(3, 17),
  'good friday': (year) => easter(year) - 2,
  'easter monday': (year) => easter(year) + 1,
  'easter(?: sunday| day)?': easter,
  'earth day': fixed(4, 22),
  "may day|(?:international )?workers'? day": fixed(5, 1),
  "mother'?s day": floating(5, 7, 2),
  'memorial day': floating(5, 1, -1),
  "father'?s day": floating(6, 7, 3),
  juneteenth: fixed(6, 19),
  'independence day': fixed(7, 4),
  'labou?r day': floating(9, 1, 1),
  'columbus day': floating(10, 1, 2),
  halloween: fixed(10, 31),
  "veteran'?s'? day": fixed(11, 11),
  'thanksgiving(?: day)?': floating(11, 4, 4),
  'black friday': floating(11, 4, 4, 1),
  'cyber monday': floating(11, 4, 4, 4),
  '(?:christmas|xmas) eve': fixed(12, 24),
  '(?:christmas|xmas)(?: day)?': fixed(12, 25),
  'boxing day': fixed(12, 26),
};
const NAMES = Object.keys(HOLIDAYS).map((name) => `(${name})`);

export const HOLIDAY_RULE: Rule = rule(
  `(?:${NAMES.join('|')})( weekend)?(?:,? (?:of )?(${YEAR}))?`,
  ([, ...groups], { today, before }) => {
    const holiday = Object.values(HOLIDAYS)[groups.findIndex(Boolean)];
    if (!holiday || /\b(?:happy|merry|have a) $/.test(before)) return null;
    const [weekend, year] = groups.slice(NAMES.length);
    const thisYear = dateOf(today).year;
    const day = holiday(Number(year ?? thisYear + Number(holiday(thisYear) < today) - Number(/\blast $/.test(before))));
    if (!weekend) return { day };
    const saturday = onOrAfter(day - (weekdayOf(day) === 1 || weekdayOf(day) === 7 ? 2 : 0), 6);
    return { period: { from: Math.min(day, saturday), to: Math.max(day + 1, saturday + 2), unit: 'other' } };
  },
);

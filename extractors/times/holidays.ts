import { DAY } from '../../core/time/instant.ts';
import { type Day, dateOf, dayOf, monthsOf, nthWeekday, onOrAfter, weekendAround } from './calendar.ts';
import { type Rule, rule } from './piece.ts';
import { oneOf, stepOf, YEAR } from './words.ts';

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

const fromEaster =
  (days: number): Holiday =>
  (year) =>
    easter(year) + days;

/** A day of another calendar. Where the moon must be sighted, the feast may fall a day from it. */
function inCalendar(calendar: string, monthAndDay: string): Holiday {
  const found = new Map<number, Day>();
  return (year) => {
    if (!found.has(year)) {
      const format = new Intl.DateTimeFormat('en-US', { calendar, month: 'numeric', day: 'numeric', timeZone: 'UTC' });
      const days = Array.from({ length: 390 }, (_, step) => dayOf(year, 1, 1 + step));
      found.set(year, days.find((day) => format.format(day * DAY) === monthAndDay) ?? dayOf(year, 1, 1));
    }
    return found.get(year) ?? dayOf(year, 1, 1);
  };
}

/** Where countries differ, the day is that of the United States. */
const HOLIDAYS: Record<string, Holiday> = {
  "new year'?s? eve": fixed(12, 31),
  "new year'?s? day|(?<=(?:before|after|by|until|on|at|for) )new year'?s?": fixed(1, 1),
  '(?:chinese|lunar) new year|spring festival': inCalendar('chinese', '1/1'),
  ramadan: inCalendar('islamic-umalqura', '9/1'),
  'eid[ -][aue]l[ -]fitr': inCalendar('islamic-umalqura', '10/1'),
  'eid[ -][aue]l[ -]adha': inCalendar('islamic-umalqura', '12/10'),
  'australia day': fixed(1, 26),
  'groundhog day': fixed(2, 2),
  "(?:international )?women'?s day": fixed(3, 8),
  "april fool'?s?'?(?: day)?": fixed(4, 1),
  "(?:st\\.?|saint) george'?s? day": fixed(4, 23),
  'anzac day': fixed(4, 25),
  'cinco de mayo': fixed(5, 5),
  'canada day': fixed(7, 1),
  'bastille day': fixed(7, 14),
  "all saints'? day": fixed(11, 1),
  '(?:remembrance|armistice) day': fixed(11, 11),
  'shrove tuesday|mardi gras': fromEaster(-47),
  'ash wednesday': fromEaster(-46),
  'palm sunday': fromEaster(-7),
  'maundy thursday': fromEaster(-3),
  'ascension day': fromEaster(39),
  'pentecost|whit sunday': fromEaster(49),
  'whit monday': fromEaster(50),
  '(?:martin luther king|mlk)(?: jr\\.?)? day': floating(1, 1, 3),
  "valentine'?s? day": fixed(2, 14),
  "president'?s?'? day": floating(2, 1, 3),
  "(?:st\\.?|saint) patrick'?s?(?: day)?": fixed(3, 17),
  'good friday': fromEaster(-2),
  'easter monday': fromEaster(1),
  'easter(?: sunday| day)?': easter,
  'earth day': fixed(4, 22),
  "may day|(?:international )?workers'? day": fixed(5, 1),
  "mother'?s'? day": floating(5, 7, 2),
  'memorial day': floating(5, 1, -1),
  "father'?s'? day": floating(6, 7, 3),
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
const NAMES = Object.keys(HOLIDAYS);
export const HOLIDAY_NAME = oneOf(NAMES);

export const HOLIDAY_RULE: Rule = rule(
  `(?:(this|next|last) )?(?:${NAMES.map((name) => `(${name})`).join('|')})( weekend)?(?:,? (?:of |in )?(?:(${YEAR})|(this|next|last) year))?`,
  ([, which, ...groups], { today, before }) => {
    const holiday = Object.values(HOLIDAYS)[groups.findIndex(Boolean)];
    if (!holiday || /\b(?:happy|merry|have a) $/.test(before)) return null;
    const [weekend, year, whichYear] = groups.slice(NAMES.length);
    const thisYear = dateOf(today).year;
    const steps = whichYear ? stepOf(whichYear) : Number(holiday(thisYear) < today) - Number(which === 'last');
    const day = holiday(Number(year ?? thisYear + steps));
    return weekend ? { period: { ...weekendAround(day), unit: 'other' } } : { day };
  },
);

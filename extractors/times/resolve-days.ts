import {
  addMonths,
  addWorkdays,
  type Day,
  type Days,
  dateOf,
  dayOf,
  mondayOf,
  monthsOf,
  nthWeekday,
  onOrAfter,
  weekdayOf,
  weekendAround,
  weekOf,
} from './calendar.ts';
import { dayAfter } from './length-rules.ts';
import { namesDays, type Phrase } from './phrases.ts';
import type { CalendarDate, Period } from './piece.ts';
import { nthIn } from './words.ts';

/** Where the words are read from. */
export interface Standpoint {
  today: Day;
  /** The clause tells of the past. */
  past: boolean;
  /** The clause tells of what is to come. */
  ahead?: boolean;
  /** A weekday that is today's means today, as in "by Friday" written on a Friday. */
  todayCounts: boolean;
  /** The week under discussion: after "next week", "Thursday" is that week's. */
  week?: Days;
}

const RECENT_DAYS = 120;
const oneDay = (day: Day): Days => ({ from: day, to: day + 1 });

/** Every day that the date could be, from the year before `near` to four years after, for the 29th of February. */
function readingsOf({ day, month, year }: CalendarDate, near: Day): Day[] {
  const now = dateOf(near);
  const days = month
    ? (year ? [year] : [-1, 0, 1, 2, 3, 4].map((step) => now.year + step)).map((one) => dayOf(one, month, day))
    : Array.from({ length: 17 }, (_, step) => dayOf(now.year, now.month + step - 2, day));
  return days.filter((one) => dateOf(one).day === day);
}

export function dayOfDate(date: CalendarDate, { today, past, ahead }: Standpoint, weekday?: number): Day | undefined {
  const readings = readingsOf(date, today);
  const next = readings.find((day) => day >= today);
  const recent = readings.findLast((day) => day <= today && day > today - RECENT_DAYS);
  const likely = past
    ? [recent, next]
    : date.month
      ? [next, ahead ? undefined : recent]
      : readings.filter((day) => day >= today);
  return (
    likely.find((day) => day !== undefined && (!weekday || weekdayOf(day) === weekday)) ??
    likely[0] ??
    next ??
    readings.at(-1)
  );
}

function dayOfWeekday(weekday: number, which: string | undefined, { today, past, todayCounts, week }: Standpoint): Day {
  if (which === 'next') return mondayOf(today) + 6 + weekday;
  if (which === 'week on') return onOrAfter(today, weekday) + 7;
  if (which === 'last' || past) return onOrAfter(today - 7, weekday);
  if (!which && week && onOrAfter(week.from, weekday) >= today) return onOrAfter(week.from, weekday);
  return onOrAfter(which === 'this' || (todayCounts && !which) ? today : today + 1, weekday);
}

/** The middle of a month is its 16th, and that of a year 1 July. */
function middleOf({ from, to }: Days): Day {
  const middle = from + Math.min(15, Math.floor((to - from) / 2));
  return to - from > 100 ? addMonths(from, Math.round((to - from) / 61)) : to - from > 31 ? from + 45 : middle;
}

function edgeOf(period: Period, edge: Phrase['edge'], today: Day): Days {
  const { from, to, unit } = period;
  const end = unit === 'week' ? mondayOf(to - 1) + 5 : to;
  const third = Math.max(1, Math.round((end - from) / 3));
  const notOver = from <= today && today < to ? today : from;
  switch (edge) {
    case 'start':
      return { from, to: from + third + Number(unit === 'week') };
    case 'middle':
      return unit === 'week' ? { from: from + 1, to: from + 4 } : { from: from + third, to: end - third };
    case 'late':
      return { from: end - third, to: end };
    case 'end':
      return oneDay(end - 1);
    case 'first half':
      return { from, to: middleOf(period) };
    case 'second half':
      return { from: Math.max(notOver, middleOf(period)), to };
    case 'rest':
      return { from: notOver, to };
    default:
      return { from, to };
  }
}

function portionOf({ from, to }: Days, { length, last }: NonNullable<Phrase['portion']>): Days {
  if (last) return { from: dayAfter(to, length, -1), to: length.working ? addWorkdays(to, -1) + 1 : to };
  return length.working
    ? { from: addWorkdays(from - 1, 1), to: dayAfter(from - 1, length) + 1 }
    : { from, to: dayAfter(from, length) };
}

/** The nth week of a month is the one that holds its nth Thursday. */
const weekWithin = (period: Period, nth: number): Period => ({
  ...weekOf(nth ? nthWeekday(period, 4, nth) : period.from),
  unit: 'week',
});

function namedDays(phrase: Phrase, standpoint: Standpoint): Days | undefined {
  const { date, day, weekday, which, week, edge } = phrase;
  if (phrase.period && week && edge === 'weekend') return oneDay(nthWeekday(phrase.period, 6, week));
  const period = phrase.period && week !== undefined ? weekWithin(phrase.period, week) : phrase.period;
  if (date) {
    const within =
      period && !date.year && (!date.month || period.to - period.from > 300) ? { today: period.from, past: false } : {};
    // "The week of 1 March" is still that week on the 4th.
    const found = dayOfDate(
      date,
      { ...standpoint, ...(week === 0 && { today: standpoint.today - 6 }), ...within },
      weekday,
    );
    if (found === undefined) return undefined;
    return week === 0 ? weekOf(found + Number(weekdayOf(found) === 7)) : oneDay(found);
  }
  if (day !== undefined)
    return week === 0
      ? weekOf(day)
      : oneDay(weekday && Math.abs(day - standpoint.today) > 2 ? mondayOf(day) + weekday - 1 : day);
  if (weekday && period) return oneDay(nthWeekday(period, weekday, nthIn(which ?? '') || 1));
  if (weekday) return (week === 0 ? weekOf : oneDay)(dayOfWeekday(weekday, which, standpoint));
  if (period && phrase.portion) return portionOf(period, phrase.portion);
  return period && edgeOf(period, edge, standpoint.today);
}

function rangeOfDays(first: Phrase, last: Phrase, standpoint: Standpoint): Days | undefined {
  const [near, far] = [first.date, last.date];
  if (near && far && !near.year && (far.month || (near.month && far.day >= near.day))) {
    // The end decides the year, since a range may have begun already.
    const end = dayOfDate({ month: near.month, ...far }, standpoint, last.weekday);
    const start = end === undefined ? undefined : readingsOf(near, end).findLast((day) => day <= end);
    return end === undefined || start === undefined ? undefined : { from: start, to: end + 1 };
  }
  const [month, lastMonth] = [first.period?.month, last.period?.month];
  if (month && lastMonth && last.period && !first.period?.year && !near && !far && !first.edge && !last.edge) {
    const year = dateOf(last.period.from).year - Number(month > lastMonth);
    return { from: monthsOf(year, month).from, to: last.period.to };
  }
  const start = namedDays(
    { ...first, period: first.period ?? ((first.weekday && last.weekday) || (near && far) ? last.period : undefined) },
    { ...standpoint, todayCounts: true },
  );
  const onward = start && !last.which ? { today: start.from, past: false, todayCounts: true } : standpoint;
  const end = namedDays(last, onward);
  return start && end && end.to > start.from ? { from: start.from, to: end.to } : start;
}

/** The days that a phrase names, if it names any. */
export function daysOf(phrase: Phrase, standpoint: Standpoint): Days | undefined {
  const { until, shift } = phrase;
  if (until && namesDays(until))
    return namesDays(phrase) ? rangeOfDays(phrase, until, standpoint) : namedDays(until, standpoint);
  const days = namedDays(phrase, standpoint);
  if (days && phrase.edge === 'weekend') return weekendAround(days.from);
  if (!days || !shift) return days;
  const reached = dayAfter(days.from, shift.length, shift.sign);
  if (shift.weekday) return oneDay(onOrAfter(shift.sign < 0 ? reached - 6 : reached, shift.weekday));
  return phrase.week === 0 ? weekOf(reached) : oneDay(reached);
}

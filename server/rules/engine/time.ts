import { Temporal } from 'temporal-polyfill';
import { addWorkingDays, END_OF_BUSINESS, WEEKDAYS, type Zone } from '../../../core/time/local-time.ts';
import type { TimesPart } from '../language/syntax.ts';
import { isA, type Length, type Time, type Times, type Value } from './values.ts';

/** The user's present. */
export interface Moment {
  now: number;
  zone: Zone;
}

export const MIDNIGHT = 24 * 60;
export const MORNING = 9 * 60;
export const CLOSE_OF_DAY = 17 * 60;
/** Dates are reckoned within about a century. */
const MOST = { minute: 5e7, hour: 1e6, day: 4e4, 'working day': 3e4, week: 6e3, month: 1200 };
const YEARS = { from: Date.UTC(1000, 0), until: Date.UTC(9000, 0) };

const RECURRING: Record<string, Omit<Times, 'kind' | 'name'>> = {
  ...Object.fromEntries(WEEKDAYS.map((name, index) => [name, { weekdays: [index + 1] }])),
  weekday: { weekdays: [1, 2, 3, 4, 5] },
  weekend: { weekdays: [6, 7] },
  morning: { until: 12 * 60 },
  afternoon: { from: 12 * 60, until: CLOSE_OF_DAY },
  evening: { from: CLOSE_OF_DAY },
  'working hours': { weekdays: [1, 2, 3, 4, 5], from: MORNING, until: CLOSE_OF_DAY },
};
const BY_NAME = new Map(
  Object.entries(RECURRING).map(([name, times]): [string, Times] => [
    name.toLowerCase(),
    { kind: 'times', name, ...times },
  ]),
);

export const timesNamed = (name: string): Times | undefined => BY_NAME.get(name.toLowerCase());

// Zone arithmetic is the slow part of a run, and its rules all ask about the same few moments.
const known = new Map<string, Temporal.ZonedDateTime>();

export function local(at: number, zone: Zone): Temporal.ZonedDateTime {
  if (known.size > 1000) known.clear();
  const time =
    known.get(`${at}${zone}`) ?? Temporal.Instant.fromEpochMilliseconds(Math.round(at)).toZonedDateTimeISO(zone);
  known.set(`${at}${zone}`, time);
  return time;
}

export const timeAt = (instant: string): Time => ({ kind: 'time', at: Date.parse(instant) });

export function minutesOfDay(at: number, zone: Zone): number {
  const { hour, minute } = local(at, zone);
  return hour * 60 + minute;
}

export function dayOf(at: number, zone: Zone, days = 0): Time {
  return { kind: 'time', at: local(at, zone).add({ days }).startOfDay().epochMilliseconds, day: true };
}

export function atClock({ at, live }: Time, minutes: number, zone: Zone): Time {
  const day = local(at, zone).add({ days: Math.floor(minutes / MIDNIGHT) });
  return {
    kind: 'time',
    at: day.withPlainTime({ hour: Math.floor(minutes / 60) % 24, minute: minutes % 60 }).epochMilliseconds,
    live,
  };
}

export const dateIn = (date: string, zone: Zone): Time => ({
  kind: 'time',
  at: Temporal.PlainDate.from(date).toZonedDateTime(zone).epochMilliseconds,
  day: true,
});

/** "today", "next week" and their kin. A week stands for its Friday. */
export function dayNamed(word: string, { now, zone }: Moment): Time | undefined {
  const { dayOfWeek, day, daysInMonth } = local(now, zone);
  const toFriday = 5 - dayOfWeek;
  const days = new Map(
    Object.entries({
      yesterday: -1,
      today: 0,
      tomorrow: 1,
      'this week': Math.max(toFriday, 0),
      'next week': toFriday + 7,
      'the end of the month': daysInMonth - day,
    }),
  ).get(word);
  return days === undefined ? undefined : { ...dayOf(now, zone, days), live: true };
}

/** The time that a value stands for: a weekday or a time of day means the next one. */
export function timeOf(value: Value | undefined, { now, zone }: Moment): Time | undefined {
  if (isA('time', value)) return value;
  if (typeof value === 'string') {
    const isDate = /^\d{4}-\d\d-\d\d$/.test(value) && new Date(value).toJSON()?.startsWith(value);
    return isDate
      ? dateIn(value, zone)
      : (dayNamed(value.toLowerCase(), { now, zone }) ?? timeOf(timesNamed(value), { now, zone }));
  }
  if (!isA('clock', value) && !isA('times', value)) return undefined;
  const clock = isA('clock', value) ? value.minutes : (value.from ?? (value.until && MORNING));
  for (let days = clock === undefined ? 1 : 0; ; days += 1) {
    const day = { ...dayOf(now, zone, days), live: true };
    const time = clock === undefined ? day : atClock(day, clock, zone);
    const fits = isA('clock', value) || (value.weekdays?.includes(local(day.at, zone).dayOfWeek) ?? true);
    if (fits && time.at > now) return time;
  }
}

/** A whole day is given its `usual` hour. */
export const instantIn = (time: Time, usual: number, zone: Zone): Time =>
  time.day ? atClock(time, usual, zone) : time;

function workingDaysOn(from: Temporal.ZonedDateTime, count: number): Temporal.ZonedDateTime {
  const weeks = Math.trunc((count - Math.sign(count)) / 5);
  let day = from.add({ weeks });
  if (count >= 0) return addWorkingDays(day, count - weeks * 5);
  for (let left = weeks * 5 - count; left > 0; left -= Number(day.dayOfWeek <= 5)) day = day.subtract({ days: 1 });
  return day;
}

/** Days follow the calendar, and working days end at 17:00. */
export function shifted(time: Time, { amount, unit }: Length, zone: Zone): Time | undefined {
  if (Math.abs(amount) > MOST[unit] || time.at < YEARS.from || time.at > YEARS.until) return undefined;
  if (unit === 'minute' || unit === 'hour')
    return { kind: 'time', at: time.at + Math.round(amount * (unit === 'hour' ? 3.6e6 : 6e4)), live: time.live };
  const from = local(time.at, zone);
  if (unit === 'working day')
    return {
      kind: 'time',
      at: workingDaysOn(from, Math.round(amount)).withPlainTime(END_OF_BUSINESS).epochMilliseconds,
      live: time.live,
    };
  if (!Number.isInteger(amount))
    return shifted(
      time,
      { kind: 'length', amount: amount * { day: 24, week: 168, month: 720 }[unit], unit: 'hour' },
      zone,
    );
  return { ...time, at: from.add({ [`${unit}s`]: amount }).epochMilliseconds };
}

export function isDuring(
  at: number,
  { weekdays, from = 0, until = MIDNIGHT }: Omit<Times, 'kind' | 'name'>,
  zone: Zone,
): boolean {
  const minutes = minutesOfDay(at, zone);
  return (weekdays?.includes(local(at, zone).dayOfWeek) ?? true) && minutes >= from && minutes < until;
}

/** Each weekday's hours that a "schedule" action names. Days and hours narrow each other, unless "or" parts them. */
export function hoursNamed(parts: TimesPart[], never: boolean, working: Times): [number, number][][] {
  const groups: { days: number[]; hours: [number, number][] }[] = [];
  let wasDays: boolean | undefined;
  for (const part of parts) {
    const { weekdays, from, until } =
      part.word === 'working hours' ? working : { ...part, ...timesNamed(part.word ?? '') };
    const isDays = from === undefined && until === undefined;
    if (wasDays === undefined || (part.or && isDays !== wasDays)) groups.push({ days: [], hours: [] });
    wasDays = isDays;
    const [group, last] = [groups.at(-1), groups.at(-1)?.hours.at(-1)];
    group?.days.push(...(weekdays ?? []));
    const both: [number, number] = [
      Math.max(from ?? 0, last?.[0] ?? 0),
      Math.min(until ?? MIDNIGHT, last?.[1] ?? MIDNIGHT),
    ];
    if (isDays) continue;
    if (last && !part.or && !never && both[0] < both[1]) last.splice(0, 2, ...both);
    else group?.hours.push([from ?? 0, until ?? MIDNIGHT]);
  }
  return WEEKDAYS.map((_, index) =>
    groups
      .filter(({ days }) => days.length === 0 || days.includes(index + 1))
      .flatMap(({ hours }): [number, number][] => (hours.length > 0 ? hours : [[0, MIDNIGHT]])),
  );
}

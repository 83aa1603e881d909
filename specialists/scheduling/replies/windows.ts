import type { Temporal } from 'temporal-polyfill';
import type { Window } from '../../../core/task-contents.ts';
import { DAY, type Instant, later } from '../../../core/time/instant.ts';
import { instantOf, inZone } from '../../../core/time/local-time.ts';
import type { TimeMention } from '../../../core/time/mention.ts';
import type { Span } from '../../../core/time/spans.ts';
import { type Clause, fits, namesDay, type Offer } from './clauses.ts';
import { FROM_TODAY } from './words.ts';

// A reply is read apart from its thread, so its times are set here against the ones that were offered.

export function windowOf({ kind, start, end, excluded }: TimeMention): Window[] {
  if (!start || excluded) return [];
  if (kind === 'point') return [{ start, exact: true }];
  return [{ start, end: end ?? later(start, kind === 'day' ? DAY : DAY / 3) }];
}

/** "Wednesday is good, but could we make it 3?" asks for another hour on the day that it picked. */
export function atAnotherHour(picked: Span[], willing: Clause[], offer: Offer): Window | undefined {
  const [day, ...others] = picked;
  const hour = willing
    .flatMap(({ proposes, times }) => (proposes ? times : []))
    .find((one) => one.kind === 'point' && one.timeOfDay && !offer.times.some((time) => fits(one, time)));
  if (!day || others.length > 0 || !hour?.start) return undefined;
  const clock = inZone(hour.start, hour.zone).toPlainTime();
  return { start: instantOf(inZone(day.start, hour.zone).withPlainTime(clock)), exact: true };
}

/** "Could we do 3pm?" means the days under discussion, and not today. */
export function onOfferedDays(windows: Window[], clauses: Clause[], { times }: Offer): Window[] {
  const mentions = clauses.flatMap(({ negative, times }) => (negative ? [] : times));
  const zone = mentions[0]?.zone;
  if (!zone || times.length === 0 || !mentions.every(({ timeOfDay, kind }) => timeOfDay && kind === 'point'))
    return windows;
  return mentions.flatMap(({ start }) => {
    const clock = start && inZone(start, zone).toPlainTime();
    const starts = clock ? times.map((time) => instantOf(inZone(time.start, zone).withPlainTime(clock))) : [];
    return [...new Set(starts)].map((start) => ({ start, exact: true }));
  });
}

/** A bare weekday means the one in the week under discussion, though another comes sooner. */
export function inOfferedWeek(windows: Window[], clauses: Clause[], { times: [first] }: Offer): Window[] {
  const days = clauses.flatMap(({ negative, times }) => (negative ? [] : times.filter(namesDay)));
  const isBare = days.every(({ said }) => said.day === undefined) && !clauses.some(({ text }) => FROM_TODAY.test(text));
  const zone = days[0]?.zone;
  if (!first || !zone || !isBare) return windows;
  const mondayOf = (instant: Instant): Temporal.PlainDate => {
    const date = inZone(instant, zone).toPlainDate();
    return date.subtract({ days: date.dayOfWeek - 1 });
  };
  return windows.map((window) => {
    const days = Math.max(0, mondayOf(window.start).until(mondayOf(first.start)).days);
    const shifted = (instant: Instant): Instant => instantOf(inZone(instant, zone).add({ days }));
    return { ...window, start: shifted(window.start), end: window.end && shifted(window.end) };
  });
}

import type { Window } from '../../core/task-contents.ts';
import { DAY, elapsed, HOUR, type Instant } from '../../core/time/instant.ts';
import { instantOf, inZone, isWorkingDay, type Zone } from '../../core/time/local-time.ts';
import type { TimeMention, TimePattern } from '../../core/time/mention.ts';
import type { Span } from '../../core/time/spans.ts';

/** Past this many days, hours are not spelled out day by day. */
const MAX_DAYS = 31;

export const daysLater = (instant: Instant, days: number, zone: Zone): Instant =>
  instantOf(inZone(instant, zone).add({ days }));

export function dayAround(instant: Instant, zone: Zone): Span {
  const start = instantOf(inZone(instant, zone).startOfDay());
  return { start, end: daysLater(start, 1, zone) };
}

export const isSeveralDays = ({ start, end }: Window): boolean => end !== undefined && elapsed(start, end) > DAY + HOUR;

/** Whether the words narrow things to a time of day, and not just to days. */
export function namesHours({ kind, start, end, zone, said, timeOfDay, pattern }: TimeMention): boolean {
  if (said.hour !== undefined || timeOfDay || pattern?.from || pattern?.until) return true;
  const edge = start ?? end;
  return kind !== 'day' && edge !== undefined && dayAround(edge, zone).start !== edge;
}

function workingDaysOf({ start, end }: Span, zone: Zone): ReturnType<typeof inZone>[] {
  const first = inZone(start, zone).startOfDay();
  const count = Math.min(MAX_DAYS, Math.ceil((elapsed(instantOf(first), end) - HOUR) / DAY));
  const days = Array.from({ length: Math.max(1, count) }, (_, days) => first.add({ days }));
  return days.some(isWorkingDay) ? days.filter(isWorkingDay) : days;
}

/** "Next week" is Monday to Friday. */
export function withoutClosingWeekend(span: Span, zone: Zone): Span {
  const { dayOfWeek } = inZone(span.end, zone);
  const saturday = dayOfWeek === 1 ? daysLater(span.end, -2, zone) : span.end;
  return saturday > span.start ? { start: span.start, end: saturday } : span;
}

/** The given hours on each working day of a stretch. With `exact`, `hours.from` is a start. */
export function onEachDay(days: Span, daysZone: Zone, hours: TimePattern, exact: boolean): Window[] {
  return workingDaysOf(days, daysZone).map((day) => {
    const date = day.toPlainDate();
    const at = (plainTime: string): Instant => instantOf(date.toZonedDateTime({ timeZone: hours.zone, plainTime }));
    const start = at(hours.from ?? '00:00');
    if (exact) return { start, exact };
    const end = at(hours.until ?? '00:00');
    return { start, end: end > start ? end : daysLater(end, 1, hours.zone) };
  });
}

/** The time that the words cover. A range that is open in days runs from now, or on for two weeks. */
export function windowOf(time: TimeMention, now: Instant): Window | undefined {
  const { kind, start, end, zone } = time;
  if (kind === 'point' && start && !time.deadline) return { start, exact: true };
  if (kind === 'range' && start && end) return time.deadline && start > now ? { start: now, end } : { start, end };
  if (kind === 'day' && start) return { start: time.deadline ? now : start, end: daysLater(start, 1, zone) };
  const limit = kind === 'point' ? start : end;
  if (limit) return { start: namesHours(time) && !time.deadline ? dayAround(limit, zone).start : now, end: limit };
  if (start && kind === 'open')
    return { start, end: namesHours(time) ? dayAround(start, zone).end : daysLater(start, 14, zone) };
  return undefined;
}

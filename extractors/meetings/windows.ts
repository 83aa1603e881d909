import type { MeetingContents, Window } from '../../core/task-contents.ts';
import { earliest, HOUR, type Instant, later, latest } from '../../core/time/instant.ts';
import { inZone } from '../../core/time/local-time.ts';
import type { TimePattern } from '../../core/time/mention.ts';
import type { Span } from '../../core/time/spans.ts';
import type { Cast } from './roles.ts';
import { dayAround, isSeveralDays, namesHours, onEachDay, windowOf, withoutClosingWeekend } from './stretches.ts';
import type { Time } from './talks.ts';

interface Offer {
  window: Window;
  time: Time;
}

const endOf = ({ start, end }: Window): Instant => end ?? start;
const narrows = (inner: Window, outer: Window): boolean =>
  outer.end !== undefined &&
  outer.start <= inner.start &&
  inner.start < outer.end &&
  endOf(inner) <= outer.end &&
  (outer.start !== inner.start || outer.end !== inner.end);
const isLimit = (time: Time): boolean =>
  (time.kind === 'open' && !namesHours(time)) || (time.deadline === true && !time.timeOfDay);
const isStart = (time: Time): boolean =>
  time.said.hour !== undefined && time.kind !== 'open' && !time.deadline && !(time.timeOfDay ?? time.pattern)?.until;
const daysOf = ({ window, time }: Offer): Span =>
  isSeveralDays(window) ? { start: window.start, end: endOf(window) } : dayAround(window.start, time.zone);
const withoutBroader = (offers: Offer[]): Offer[] =>
  offers.filter(
    (outer) => outer.time.said.hour !== undefined || !offers.some(({ window }) => narrows(window, outer.window)),
  );

function offersOf(time: Time, now: Instant): Offer[] {
  const window = windowOf(time, now);
  if (!window) return [];
  if (time.pattern && window.end)
    return onEachDay({ start: window.start, end: window.end }, time.zone, time.pattern, isStart(time)).map((one) => ({
      window: one,
      time,
    }));
  return [
    {
      window:
        window.end && isSeveralDays(window)
          ? withoutClosingWeekend({ start: window.start, end: window.end }, time.zone)
          : window,
      time,
    },
  ];
}

/** "After 2 but before 5" is one stretch; "before 10 or after 3" stays two. */
function closedUp(offers: Offer[]): Window[] {
  const open = offers.filter(({ time }) => time.kind === 'open' && namesHours(time));
  return offers.map((offer) => {
    const { window } = offer;
    const other =
      open.includes(offer) &&
      open.find(
        ({ time, window: { start, end = start } }) =>
          !time.start !== !offer.time.start && start < endOf(window) && window.start < end,
      )?.window;
    return other ? { start: latest(window.start, other.start), end: earliest(endOf(window), endOf(other)) } : window;
  });
}

/** Hours without a day fall on the days named just before them, or else on all the days offered. */
function withHours(offers: Offer[], floating: readonly Time[], usualDay: Span | undefined, now: Instant): Offer[] {
  const narrowed = new Set<Offer>();
  const placed = floating.flatMap((time, index): Offer[] => {
    const previous = floating[index - 1]?.span;
    const inSentence = offers.filter(
      ({ time: { span } }) => span.sentence === time.span.sentence && span.from < time.span.from,
    );
    const since = inSentence.filter(
      ({ time: { span } }) => previous?.sentence !== span.sentence || span.from > previous.from,
    );
    const loose = offers.filter((offer) => offer.time.said.hour === undefined);
    const days = [since, inSentence.slice(-1), loose].find((some) => some.length > 0) ?? offers.slice(-1);
    const hours = time.deadline ? { until: time.timeOfDay?.from, zone: time.zone } : time.timeOfDay;
    if (!hours || (days.length === 0 && !usualDay)) return offersOf(time, now);
    for (const offer of days) if (offer.time.said.hour === undefined) narrowed.add(offer);
    const stretches =
      days.length === 0 && usualDay
        ? [{ span: usualDay, zone: time.zone }]
        : days.map((offer) => ({ span: daysOf(offer), zone: offer.time.zone }));
    return stretches
      .flatMap(({ span, zone }) => onEachDay(span, zone, hours, isStart(time)))
      .map((window) => ({ window, time }));
  });
  return withoutBroader([...offers.filter((offer) => !narrowed.has(offer)), ...placed]);
}

function within(windows: Window[], limit: Time, now: Instant): Window[] {
  const span = windowOf(limit, now);
  if (!span || windows.length === 0) return span ? [span] : windows;
  const [from, until] = limit.kind === 'open' && limit.start ? [span.start, undefined] : [undefined, span.end];
  const cut = windows.map((window) => ({
    ...window,
    start: latest(window.start, from ?? window.start),
    ...(window.end && { end: earliest(window.end, until ?? window.end) }),
  }));
  const left = cut.filter(({ start, end }) => end === undefined || start < end);
  // "Tuesday, or any time after Thursday" offers both.
  return left.length > 0 ? left : [...windows, span];
}

/** When the meeting may be. `usualDay` is the day of a meeting that is to move, for "make it 3pm". */
export function windowsOf(offered: readonly Time[], usualDay: Span | undefined, now: Instant): Window[] {
  const firm = offered.filter((time) => time.kind !== 'pattern' && !time.timeOfDay && !isLimit(time));
  const limits = offered.filter(isLimit);
  const floating = offered.filter((time) => time.timeOfDay);
  const days = withoutBroader((firm.length > 0 ? firm : limits.slice(0, 1)).flatMap((time) => offersOf(time, now)));
  const offers = closedUp(withHours(days, floating, usualDay, now));
  const starts = offered.flatMap(({ kind, start, end, pattern }) =>
    kind === 'pattern' && pattern?.weekdays && start && !end ? [{ start, exact: true }] : [],
  );
  const windows = limits.reduce<Window[]>(
    (left, limit) => within(left, limit, now),
    starts.length > 0 ? starts : offers,
  );
  return [...new Map(windows.map((window) => [`${window.start}/${window.end}`, window])).values()].sort((a, b) =>
    a.start.localeCompare(b.start),
  );
}

/** "Tuesdays" and "afternoons only" together mean Tuesday afternoons. */
function combined(patterns: TimePattern[]): TimePattern[] {
  const days = patterns.filter(({ weekdays, from, until }) => weekdays && !from && !until);
  const hours = patterns.filter(({ weekdays }) => !weekdays);
  if (days.length === 0 || days.length + hours.length < patterns.length || hours.length === 0) return patterns;
  return hours.map((pattern) => ({ ...pattern, weekdays: days.flatMap(({ weekdays = [] }) => weekdays) }));
}

/** Whoever rules out the morning does not mean that 7:30 would do. */
const wholeMorning = ({ from, ...rest }: TimePattern, { said }: Time): TimePattern =>
  from === '08:00' && said.hour === undefined ? rest : { ...rest, ...(from && { from }) };

/** The limits that come round, and the times ruled out. */
export function limitsOf(cast: readonly Cast[], now: Instant): Pick<MeetingContents, 'only' | 'never' | 'excluded'> {
  const only = combined(
    cast.flatMap(({ role, time }) =>
      role === 'offered' && time.kind === 'pattern' && time.pattern ? [time.pattern] : [],
    ),
  );
  const never: TimePattern[] = [];
  const excluded: Span[] = [];
  for (const { role, time, line } of cast) {
    if (role === 'arrival' && time.start)
      excluded.push({ start: time.kind === 'day' ? now : dayAround(time.start, time.zone).start, end: time.start });
    if (role !== 'ruled-out') continue;
    const afterADay =
      line.times.some(({ kind, span }) => kind === 'day' && span.from < time.span.from) &&
      line.times.filter(({ kind }) => kind === 'day').length === 1;
    const pattern = time.kind === 'pattern' ? time.pattern : afterADay ? undefined : time.timeOfDay;
    const anHourOn =
      time.kind === 'point' &&
      time.start &&
      inZone(later(time.start, HOUR), time.zone).toPlainTime().toString({ smallestUnit: 'minute' });
    if (pattern) never.push(anHourOn ? { ...pattern, until: anHourOn } : wholeMorning(pattern, time));
    else
      excluded.push(
        ...offersOf(time, now).map(({ window: { start, end } }) => ({ start, end: end ?? later(start, HOUR) })),
      );
  }
  return {
    ...(only.length > 0 && { only }),
    ...(never.length > 0 && { never }),
    ...(excluded.length > 0 && { excluded }),
  };
}

import { DAY, earliest, type Instant, later, latest, MINUTE, toInstant } from '../../../core/time/instant.ts';
import { instantOf, inZone } from '../../../core/time/local-time.ts';
import type { TimePattern } from '../../../core/time/mention.ts';
import { spansOf, wholeDay } from '../../../core/time/patterns.ts';
import { contains, intersect, overlaps, type Span, subtract } from '../../../core/time/spans.ts';

/** Someone who must be there. */
export interface Party {
  email: string;
  name: string;
  zone: string;
  /** Radar can see their calendar. */
  visible: boolean;
  /** When they can be booked. Absent means any time. */
  hours?: TimePattern;
  /** Minutes allowed before and after those hours. */
  stretch?: number;
  /** Local dates on which they are off. */
  holidays: string[];
  busy: Span[];
  tentative: Span[];
  /** The only times that they, or their Radar, said would do. */
  suits?: Span[];
}

/** Radar knows nothing of when they are free. */
export const isUnheard = ({ visible, suits }: Party): boolean => !visible && !suits;

export interface RoomOption {
  email: string;
  name: string;
  busy: Span[];
  /** The mail names this very room. */
  askedFor?: boolean;
}

export interface Problem {
  minutes: number;
  /** The user's zone, whose hours and half hours the starts fall on. */
  zone: string;
  notBefore: Instant;
  /** An `exact` window offers only its own start. */
  windows: (Span & { exact?: boolean })[];
  only: TimePattern[];
  never: TimePattern[];
  excluded: Span[];
  /** How many weeks in a row the time must be free. */
  weeks: number;
  /** The user first. */
  parties: Party[];
  /** The best first. Absent when no room is wanted. */
  rooms?: RoomOption[];
}

export interface Slot extends Span {
  room?: RoomOption;
  /** Those who have something tentative then. */
  tentativeFor: Party[];
}

/** Finer starts are tried only when the coarser give nothing, or only times with something tentative. */
const GRIDS = [30, 15, 5];

export function hoursOf({ hours, stretch = 0 }: Party, range: Span): Span[] {
  if (!hours) return [range];
  const spans = spansOf(hours, range);
  return stretch
    ? spans.map(({ start, end }) => ({ start: later(start, -stretch * MINUTE), end: later(end, stretch * MINUTE) }))
    : spans;
}

export const extentOf = (spans: Span[]): Span => ({
  start: spans.map(({ start }) => start).reduce(earliest),
  end: spans.map(({ end }) => end).reduce(latest),
});

/** When everyone could be there, whatever the windows. */
function commonTime({ parties, only, never, excluded }: Problem, range: Span): Span[] {
  let open =
    only.length > 0
      ? intersect(
          [range],
          only.flatMap((pattern) => spansOf(pattern, range)),
        )
      : [range];
  const taken = [...excluded, ...never.flatMap((pattern) => spansOf(pattern, range))];
  for (const party of parties) {
    open = intersect(open, hoursOf(party, range));
    taken.push(...party.busy, ...party.holidays.map((date) => wholeDay(date, party.zone)));
  }
  return subtract(open, taken);
}

function startsIn({ start, end }: Span, minutes: number, grid: number, zone: string): Instant[] {
  const [step, offset] = [grid * MINUTE, inZone(start, zone).offsetNanoseconds / 1e6];
  const starts: Instant[] = [];
  const first = Math.ceil((Date.parse(start) + offset) / step) * step - offset;
  for (let time = first; time + minutes * MINUTE <= Date.parse(end); time += step) starts.push(toInstant(time));
  return starts;
}

/** The same local time in each week of a series. */
export const weekly = (start: Instant, { minutes, weeks, zone }: Pick<Problem, 'minutes' | 'weeks' | 'zone'>): Span[] =>
  Array.from({ length: weeks }, (_, week) => {
    const begins = week === 0 ? start : instantOf(inZone(start, zone).add({ weeks: week }));
    return { start: begins, end: later(begins, minutes * MINUTE) };
  });

const clashes = (busy: Span[], times: Span[]): boolean =>
  busy.some((span) => times.some((time) => overlaps(span, time)));

function slotAt(start: Instant, problem: Problem, open: Span[]): Slot[] {
  const { parties, rooms, notBefore, minutes } = problem;
  const [first, times] = [{ start, end: later(start, minutes * MINUTE) }, weekly(start, problem)];
  const isOpen = start >= notBefore && times.every((time) => open.some((span) => contains(span, time)));
  if (!isOpen || parties.some(({ suits }) => suits && subtract([first], suits).length > 0)) return [];
  const room = rooms?.find(({ busy }) => !clashes(busy, times));
  return rooms && !room
    ? []
    : [{ ...first, room, tentativeFor: parties.filter(({ tentative }) => clashes(tentative, times)) }];
}

/** Every time at which the meeting can be held, earliest first. */
export function findSlots(problem: Problem): Slot[] {
  const { windows, minutes, weeks, zone } = problem;
  if (windows.length === 0) return [];
  const extent = extentOf(windows);
  const open = commonTime(problem, { start: extent.start, end: later(extent.end, minutes * MINUTE + weeks * 7 * DAY) });
  const stretches = intersect(
    open,
    windows.filter(({ exact }) => !exact),
  );
  const stated = windows.filter(({ exact }) => exact).map(({ start }) => start);
  let lastResort: Slot[] = [];
  for (const grid of GRIDS) {
    const starts = new Set([...stated, ...stretches.flatMap((span) => startsIn(span, minutes, grid, zone))]);
    const slots = [...starts].sort().flatMap((start) => slotAt(start, problem, open));
    if (slots.some(({ tentativeFor }) => tentativeFor.length === 0)) return slots;
    if (lastResort.length === 0) lastResort = slots;
  }
  return lastResort;
}

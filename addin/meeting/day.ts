import type { MeetingTimes } from '../../core/meeting-times.ts';
import type { Span } from '../../core/time/spans.ts';
import { fromWallClock, toWallClock } from '../wording/wall-clock.ts';

// On numbers alone: core's span arithmetic would bring zod into the pane's first load.

export type Attendee = NonNullable<MeetingTimes['picture']>[number];

/** In rising order of how much each stands in the way. */
export const SHADES = ['free', 'unseen', 'outside', 'tentative', 'busy'] as const;
export type Shade = (typeof SHADES)[number];

const HOUR = 3_600_000;
const HOURS_SHOWN = 10;

export type Stretch = [from: number, until: number];

export const stretchOf = ({ start, end }: Span): Stretch => [Date.parse(start), Date.parse(end)];

/** The hours to draw: the user's 08:00 to 18:00, slid by whole hours as far as it takes to show the time. */
export function hoursAround(time: Span, zone: string): Stretch {
  const [start, end] = stretchOf(time);
  const morning = Date.parse(fromWallClock({ day: toWallClock(start, zone).day, time: '08:00' }, zone));
  const needed = Math.ceil((end - morning) / HOUR) - HOURS_SHOWN;
  const from = morning + Math.min(Math.floor((start - morning) / HOUR), Math.max(0, needed)) * HOUR;
  return [from, Math.max(from + HOURS_SHOWN * HOUR, end)];
}

/** Every second hour, clear of both edges. */
export const ticksIn = ([from, until]: Stretch): number[] =>
  Array.from({ length: Math.floor((until - from) / HOUR / 2) }, (_, index) => from + (2 * index + 1) * HOUR);

function shadeAt(moment: number, { visible, hours, busy, tentative }: Attendee): Shade {
  const isIn = (spans: Span[]): boolean =>
    spans.map(stretchOf).some(([from, until]) => from <= moment && moment < until);
  if (isIn(busy)) return 'busy';
  if (isIn(tentative)) return 'tentative';
  // Of someone whose calendar is hidden, `hours` are the times that they said would suit.
  if (isIn(hours)) return 'free';
  return visible ? 'outside' : 'unseen';
}

/** Someone's day, cut wherever it changes. */
export function shadesOf(attendee: Attendee, [from, until]: Stretch): { stretch: Stretch; shade: Shade }[] {
  const edges = [...attendee.hours, ...attendee.busy, ...attendee.tentative].flatMap(stretchOf);
  const cuts = [...new Set([from, ...edges.filter((edge) => edge > from && edge < until)])].sort((a, b) => a - b);
  const starts = cuts.filter((cut, index) => !index || shadeAt(cut, attendee) !== shadeAt(cut - 1, attendee));
  return starts.map((start, index) => ({
    stretch: [start, starts[index + 1] ?? until],
    shade: shadeAt(start, attendee),
  }));
}

/** The worst of what stands in someone's day at that time. */
export function standingAt(attendee: Attendee, time: Span): Shade {
  const met = shadesOf(attendee, stretchOf(time)).map(({ shade }) => shade);
  return SHADES.findLast((shade) => met.includes(shade)) ?? 'unseen';
}

/** The picture holds twelve hours either side of each suggestion, and says nothing beyond them. */
export const isPictured = ([from, until]: Stretch, suggestions: Span[]): boolean =>
  suggestions.map(stretchOf).some(([start, end]) => start - 12 * HOUR <= from && until <= end + 12 * HOUR);

export const zoneInWords = (zone: string): string =>
  /^[+-]/.test(zone) ? `UTC${zone}` : zone.slice(zone.lastIndexOf('/') + 1).replaceAll('_', ' ');

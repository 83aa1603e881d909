import { z } from 'zod';
import { earliest, instantSchema, latest } from './instant.ts';

export const spanSchema = z.object({ start: instantSchema, end: instantSchema });

/** From `start` up to, but not including, `end`. */
export type Span = z.infer<typeof spanSchema>;

export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

export const contains = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;

/** The same time as sorted spans that neither overlap nor touch. */
export function merge(spans: readonly Span[]): Span[] {
  const merged: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => (a.start < b.start ? -1 : 1))) {
    if (start >= end) continue;
    const last = merged.at(-1);
    if (last && start <= last.end) last.end = latest(last.end, end);
    else merged.push({ start, end });
  }
  return merged;
}

export function intersect(first: readonly Span[], second: readonly Span[]): Span[] {
  const [left, right] = [merge(first), merge(second)];
  const shared: Span[] = [];
  let [i, j] = [0, 0];
  for (let a = left[i], b = right[j]; a && b; a = left[i], b = right[j]) {
    if (overlaps(a, b)) shared.push({ start: latest(a.start, b.start), end: earliest(a.end, b.end) });
    if (a.end < b.end) i += 1;
    else j += 1;
  }
  return shared;
}

const [DAWN, DUSK] = ['0000-01-01T00:00:00.000Z', '9999-12-31T00:00:00.000Z'];

export function subtract(spans: readonly Span[], taken: readonly Span[]): Span[] {
  const blocks = merge(taken);
  const gaps = [...blocks, { start: DUSK }].map(({ start }, index) => ({
    start: blocks[index - 1]?.end ?? DAWN,
    end: start,
  }));
  return intersect(spans, gaps);
}

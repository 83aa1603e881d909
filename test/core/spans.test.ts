import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HOUR, instantSchema, toInstant } from '../../core/time/instant.ts';
import { addWorkingDays, instantOf, inZone, isZone, spokenTime, withOffset } from '../../core/time/local-time.ts';
import { intersect, merge, subtract } from '../../core/time/spans.ts';

const span = fc
  .tuple(fc.nat(30), fc.nat(30))
  .map(([a, b]) => ({ start: toInstant(a * HOUR), end: toInstant(b * HOUR) }));
const hours = (spans) =>
  Array.from({ length: 31 }, (_, hour) => hour).filter((hour) =>
    spans.some(({ start, end }) => start <= toInstant(hour * HOUR) && toInstant(hour * HOUR) < end),
  );

test('span arithmetic agrees with counting hours', () => {
  const agrees = fc.property(fc.array(span), fc.array(span), (a, b) => {
    expect(hours(merge(a))).toEqual(hours(a));
    expect(hours(intersect(a, b))).toEqual(hours(a).filter((hour) => hours(b).includes(hour)));
    expect(hours(subtract(a, b))).toEqual(hours(a).filter((hour) => !hours(b).includes(hour)));
  });
  fc.assert(agrees, { seed: 1, numRuns: 60 });
});

test('working days skip the weekend and keep the local time across a clock change', () => {
  const friday = inZone('2027-03-12T14:00:00.000Z', 'America/New_York');
  expect(withOffset(instantOf(addWorkingDays(friday, 2)), 'America/New_York')).toBe('2027-03-16T09:00:00-04:00');
});

test('instants take one form, whatever their offset', () => {
  expect(instantSchema.parse('2027-03-04T09:00:00-05:00')).toBe('2027-03-04T14:00:00.000Z');
  expect(instantSchema.safeParse('next week').success).toBe(false);
  expect(spokenTime('2027-03-09T22:00:00.000Z', 'America/New_York')).toBe('Tue 9 Mar, 17:00');
});

test('zones are names or offsets', () => {
  expect(['Asia/Kolkata', 'UTC', '+05:30', 'Mars/Base', '2027-03-04T09:00Z'].map(isZone)).toEqual([
    true,
    true,
    true,
    false,
    false,
  ]);
});

import { expect, test } from 'vitest';
import { hoursAround, isPictured, shadesOf, standingAt, stretchOf } from '../../addin/meeting/day.ts';

const hours = (from, until) => ({
  start: new Date(Date.UTC(2027, 2, 9, 0, from * 60)).toISOString(),
  end: new Date(Date.UTC(2027, 2, 9, 0, until * 60)).toISOString(),
});
const someone = (fields) => ({
  email: '',
  name: '',
  zone: 'UTC',
  visible: true,
  hours: [],
  busy: [],
  tentative: [],
  ...fields,
});
const shades = (attendee) => shadesOf(attendee, stretchOf(hours(8, 18))).map(({ shade }) => shade);

test("the picture shows the user's working day, and slides to a time outside it", () => {
  expect(hoursAround(hours(15, 16), 'America/New_York')).toEqual(stretchOf(hours(13, 23)));
  expect(hoursAround(hours(6.5, 7), 'UTC')).toEqual(stretchOf(hours(6, 16)));
  expect(hoursAround(hours(20, 20.5), 'UTC')).toEqual(stretchOf(hours(11, 21)));
});

test('busy outranks tentative, and both outrank working hours', () => {
  const attendee = someone({
    hours: [hours(9, 17)],
    busy: [hours(10, 11), hours(11, 12)],
    tentative: [hours(11.5, 13)],
  });
  expect(shades(attendee)).toEqual(['outside', 'free', 'busy', 'tentative', 'free', 'outside']);
  expect([hours(9, 10), hours(12.5, 13.5), hours(16.5, 17.5)].map((time) => standingAt(attendee, time))).toEqual([
    'free',
    'tentative',
    'outside',
  ]);
});

test('a hidden calendar is free only when its owner said so, and a day without data is not drawn', () => {
  expect(shades(someone({ visible: false }))).toEqual(['unseen']);
  expect(shades(someone({ visible: false, hours: [hours(9, 12)] }))).toEqual(['unseen', 'free', 'unseen']);
  expect(isPictured(stretchOf(hours(8, 18)), [hours(9, 10)])).toBe(true);
  expect(isPictured(stretchOf(hours(32, 42)), [hours(9, 10)])).toBe(false);
});

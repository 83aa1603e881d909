import fc from 'fast-check';
import { Temporal } from 'temporal-polyfill';
import { expect, test } from 'vitest';
import { snoozeTimes } from '../../addin/task/snooze-times.ts';
import { timeWording } from '../../addin/wording/time.ts';
import { fromWallClock, toWallClock } from '../../addin/wording/wall-clock.ts';
import { instantOf } from '../../core/time/local-time.ts';

const london = timeWording({ timeZone: 'Europe/London', locale: 'en-GB' }, '2027-03-08T10:00:00.000Z');

test('a typed day and time means what it does in Temporal, clock changes included', () => {
  const zones = ['America/New_York', 'Europe/London', 'Asia/Kolkata', 'Australia/Lord_Howe', 'Pacific/Auckland'];
  const changeDays = ['2027-03-14', '2027-03-28', '2027-04-04', '2027-09-26', '2027-10-03', '2027-10-31', '2027-11-07'];
  const times = ['00:00', '00:59', '01:00', '01:30', '02:00', '02:15', '02:30', '03:00', '17:00', '23:59'];
  for (const zone of zones) {
    for (const clock of changeDays.flatMap((day) => times.map((time) => ({ day, time })))) {
      const expected = instantOf(Temporal.PlainDateTime.from(`${clock.day}T${clock.time}`).toZonedDateTime(zone));
      expect(fromWallClock(clock, zone), `${clock.day} ${clock.time} ${zone}`).toBe(expected);
    }
  }
});

test('any moment reads the same after a trip through the fields', () => {
  const moment = fc.date({ min: new Date('1990-01-01'), max: new Date('2090-01-01'), noInvalidDate: true });
  const zone = fc.constantFrom(...Intl.supportedValuesOf('timeZone'));
  fc.assert(
    fc.property(moment, zone, (date, zone) => {
      const clock = toWallClock(date.toISOString(), zone);
      expect(toWallClock(fromWallClock(clock, zone), zone)).toEqual(clock);
    }),
    { seed: 1 },
  );
});

test('near days go by their names, and other years say so', () => {
  expect(london.moment('2027-03-09T22:00:00.000Z')).toBe('Tomorrow, 22:00');
  expect(london.moment('2027-06-04T16:00:00.000Z')).toBe('Fri 4 Jun, 17:00');
  expect(london.brief('2027-03-08T09:05:00.000Z')).toBe('09:05');
  expect(london.day('2027-01-20T12:00:00.000Z')).toBe('Wed 20 Jan');
  expect(london.brief('2001-10-01T12:00:00.000Z')).toBe('1 Oct 2001');
});

test('today is the user’s today', () => {
  const auckland = timeWording({ timeZone: 'Pacific/Auckland', locale: 'en-GB' }, '2027-03-08T10:00:00.000Z');
  expect(auckland.moment('2027-03-08T12:00:00.000Z')).toBe('Tomorrow, 01:00');
});

test('a window of whole days ends on its last day', () => {
  const start = '2027-03-15T00:00:00.000Z';
  expect(london.window({ start, end: '2027-03-20T00:00:00.000Z' })).toBe('Mon 15 Mar – Fri 19 Mar');
  expect(london.window({ start: '2027-03-08T16:10:00.000Z', end: start })).toBe('Today, 16:10 – Sun 14 Mar');
  expect(london.window({ start: '2027-03-14T15:00:00.000Z', end: start })).toBe('Sun 14 Mar, 15:00 or later');
  expect(london.window({ start, end: '2027-03-16T00:00:00.000Z' })).toBe('Mon 15 Mar');
  expect(london.window({ start: '2027-03-15T15:00:00.000Z', end: '2027-03-15T16:00:00.000Z' })).toBe(
    'Mon 15 Mar, 15:00 – 16:00',
  );
});

test('whole days in the sender’s zone are shown as days', () => {
  const fromNewYork = { start: '2027-03-15T04:00:00.000Z', end: '2027-03-20T04:00:00.000Z' };
  expect(london.window(fromNewYork)).toBe('Mon 15 Mar – Fri 19 Mar');
  expect(london.window({ start: '2027-03-15T18:30:00.000Z', end: '2027-03-16T18:30:00.000Z' })).toBe('Tue 16 Mar');
});

test('a malformed locale does not break the pages', () => {
  const wording = timeWording({ timeZone: 'UTC', locale: 'en_GB!' }, '2027-03-08T10:00:00.000Z');
  expect(wording.brief('2027-03-07T10:00:00.000Z')).toBe('Yesterday');
});

test('snoozing ends at nine local time, across a clock change', () => {
  const [, tomorrow, nextWeek] = snoozeTimes('2027-03-12T15:00:00.000Z', 'America/New_York');
  expect(tomorrow.until).toBe('2027-03-13T14:00:00.000Z');
  expect(nextWeek.until).toBe('2027-03-15T13:00:00.000Z');
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { OFFICE_HOURS } from '../../../core/calendar.ts';
import { DAY, HOUR, later, MINUTE } from '../../../core/time/instant.ts';
import { afterResponse, habitsInWords, traitsOfTime } from '../../../server/dialog/habits.ts';
import { nextPrompt } from '../../../server/dialog/timing.ts';

const zone = 'America/New_York';
const diary = (fields = {}) => ({ engaged: [], hours: { ...OFFICE_HOURS, zone }, zone, ...fields });
const local = (text) => new Date(text).toISOString();

const promptFor = (now, { deadline = null, habits = {}, ...day } = {}) =>
  nextPrompt({
    now,
    pending: [{ id: 'q', raisedAt: later(now, -HOUR), deadline }],
    lastPromptAt: null,
    diary: diary(day),
    habits,
  });

test("Friday evening's question waits for Monday at nine, across a clock change", () => {
  expect(promptFor(local('2027-03-12T18:00-05:00')).at).toBe(local('2027-03-15T09:00-04:00'));
});

test('quiet hours may span midnight, and replace the rule of working hours', () => {
  const quietHours = '21:00-10:00';
  const evening = local('2027-03-09T19:00-05:00');
  expect(promptFor(evening, { quietHours }).at).toBe(evening);
  expect(promptFor(later(evening, 3 * HOUR), { quietHours }).at).toBe(local('2027-03-10T10:00-05:00'));
});

test('it waits for the hour at which the user answers, but not past half the time to a deadline', () => {
  let habits = {};
  for (let day = 0; day < 20; day += 1)
    for (const hour of [9, 11, 15])
      habits = afterResponse(habits, traitsOfTime((day % 5) + 1, hour), hour === 15 ? 'answered' : 'put-off');
  const morning = local('2027-03-09T09:00-05:00');
  expect(promptFor(morning, { habits }).at).toBe(local('2027-03-09T15:00-05:00'));
  expect(promptFor(morning, { habits, deadline: later(morning, 5 * HOUR) }).at <= later(morning, 2 * HOUR)).toBe(true);
  expect(habitsInWords(habits)).toMatch(/you tend to answer [^;]*from 15:00 to 16:00.*; you tend not to .*the morning/);
});

test('whatever the calendar, a question is put before its deadline, and one without never interrupts', () => {
  const start = local('2027-03-08T00:00-05:00');
  const quarters = (max) => fc.integer({ min: 1, max }).map((count) => count * 15 * MINUTE);
  const meetings = fc.array(fc.tuple(quarters(7 * 96), quarters(24)), { maxLength: 30 });
  fc.assert(
    fc.property(meetings, quarters(6 * 96), quarters(48), (spans, arrives, lead) => {
      const engaged = spans.map(([from, length]) => ({
        start: later(start, from),
        end: later(start, from + length),
        meeting: true,
      }));
      const raisedAt = later(start, arrives);
      const decide = (now, deadline) =>
        nextPrompt({
          now,
          pending: [{ id: 'q', raisedAt, deadline }],
          lastPromptAt: raisedAt,
          diary: diary({ engaged }),
          habits: {},
        });
      const deadline = later(raisedAt, lead);
      let now = raisedAt;
      while (now < deadline && decide(now, deadline)?.at !== now) now = later(now, 15 * MINUTE);
      expect(now < deadline).toBe(true);

      const { at } = decide(later(raisedAt, DAY), null);
      expect(engaged.filter((span) => span.start <= at && at < span.end)).toEqual([]);
    }),
    { seed: 6, numRuns: 30 },
  );
});

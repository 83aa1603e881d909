import fc from 'fast-check';
import { expect, test } from 'vitest';
import { REMEDIES, SOURCES } from '../../../core/expectation.ts';
import { DAY, later } from '../../../core/time/instant.ts';
import { dueAt, guide, redeclared } from '../../../server/expectations/loop.ts';
import { paceOf, withWait } from '../../../server/expectations/pace.ts';
import { withResult } from '../../../server/expectations/record.ts';
import { workingHours } from '../../../server/expectations/rulers.ts';

const MONDAY = '2027-03-01T09:00:00.000Z';
const ANSWER = { key: 'answer', of: 'person', what: 'an answer', remedies: ['remind', 'ask-user'] };
const waits = (...days) => days.map((one, index) => ({ at: later(MONDAY, index), days: one }));

/** What the loop does when nothing ever helps, as `day response`. */
function course(expectation, { pace, record = {} } = {}) {
  const circumstances = { zone: 'UTC', pace, record };
  let watch = { since: MONDAY, tried: [] };
  for (let at = dueAt(expectation, watch, circumstances); at; at = dueAt(expectation, watch, circumstances)) {
    if (watch.tried.length > 40) throw new Error('It never ends');
    const attempt = guide(expectation, watch, circumstances, at);
    watch = { ...watch, tried: [...watch.tried, attempt], inHand: attempt.response !== 'wait' };
    if (attempt.response === 'remind') watch = redeclared(watch, { since: MONDAY, remindedAt: at }, false);
  }
  return watch.tried.map(
    ({ at, response }) => `${Math.floor((Date.parse(at) - Date.parse(MONDAY)) / DAY)} ${response}`,
  );
}

test('a stranger is reminded after three working days, again after a pause, and in the end the user is asked', () => {
  const steps = course(ANSWER);
  expect(steps.slice(0, 3)).toEqual(['3 remind', '8 wait', '9 remind']);
  expect(steps.at(-1)).toMatch(/ask-user/);
});

test('someone slow is given longer, and someone who forgets is not', () => {
  const firstReminder = (pace) =>
    Number.parseInt(
      course(ANSWER, { pace }).find((step) => /remind/.test(step)),
      10,
    );
  const forgetful = waits(1, 4, 1, 4, 4).map((wait) => (wait.days > 3 ? { ...wait, remindedAfter: 3 } : wait));
  expect(firstReminder(paceOf(waits(6, 7, 5, 6, 8)))).toBeGreaterThan(11);
  expect(firstReminder(paceOf(forgetful))).toBeLessThan(5);
});

test('a remedy that keeps failing gives way to another', () => {
  const expectation = { ...ANSWER, remedies: ['remind', 'another-way'] };
  let record = {};
  for (let tries = 0; tries < 6; tries++) record = withResult(record, 'person', 'remind', 0.6, false);
  expect([course(expectation)[0], course(expectation, { record })[0]]).toEqual(['3 remind', '3 another-way']);
});

test('one odd wait shifts the pace, and two in a row replace it', () => {
  const [first, second] = waits(0, 0, 0, 0, 0, 0, 9, 10).slice(-2);
  const once = withWait(waits(1, 1.2, 0.8, 1, 1.1, 0.9), first);
  expect([once.changed, once.waits.length]).toEqual([undefined, 7]);
  expect(withWait(once.waits, second)).toEqual({ waits: [first, second], changed: 'slower' });
});

test('whatever is declared, it comes to an end and never does the same thing twice running', () => {
  const expectations = fc.record({
    of: fc.constantFrom(...SOURCES),
    remedies: fc.subarray([...REMEDIES]),
    by: fc.constantFrom(undefined, later(MONDAY, DAY)),
  });
  fc.assert(
    fc.property(expectations, (fields) => {
      const responses = course({ ...ANSWER, ...fields }).map((step) => step.split(' ')[1]);
      expect(responses.filter((response, index) => response === responses[index - 1])).toEqual([]);
    }),
    { seed: 7, numRuns: 150 },
  );
});

test.each([
  ['2027-03-05T20:00:00.000Z', 0, '2027-03-08T09:00:00.000Z'],
  ['2027-03-07T12:00:00.000Z', 1, '2027-03-09T09:00:00.000Z'],
  ['2027-03-26T10:30:00.000Z', 1, '2027-03-29T09:30:00.000Z'],
])('in London, %s and %d working days is %s', (from, days, to) => {
  const ruler = workingHours('Europe/London');
  expect(ruler.instant(ruler.at(from) + days)).toBe(to);
});

import { expect, test } from 'vitest';
import { DAY, HOUR, later } from '../../../core/time/instant.ts';
import { Sheet } from '../../../server/knowledge/sheet.ts';
import { World } from '../../../server/knowledge/world.ts';
import { casesIn } from '../../../server/priority/cases.ts';
import { learnHabits } from '../../../server/priority/learning.ts';
import { ME, readMail, START } from '../harness.ts';
import { BO, CY, DEV, replyTo } from './desk.ts';

const world = new World(new Sheet([]), ME, () => false);
const got = (from, days, fields = {}) => readMail({ from, sentAt: later(START, days * DAY), ...fields }).mail;
const answer = (...details) => replyTo(...details).mail;

const outcomes = (threads, { days = 60, finished = new Map() } = {}) =>
  casesIn({ threads, finished, asOf: later(START, days * DAY) }, world).map(({ took }) => took);

test('an answer, a forward and a finished task deal with a mail; a late answer and Radar’s own do not', () => {
  const [late, byRadar, answered, forwarded, done] = [0, 1, 2, 3, 4].map((day) => got(BO, day));
  const threads = [
    [answered, answer(answered)],
    [forwarded, answer(forwarded, 2 * HOUR, { to: [DEV] })],
    [done],
    [late, answer(late, 7 * DAY + HOUR)],
    [byRadar, { ...answer(byRadar), byRadar: 'ours' }],
  ];
  const finished = new Map([[done.id, later(done.sentAt, 3 * HOUR)]]);
  expect(outcomes(threads, { finished })).toEqual([null, null, HOUR, 2 * HOUR, 3 * HOUR]);
});

test('bulk mail, mail that is too new, and a week away teach nothing', () => {
  const [away, bulk, usual, fresh] = [
    got(BO, 0),
    got(BO, 20, { reading: { category: 'bulk' } }),
    got(CY, 20),
    got(CY, 29),
  ];
  const threads = [[away], [bulk], [usual, answer(usual)], [fresh, answer(fresh)]];
  expect(outcomes(threads, { days: 30 })).toEqual([HOUR]);
});

const cases = (count, traits, took) => Array.from({ length: count }, () => ({ traits, took }));

test('a quick answer counts for more than a slow one, and that for more than none', () => {
  const { quick, slow, never } = learnHabits([
    ...cases(20, ['quick'], HOUR),
    ...cases(20, ['slow'], 2 * DAY),
    ...cases(40, ['never'], null),
  ]);
  expect(quick.weight).toBeGreaterThan(slow.weight);
  expect(slow.weight).toBeGreaterThan(never.weight);
});

test('a few cases make no habit', () => {
  expect(learnHabits([...cases(3, ['a'], HOUR), ...cases(3, ['b'], null)])).toEqual({});
  const habits = learnHabits([...cases(9, ['a'], HOUR), ...cases(9, ['b'], null), ...cases(2, ['rare'], null)]);
  expect(Object.keys(habits)).toEqual(['a', 'b']);
});

test('what a case says of the user and its sender was known when the mail came', () => {
  const [first, second] = [got(BO, 0), got(BO, 1)];
  const threads = [[first, answer(first), second, answer(second), answer(second, 2 * HOUR)]];
  const known = casesIn({ threads, finished: new Map(), asOf: later(START, 9 * DAY) }, world).map(({ traits }) =>
    traits.filter((trait) => /^(?:contact|thread):/.test(trait)),
  );
  expect(known).toEqual([['contact:never'], ['thread:joined', 'contact:seldom']]);
});

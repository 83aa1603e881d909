import { beforeAll, describe, expect, test } from 'vitest';
import { CAN_FILL_DISK } from '../bench/faults/database.ts';
import { judge } from '../bench/faults/judge.ts';
import { runTrial } from '../bench/faults/trial.ts';
import { CALLS } from '../bench/faults/wire.ts';
import { DATABASES } from './server/harness.ts';

const KILLS = 3;
const outcomes = {};

beforeAll(async () => {
  const runs = DATABASES.map(async (database, seed) => {
    outcomes[database] = await runTrial({ database, kills: KILLS, seed });
  });
  await Promise.allSettled(runs);
  await Promise.all(runs);
}, 900_000);

const broken = (evidence) => Object.entries(judge(evidence)).filter(([, breaches]) => breaches.length > 0);

describe.each(DATABASES)('a real server on %s', (database) => {
  test('keeps its promises through the faults', () => {
    const { evidence, lapses } = outcomes[database];
    expect([...broken(evidence), ...lapses]).toEqual([]);
  });

  test('has met the faults, and done its work', () => {
    const { evidence, struck } = outcomes[database];
    expect([...struck.keys()]).toEqual(
      expect.arrayContaining([
        ...CALLS.flatMap((kind) => [`timeout before ${kind}`, `timeout after ${kind}`]),
        ...(CAN_FILL_DISK ? ['a full disk'] : []),
        ...(database === 'PostgreSQL' ? ['a database restart'] : []),
        'the clock jumping back',
        "an extractor's hang",
      ]),
    );
    expect(new Set(evidence.deeds.map(({ kind }) => kind))).toEqual(new Set(CALLS));
    expect(evidence.ledger.refused.size).toBeGreaterThan(0);
  });
});

test.each([
  ['mail unread', ({ messages }) => ({ messages: messages.slice(1) })],
  ['acknowledged changes lost', ({ plans }) => ({ plans: plans.filter(({ state }) => state !== 'refused') })],
  ['things done twice', ({ deeds }) => ({ deeds: [...deeds, deeds.find(({ kind }) => kind === 'book')] })],
  ['actions without leave', ({ deeds }) => ({ deeds: deeds.map((deed) => ({ ...deed, hadLeave: false })) })],
  ['tasks stuck and not told of', () => ({ deeds: [] })],
])('the judge sees %s', (promise, falsify) => {
  const { evidence } = outcomes.SQLite;
  expect(broken({ ...evidence, ...falsify(evidence) }).map(([name]) => name)).toEqual([promise]);
});

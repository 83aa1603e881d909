import { join } from 'node:path';
import type { Benchmark } from '../benchmark.ts';
import { sum } from '../statistics.ts';
import { after, type Crisis, crisis } from '../users/crisis.ts';
import { closingMail } from '../users/crisis-mail.ts';
import { budgetOf, byHand, type Outcome, score } from '../users/organiser.ts';
import { Desk } from './desk.ts';
import { Shift } from './shift.ts';

/** Each takes over a minute. */
const MOST_CRISES = 10;
const YEAR = 364 * 24 * 60;
/** Time enough to deal with all of last year's mail. */
const LEISURE = 100_000;

type Result = Record<keyof Outcome | 'minutes', number>;
type Heard = Awaited<ReturnType<Shift['heard']>>;

/** Last year's conference as the organiser saw it. It is given the same closure, so that there was a briefing to edit. */
function lastYear(now: Crisis): Crisis {
  const { past, closure, closedBuilding } = now;
  const [first = '', last = ''] = [past.programme.at(0), past.programme.at(-1)].map((one) => one?.start);
  const took = new Map(past.handled.map((one) => [one.mail, one.took]));
  return {
    ...now,
    ...past,
    mails: past.mails.map((mail) => ({ ...mail, truth: took.get(mail.id) ?? mail.truth })),
    closure: closingMail(closedBuilding, after(closure.receivedAt, -YEAR), first, last),
    hidden: { newsworthy: past.handled.flatMap(({ mail, briefed }) => (briefed ? mail : [])), witness: [] },
  };
}

async function withRadar(now: Crisis, isTrained: boolean, folder: string): Promise<{ result: Result; heard: Heard }> {
  const past = isTrained ? lastYear(now) : undefined;
  const desk = await Desk.open(now, after((past ?? now).closure.receivedAt, -60), folder);
  try {
    if (past) {
      await desk.receive(past);
      const shift = new Shift(desk, past, LEISURE);
      await shift.work();
      await shift.clearUp();
    }
    await desk.receive(now);
    const shift = new Shift(desk, now, budgetOf(now));
    const scores = score(now, await shift.work());
    return { result: { ...scores, minutes: budgetOf(now) - shift.organiser.left }, heard: await shift.heard() };
  } finally {
    await desk.close();
  }
}

/** The mean, and its standard error. */
function spread(values: number[], digits: number): string {
  const mean = sum(values) / values.length;
  const error = Math.sqrt(sum(values.map((value) => (value - mean) ** 2)) / (values.length - 1) / values.length);
  return `${mean.toFixed(digits)}${values.length > 1 ? ` ± ${error.toFixed(digits)}` : ''}`;
}

export const benchmark: Benchmark = {
  about: 'a simulated organiser has two hours for a conference of 100 sessions that has lost a building',
  async *run({ firstSeed, seeds }, scratch) {
    const arms = { 'by hand': [] as Result[], 'Radar, untrained': [] as Result[], 'Radar, trained': [] as Result[] };
    const heard: Heard[] = [];
    const crises = Math.min(seeds, MOST_CRISES);
    for (let seed = firstSeed; seed < firstSeed + crises; seed += 1) {
      const now = crisis(seed);
      const unaided = byHand(now);
      arms['by hand'].push({ ...score(now, unaided), minutes: sum(Object.values(unaided.spent)) });
      const untrained = await withRadar(now, false, join(scratch, `untrained-${seed}`));
      arms['Radar, untrained'].push(untrained.result);
      heard.push(untrained.heard);
      arms['Radar, trained'].push((await withRadar(now, true, join(scratch, `trained-${seed}`))).result);
      const latest = Object.values(arms).map((results) =>
        Object.values(results.at(-1) ?? {})
          .map((value) => value.toFixed(2))
          .join(' '),
      );
      yield { name: `seed ${seed}`, value: latest.join(' | ') };
    }
    for (const part of ['schedule', 'register', 'briefing', 'minutes'] as const) {
      for (const [arm, results] of Object.entries(arms))
        yield {
          name: `${part}: ${arm}`,
          value: spread(
            results.map((one) => one[part]),
            part === 'minutes' ? 0 : 2,
          ),
        };
    }
    const count = (field: keyof Heard): number => sum(heard.map((one) => one[field]));
    yield { name: 'absences and needs read right unaided', value: `${count('right')} of ${count('mails')}` };
    yield { name: 'handed to the user as unclear', value: String(count('doubted')) };
    yield { name: 'read into other mail, or not withdrawn', value: String(count('invented')) };
  },
};

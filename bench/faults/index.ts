import type { Benchmark, Figure } from '../benchmark.ts';
import { judge } from './judge.ts';
import { type Outcome, runTrial } from './trial.ts';
import { CALLS } from './wire.ts';

const MOST_KILLS = 400;

function* figuresOf({ evidence, struck, lapses }: Outcome): Iterable<Figure> {
  const { errands, ledger, deeds, notices } = evidence;
  const count = (fault: string): number => struck.get(fault) ?? 0;
  yield { name: 'mails received', value: String(errands.filter(({ mail }) => mail).length) };
  yield { name: "the user's acknowledged changes", value: String(ledger.acknowledged) };
  for (const kind of CALLS) {
    const around = (fault: string): string =>
      `${count(`${fault} before ${kind}`)} + ${count(`${fault} after ${kind}`)}`;
    const done = deeds.filter((deed) => deed.kind === kind).length;
    yield {
      name: kind,
      value: `${done} done; before + after it, ${around('kill')} kills and ${around('timeout')} timeouts`,
    };
  }
  for (const [name, times] of [...struck].sort())
    if (!/ (before|after) /.test(name)) yield { name, value: String(times) };
  yield {
    name: 'actions given up, with a notice',
    value: String(notices.filter(({ text }) => text.includes('gave up')).length),
  };
  for (const [name, breaches] of Object.entries({ ...judge(evidence), 'failures to recover': lapses })) {
    const value = [breaches.length, ...breaches.slice(0, 10)].join('; ');
    yield { name, value, target: { text: 'none', met: breaches.length === 0 } };
  }
}

export const benchmark: Benchmark = {
  about: 'a real server is killed, starved and lied to while it works',
  async *run({ kills, firstSeed }) {
    if (kills > MOST_KILLS) throw new Error(`The calendar has room for the meetings of ${MOST_KILLS} kills at most.`);
    const databases = ['SQLite', 'PostgreSQL'] as const;
    const outcomes = databases.map((database, index) =>
      runTrial({ database, kills: Math.ceil(kills / databases.length), seed: firstSeed + index }),
    );
    await Promise.allSettled(outcomes);
    for (const [index, outcome] of outcomes.entries())
      for (const figure of figuresOf(await outcome)) yield { ...figure, name: `${databases[index]}: ${figure.name}` };
  },
};

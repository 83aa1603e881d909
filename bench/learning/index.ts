import type { Benchmark } from '../benchmark.ts';
import { Random } from '../random.ts';
import { percent, quantile, repeated, sum } from '../statistics.ts';
import { ANSWERS, FURTHER_ASKS, type Outcome, replay } from './replay.ts';

interface Pair {
  without: Outcome[];
  with: Outcome[];
}

const RESAMPLES = 1000;

const isError = ({ wanted, made }: Outcome): boolean => wanted !== made;
const errors = (outcomes: Outcome[]): number => outcomes.filter(isError).length;

const COUNTED: Record<string, (outcome: Outcome) => boolean> = {
  errors: isError,
  '  unwanted tasks made': ({ wanted, made }) => !wanted && made,
  '    of them, without asking': ({ wanted, made, asked }) => !wanted && made && !asked,
  '  wanted tasks not made': ({ wanted, made }) => wanted && !made,
  questions: ({ asked }) => asked,
};

const reduction = (pairs: Pair[]): number =>
  1 - sum(pairs.map((pair) => errors(pair.with))) / sum(pairs.map((pair) => errors(pair.without)));

/** A 95% bootstrap interval over the users. */
function interval(pairs: Pair[]): string {
  const random = new Random('bootstrap');
  const resampled = Array.from({ length: RESAMPLES }, () => reduction(pairs.map(() => random.pick(pairs))));
  return `${percent(quantile(resampled, 0.025))} to ${percent(quantile(resampled, 0.975))}`;
}

export const benchmark: Benchmark = {
  about: `a simulation of made-up users, each giving ${ANSWERS} answers and then getting ${FURTHER_ASKS} more asks`,
  async *run({ firstSeed, seeds }) {
    const pairs = await repeated(seeds, async (index) => ({
      without: await replay(firstSeed + index, false),
      with: await replay(firstSeed + index, true),
    }));
    yield { name: `per user, seeds ${firstSeed} to ${firstSeed + seeds - 1}`, value: 'without learning, with it' };
    for (const [name, counts] of Object.entries(COUNTED)) {
      const mean = (arm: keyof Pair): string =>
        (pairs.flatMap((pair) => pair[arm]).filter(counts).length / seeds).toFixed(1);
      yield { name, value: `${mean('without')}, ${mean('with')}` };
    }
    const worse = pairs.filter((pair) => errors(pair.with) > errors(pair.without));
    yield { name: 'users with more errors than without', value: `${worse.length} of ${seeds}` };
    yield {
      name: 'fewer errors',
      value: `${percent(reduction(pairs))} (95% interval: ${interval(pairs)})`,
      target: { text: 'at least a third', met: reduction(pairs) >= 1 / 3 },
    };
  },
};

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Benchmark } from './benchmark.ts';
import { SimulatedUser } from './learning/simulated-user.ts';
import { runRadar, runtimes } from './radar-process.ts';
import { median, repeated } from './statistics.ts';

const DAYS = 5;
const LIMIT_SECONDS = 1;
const ADA = 'ada@corp.example';
const BO = 'bo@corp.example';

/** Two users over five days. Each day has an ask, an answer to Radar and a reply, and at the end comes a restart. */
function scenario(seed: number): object {
  const writer = new SimulatedUser(seed);
  const day = (): object[] => {
    const { subject, sentence } = writer.nextAsk();
    return [
      { mail: { from: BO, to: [ADA], subject, text: `Hi Ada,\n\n${sentence}\n\nBo` } },
      { answer: { user: ADA, with: 'yes-to-all' } },
      { reply: { from: ADA, text: 'Thanks, I will get back to you tomorrow.' } },
      { wait: 'P1D' },
    ];
  };
  return {
    start: '2027-03-04T09:00:00-05:00',
    organisation: { domains: ['corp.example'] },
    people: [ADA, BO].map((email) => ({ email, timeZone: 'America/New_York', radar: true })),
    steps: [...Array.from({ length: DAYS }, day).flat(), { restart: true }, { report: 'end' }],
  };
}

export const benchmark: Benchmark = {
  about: `\`radar simulate\` on scenarios of two users and ${2 * DAYS} mails, start-up included`,
  async *run(options, scratch) {
    for (const count of [1, 20]) {
      const files = Array.from({ length: count }, (_, seed) => join(scratch, `${seed}.json`));
      for (const [seed, file] of files.entries()) writeFileSync(file, JSON.stringify(scenario(seed)));
      const runs = await repeated(options.runs, () => runRadar(['simulate', ...files], runtimes(options)[0]));
      const each = median(runs.map(({ seconds }) => seconds)) / count;
      const cpu = median(runs.map(({ cpuSeconds }) => cpuSeconds)) / count;
      yield {
        name: `${count} in one call`,
        value: `${each.toFixed(2)} s a scenario (${cpu.toFixed(2)} s of CPU)`,
        target: { text: `under ${LIMIT_SECONDS} s`, met: each < LIMIT_SECONDS },
      };
    }
  },
};

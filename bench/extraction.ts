import { readFileSync } from 'node:fs';
import * as chrono from 'chrono-node';
import nlp from 'compromise';
import PostalMime from 'postal-mime';
import type { Benchmark } from './benchmark.ts';
import { mailFiles, ownerFlags } from './mailbox.ts';
import { runRadar, runtimes, type Usage } from './radar-process.ts';
import { median } from './statistics.ts';

type Timing = Pick<Usage, 'seconds' | 'cpuSeconds'>;

/** The yardstick: decode, tag and find the dates in each whole body, on one thread. Its start-up is not timed. */
async function plainLoop(files: string[]): Promise<Timing> {
  const began = performance.now();
  const usedBefore = process.cpuUsage();
  for (const file of files) {
    const { text, html, date } = await PostalMime.parse(readFileSync(file));
    const body = text ?? html ?? '';
    nlp(body).sentences().out('array');
    chrono.parse(body, new Date(date ?? 0));
  }
  const { user, system } = process.cpuUsage(usedBefore);
  return { seconds: (performance.now() - began) / 1000, cpuSeconds: (user + system) / 1e6 };
}

const medianSeconds = (timings: Timing[]): number => median(timings.map(({ seconds }) => seconds));

function speedInWords(messages: number, timings: Timing[]): string {
  const cpu = median(timings.map(({ cpuSeconds }) => cpuSeconds));
  return `${(messages / medianSeconds(timings)).toFixed(0)} a second, ${((1000 * cpu) / messages).toFixed(1)} ms of CPU each`;
}

export const benchmark: Benchmark = {
  about: '`radar extract` on a mailbox, beside a plain loop of postal-mime, compromise and chrono-node',
  async *run(options) {
    const files = mailFiles(options);
    const loop: Timing[] = [];
    const radars = runtimes(options).map((runtime) => ({ runtime, timings: [] as Timing[] }));
    // In turns, so that a change in the machine's load falls on all alike.
    while (loop.length < options.runs) {
      loop.push(await plainLoop(files));
      for (const { runtime, timings } of radars) {
        const { lines, ...usage } = await runRadar(['extract', options.mailbox, ...ownerFlags(options)], runtime);
        if (lines.length !== files.length) throw new Error(`Radar read ${lines.length} of ${files.length} messages.`);
        timings.push(usage);
      }
    }
    yield { name: `plain loop, ${files.length} messages`, value: speedInWords(files.length, loop) };
    for (const { runtime, timings } of radars) {
      const ratio = medianSeconds(loop) / medianSeconds(timings);
      yield {
        name: `radar extract, ${runtime.name}`,
        value: `${speedInWords(files.length, timings)}, ${ratio.toFixed(2)} times the loop's speed`,
        target:
          runtime.name === 'WebAssembly'
            ? { text: 'at least 0.5', met: ratio >= 0.5 }
            : { text: 'over 1', met: ratio > 1 },
      };
    }
  },
};

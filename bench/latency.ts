import { setTimeout as sleep } from 'node:timers/promises';
import type { Benchmark, Figure } from './benchmark.ts';
import { mailFiles, ownerFlags } from './mailbox.ts';
import { runtimes, startRadar } from './radar-process.ts';
import { median, quantile, repeated } from './statistics.ts';

const PAUSE_MILLISECONDS = 20;
const CALLS_AT_REST = 100;
const LIMIT_MILLISECONDS = 250;

/** `url` is the address that Radar prints, with the token after `#`. */
async function timeOneCall(url: URL): Promise<number> {
  await sleep(PAUSE_MILLISECONDS);
  const headers = { authorization: `Bearer ${new URLSearchParams(url.hash.slice(1)).get('token')}` };
  const began = performance.now();
  const response = await fetch(new URL('/api/v1/tasks', url), { headers });
  await response.arrayBuffer();
  if (!response.ok) throw new Error(`The API answered ${response.status}.`);
  return performance.now() - began;
}

function figure(name: string, times: number[]): Figure {
  const [middle, high, worst] = [median(times), quantile(times, 0.99), quantile(times, 1)].map(Math.round);
  return {
    name: `${name}, ${times.length} calls`,
    value: `median ${middle} ms, 99th percentile ${high} ms, worst ${worst} ms`,
    target: { text: `worst under ${LIMIT_MILLISECONDS} ms`, met: quantile(times, 1) < LIMIT_MILLISECONDS },
  };
}

export const benchmark: Benchmark = {
  about: 'GET /api/v1/tasks while `radar start PATH` imports the mailbox',
  async *run(options, scratch) {
    mailFiles(options);
    const command = ['start', options.mailbox, '--all', '--port', '0', '--data', scratch, ...ownerFlags(options)];
    const radar = startRadar(command, runtimes(options)[0]);
    try {
      // It prints its address, and one more line when the import is over.
      const lines = radar.lines[Symbol.asyncIterator]();
      const address = await lines.next();
      if (address.done) await radar.ended;
      const url = new URL(address.value.split(' ').at(-1));
      let importing = true;
      void lines.next().then(() => {
        importing = false;
      });
      const times: number[] = [];
      while (importing) times.push(await timeOneCall(url));
      yield figure('during the import', times);
      yield figure('after it', await repeated(CALLS_AT_REST, () => timeOneCall(url)));
    } finally {
      radar.stop();
      await Promise.allSettled([radar.ended]);
    }
  },
};

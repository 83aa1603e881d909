import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Benchmark, Figure, Options } from './benchmark.ts';
import { ownerFlags } from './mailbox.ts';
import { type RadarServer, startServer, timeStart } from './radar-server.ts';
import { median, quantile, repeated } from './statistics.ts';
import { importedMailbox, type Stock, stock } from './stock.ts';

const [FEW, MANY] = [1000, 100_000];
const [WARM_UP, CALLS] = [100, 500];
const PAUSE_MILLISECONDS = 30;
/** An open pane asks for its status and prompt again this often while changes keep coming. */
const REFRESH_MILLISECONDS = 400;
/** A prime, so that each call is for a message far from the last. */
const STRIDE = 7919;

async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** What the pane does when the user moves to a message: it asks for Radar's id of it, and then for its tasks. */
async function openMessage(server: RadarServer, { messages }: Stock, index: number): Promise<number> {
  await sleep(PAUSE_MILLISECONDS);
  return timed(async () => {
    const { id } = await server.call<{ id: string }>('/outlook/open', messages[(index * STRIDE) % messages.length]);
    await server.call(`/messages/${id}`);
  });
}

const refresh = (server: RadarServer): Promise<unknown> =>
  Promise.all([server.call('/status'), server.call('/prompt')]);

function figure(name: string, times: number[], limit?: number): Figure {
  const [middle, high, worst] = [0.5, 0.95, 1].map((share) => quantile(times, share).toFixed(1));
  return {
    name,
    value: `median ${middle} ms, p95 ${high} ms, worst ${worst} ms, of ${times.length}`,
    target: limit ? { text: `p95 under ${limit} ms`, met: quantile(times, 0.95) < limit } : undefined,
  };
}

async function atRest(data: string, held: Stock, options: Options): Promise<{ messages: number[]; status: number[] }> {
  const server = await startServer(['serve', '--data', data], options);
  try {
    await server.settled();
    const messages = await repeated(WARM_UP + CALLS, (index) => openMessage(server, held, index));
    return { messages: messages.slice(WARM_UP), status: await repeated(40, () => timed(() => refresh(server))) };
  } finally {
    await server.stop();
  }
}

async function duringImport(data: string, held: Stock, options: Options): Promise<number[]> {
  const server = await startServer(
    ['start', options.mailbox, '--all', '--data', data, ...ownerFlags(options)],
    options,
  );
  let importing = true;
  const times: number[] = [];
  const meanwhile = async (step: () => Promise<unknown>): Promise<void> => {
    while (importing) await step();
  };
  try {
    await Promise.all([
      server.nextLine().then(() => {
        importing = false;
      }),
      meanwhile(async () => times.push(await openMessage(server, held, WARM_UP + CALLS + times.length))),
      meanwhile(() => refresh(server).then(() => sleep(REFRESH_MILLISECONDS))),
    ]);
    return times;
  } finally {
    await server.stop();
  }
}

export const benchmark: Benchmark = {
  about: "the pane's requests for one message, when one user has 1,000 and 100,000 tasks",
  async *run(options, scratch) {
    const imported = await importedMailbox(options, scratch);
    const [small, large] = [join(scratch, 'few'), join(scratch, 'many')];
    const [few, many] = [await stock(imported, small, FEW), await stock(imported, large, MANY)];
    const base = await atRest(small, few, options);
    yield figure(`${FEW} tasks, ${few.open} open`, base.messages, 30);
    const { messages, status } = await atRest(large, many, options);
    yield figure(`${MANY} tasks, ${many.open} open`, messages, 30);
    const ratio = quantile(messages, 0.95) / quantile(base.messages, 0.95);
    yield { name: 'the ratio of their p95', value: ratio.toFixed(2), target: { text: 'under 2', met: ratio < 2 } };
    yield figure(`the pane's status and prompt, ${MANY} tasks`, status);
    const start = median(await repeated(options.runs, () => timeStart(large, options)));
    yield {
      name: `a warm start, ${MANY} tasks`,
      value: `${start.toFixed(2)} s`,
      target: { text: 'under 2 s', met: start < 2 },
    };
    yield figure(`${MANY} tasks, during an import`, await duringImport(large, many, options), 150);
  },
};

import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Benchmark, Options } from './benchmark.ts';
import { mailFiles, ownerFlags } from './mailbox.ts';
import { startServer, timeStart } from './radar-server.ts';
import { median, repeated } from './statistics.ts';

const LIMIT_MEGABYTES = 300;
/** The reading process ends after a minute without mail. */
const REST_SECONDS = 80;

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

async function megabytesAt(port: number): Promise<number> {
  const metrics = await (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
  return Number(/^process_resident_memory_bytes (\d+)/m.exec(metrics)?.[1]) / 1e6;
}

async function readAndRest(data: string, options: Options): Promise<number> {
  const port = await freePort();
  const flags = ['--all', '--data', data, '--metrics-port', String(port), ...ownerFlags(options)];
  const server = await startServer(['start', options.mailbox, ...flags], options);
  try {
    await server.nextLine();
    await sleep(REST_SECONDS * 1000);
    return await megabytesAt(port);
  } finally {
    await server.stop();
  }
}

export const benchmark: Benchmark = {
  about: 'the memory of a server that has read the mailbox and rests, and its next start',
  async *run(options, scratch) {
    mailFiles(options);
    const idle = await readAndRest(scratch, options);
    yield {
      name: `resident ${REST_SECONDS} s after the import`,
      value: `${idle.toFixed(0)} MB`,
      target: { text: `under ${LIMIT_MEGABYTES} MB`, met: idle < LIMIT_MEGABYTES },
    };
    const start = median(await repeated(options.runs, () => timeStart(scratch, options)));
    yield { name: 'a warm start', value: `${start.toFixed(2)} s`, target: { text: 'under 2 s', met: start < 2 } };
  },
};

import { setTimeout as sleep } from 'node:timers/promises';
import type { Options } from './benchmark.ts';
import { runtimes, startRadar } from './radar-process.ts';

export interface RadarServer {
  /** Calls the API as the folder's owner; with a body, by POST. */
  call<Reply>(path: string, body?: object): Promise<Reply>;
  /** Resolves when it prints its next line, as it does at the end of an import. */
  nextLine(): Promise<unknown>;
  /** Resolves once no work is due. */
  settled(): Promise<void>;
  stop(): Promise<void>;
}

/** Starts `radar serve` or `radar start` on a free port, and resolves when it has printed its address. */
export async function startServer(args: string[], options: Options): Promise<RadarServer> {
  const radar = startRadar([...args, '--port', '0'], runtimes(options)[0]);
  const lines = radar.lines[Symbol.asyncIterator]();
  const address = await lines.next();
  if (address.done) await radar.ended;
  const url = new URL(address.value.split(' ').at(-1));
  const token = new URLSearchParams(url.hash.slice(1)).get('token');
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };

  async function call<Reply>(path: string, body?: object): Promise<Reply> {
    const request = body && { method: 'POST', body: JSON.stringify(body) };
    const response = await fetch(new URL(`/api/v1${path}`, url), { headers, ...request });
    if (!response.ok) throw new Error(`The API answered ${path} with ${response.status}.`);
    return (await response.json()) as Reply;
  }

  return {
    call,
    nextLine: () => lines.next(),
    async settled() {
      do await sleep(1000);
      while ((await call<{ users: { queued: number }[] }>('/admin/health')).users.some(({ queued }) => queued > 0));
    },
    async stop() {
      radar.stop();
      await Promise.allSettled([radar.ended]);
    },
  };
}

/** Seconds from starting the process to its answer with the list of tasks. */
export async function timeStart(data: string, options: Options): Promise<number> {
  const began = performance.now();
  const server = await startServer(['serve', '--data', data], options);
  try {
    await server.call('/tasks');
    return (performance.now() - began) / 1000;
  } finally {
    await server.stop();
  }
}

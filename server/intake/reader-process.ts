import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import pLimit from 'p-limit';
import type { Damaged } from '../../core/message.ts';
import { MINUTE } from '../../core/time/instant.ts';
import { type MailReader, type ReadMail, type ReadRequest, stoppedEarly } from './read-mail.ts';

export type Asked = { id: number; request: ReadRequest };
export type Answered = { id: number; result: ReadMail | Damaged };

export interface ProcessOptions {
  /** The module that the process runs. */
  module?: URL;
  /** Milliseconds without mail after which it ends. */
  rest?: number;
}

/** One process, from its first message to its end. */
class Host {
  readonly waiting = new Map<number, { resolve(result: Answered['result']): void; reject(error: Error): void }>();
  private readonly child: ChildProcess;
  private asked = 0;
  ended = false;

  constructor(module: URL) {
    this.child = fork(module, { serialization: 'advanced', stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });
    this.child.on('message', ({ id, result }: Answered) => {
      this.waiting.get(id)?.resolve(result);
      this.waiting.delete(id);
    });
    for (const event of ['error', 'exit']) this.child.on(event, () => this.cutOff());
  }

  read(request: ReadRequest): Promise<Answered['result']> {
    return new Promise((resolve, reject) => {
      const id = this.asked++;
      this.child.send({ id, request } satisfies Asked);
      this.waiting.set(id, { resolve, reject });
    });
  }

  /** The messages in hand are not known to be at fault, so they are left to be read again. */
  private cutOff(): void {
    this.ended = true;
    this.child.kill('SIGKILL');
    const error = stoppedEarly();
    for (const { reject } of this.waiting.values()) reject(error);
    this.waiting.clear();
  }

  async end(): Promise<void> {
    if (this.ended) return;
    this.cutOff();
    await once(this.child, 'exit').catch(() => {});
  }
}

/**
 * A server's reader pool, in a process that ends when no mail comes. Stopping its threads would not be enough, since
 * the C library keeps the 100 MB or more that compiling the model's runtime took.
 */
export function readerProcess({
  module = new URL('./reader-child.js', import.meta.url),
  rest = MINUTE,
}: ProcessOptions = {}): MailReader {
  let host: Host | undefined;
  let timer: NodeJS.Timeout | undefined;
  let closed = false;
  const oneByOne = pLimit(1);
  let suspect: Host | undefined;

  async function readWithOthers(request: ReadRequest): Promise<Answered['result']> {
    if (closed) throw stoppedEarly();
    if (!host || host.ended) host = new Host(module);
    return host.read(request);
  }

  /** After a crash, each message that was in hand is read alone. One that crashes that process too is at fault. */
  async function readAlone(request: ReadRequest): Promise<Answered['result']> {
    if (closed) throw stoppedEarly();
    if (!suspect || suspect.ended) suspect = new Host(module);
    try {
      return await suspect.read(request);
    } catch {
      return await readWithOthers({ ...request, unreadable: 'Radar failed while reading this message.' });
    } finally {
      if (oneByOne.pendingCount === 0) await suspect.end();
    }
  }

  return {
    async read(request) {
      try {
        return await readWithOthers(request).catch(() => oneByOne(readAlone, request));
      } finally {
        clearTimeout(timer);
        timer = setTimeout(() => host?.waiting.size === 0 && host.end(), rest).unref();
      }
    },
    async close() {
      closed = true;
      await Promise.all([host?.end(), suspect?.end()]);
    },
  };
}

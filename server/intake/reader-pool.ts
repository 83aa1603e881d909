import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import type { Logger } from 'pino';
import { Piscina } from 'piscina';
import type { Damaged } from '../../core/message.ts';
import { MINUTE } from '../../core/time/instant.ts';
import { loggable } from '../log.ts';
import { type MailReader, type ReadMail, type ReadRequest, stoppedEarly } from './read-mail.ts';

/** Each worker holds the model, so there are few of them, and idle ones stop. */
export const WORKERS = Math.min(2, availableParallelism());
const IDLE_TIMEOUT = MINUTE;

/** With 2 GB or more to spare, V8 lets a heap grow fourfold before it collects. This still holds the largest mail. */
const HEAP = { maxOldGenerationSizeMb: 1280, maxYoungGenerationSizeMb: 12 };

/** The largest mail takes about five, and on a busy machine ten times that. */
const MOST_SECONDS = 180;
const TICK = 1000;

export interface PoolOptions {
  /** The module whose `readMail` the workers run. */
  module?: URL;
  /** How long one message may take. */
  seconds?: number;
}

/** It counts ticks, so that the time in which a laptop sleeps is not held against the message. */
async function within<Result>(seconds: number, work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const limit = new AbortController();
  let left = seconds;
  const timer = setInterval(() => {
    left -= 1;
    if (left <= 0) limit.abort();
  }, TICK);
  return work(limit.signal).finally(() => clearInterval(timer));
}

const causeOf = (error: unknown): string =>
  error instanceof Error && error.name === 'AbortError'
    ? 'Reading this message took too long.'
    : 'Radar failed while reading this message.';

/** Reads mail on worker threads, so that reading never holds up the API, and no one message holds up the rest. */
export function readerPool(
  log: Logger,
  { module = new URL('./read-mail.js', import.meta.url), seconds = MOST_SECONDS }: PoolOptions = {},
): MailReader {
  const pool = new Piscina<ReadRequest, ReadMail | Damaged>({
    filename: module.href,
    name: 'readMail',
    minThreads: 0,
    maxThreads: WORKERS,
    idleTimeout: IDLE_TIMEOUT,
    resourceLimits: HEAP,
  });
  pool.on('error', (error) => log.error(loggable(error), 'A reading worker stopped'));
  // Messages wait here and not in the pool, so that their time starts when a worker is free.
  const inTurn = pLimit(WORKERS);
  // Only enough of a backlog to keep the workers busy stands in line before new mail.
  const behind = pLimit(WORKERS + 1);
  let closed = false;

  /** A message that was cut off by a stop is not at fault, and must not be stored as if it were. */
  function checkOpen(): void {
    if (closed) throw stoppedEarly();
  }

  async function read(request: ReadRequest): Promise<ReadMail | Damaged> {
    checkOpen();
    try {
      return await within(seconds, (signal) => pool.run(request, { signal }));
    } catch (error) {
      checkOpen();
      log.error(loggable(error), 'A message could not be read');
      if (request.unreadable) return { source: request.item.source, cause: request.unreadable };
      return read({ ...request, unreadable: causeOf(error) });
    }
  }

  return {
    read: (request) => (request.backlog ? behind(() => inTurn(read, request)) : inTurn(read, request)),
    close: () => {
      closed = true;
      return pool.destroy();
    },
  };
}

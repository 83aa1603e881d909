import { availableParallelism } from 'node:os';
import type { Logger } from 'pino';
import { Piscina } from 'piscina';
import type { Damaged } from '../../core/message.ts';
import { MINUTE } from '../../core/time/instant.ts';
import { loggable } from '../log.ts';
import type { MailReader, ReadMail, ReadRequest } from './read-mail.ts';

/** Each worker holds the model, so there are few of them, and idle ones stop. */
const WORKERS = Math.min(2, availableParallelism());
const IDLE_TIMEOUT = MINUTE;
const IN_FLIGHT = 8 * WORKERS;

/** Reads mail on worker threads, so that reading never holds up the API. */
export function readerPool(log: Logger): MailReader {
  const pool = new Piscina<ReadRequest, ReadMail | Damaged>({
    filename: new URL('./read-mail.js', import.meta.url).href,
    name: 'readMail',
    minThreads: 0,
    maxThreads: WORKERS,
    idleTimeout: IDLE_TIMEOUT,
  });
  pool.on('error', (error) => log.error(loggable(error), 'A reading worker stopped'));
  return {
    read: (request) =>
      pool.run(request).catch((error) => {
        log.error(loggable(error), 'The extractors failed on a message');
        return pool.run({ ...request, unreadable: 'Radar failed while reading this message.' });
      }),
    close: () => pool.destroy(),
  };
}

/** Maps items to results in order, with several under way at once and no more than that in memory. */
export async function* inOrder<Item, Result>(
  items: AsyncIterable<Item> | Iterable<Item>,
  work: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const pending: Promise<Result>[] = [];
  for await (const item of items) {
    const result = work(item);
    result.catch(() => {}); // A failure surfaces when its turn comes, not as an unhandled rejection before.
    pending.push(result);
    if (pending.length >= IN_FLIGHT) yield* pending.splice(0, 1);
  }
  yield* pending;
}

import { WORKERS } from './reader-pool.ts';

const IN_FLIGHT = 8 * WORKERS;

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

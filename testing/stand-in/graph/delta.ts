import { randomUUID } from 'node:crypto';
import { type Call, GraphError, option, pageSize } from './route.ts';

interface Token {
  /** The first request, whose options the links carry unseen. */
  query: URLSearchParams;
  /** The mailbox's change number that has been reached. */
  reached: number;
  entries?: object[];
  offset: number;
}

export const removal = (id: string): object => ({ id, '@removed': { reason: 'deleted' } });

/** Delta links. One can be followed any number of times, until it expires. */
export class Deltas {
  private readonly tokens = new Map<string, Token>();
  private expiry = new GraphError(410, 'SyncStateNotFound');

  /** Graph has two ways to say so. */
  expire(status: 410 | 400 = 410): void {
    this.tokens.clear();
    this.expiry = new GraphError(status, status === 410 ? 'resyncRequired' : 'syncStateNotFound');
  }

  /** `changesAfter(0, …)` is a first listing. */
  answer(call: Call, changesAfter: (number: number, query: URLSearchParams) => object[]): object {
    const given = option(call, '$skiptoken') || option(call, '$deltatoken');
    const token = given ? this.tokens.get(given) : { query: call.url.searchParams, reached: 0, offset: 0 };
    if (!token) throw this.expiry;
    const { query, offset } = token;
    const entries = token.entries ?? changesAfter(token.reached, query);
    const reached = token.entries ? token.reached : call.mailbox.changeNumber;
    const end = offset + pageSize(call);
    const more = end < entries.length;

    const next = randomUUID();
    this.tokens.set(next, more ? { query, reached, entries, offset: end } : { query, reached, offset: 0 });
    const link = `${call.url.origin}${call.url.pathname}?${more ? '$skiptoken' : '$deltatoken'}=${next}`;
    const value = entries.slice(offset, end);
    return {
      value: call.graph.faults.repeats ? [...value, ...value.slice(0, 1)] : value,
      [more ? '@odata.nextLink' : '@odata.deltaLink']: link,
    };
  }
}

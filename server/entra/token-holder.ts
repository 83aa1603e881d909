import { MINUTE } from '../../core/time/instant.ts';
import type { GraphToken } from './tenant.ts';

/** A token is renewed this long before it ends, so that it outlasts the request that it is for. */
const MARGIN = 5 * MINUTE;

/** Keeps a Graph token in memory. However many ask at once, it is renewed once. */
export class TokenHolder {
  private token?: GraphToken;
  private renewal?: Promise<GraphToken>;

  constructor(private readonly renew: () => Promise<GraphToken>) {}

  async get(): Promise<GraphToken> {
    if (this.token && this.token.expiresAt - MARGIN > Date.now()) return this.token;
    this.renewal ??= this.renew().finally(() => {
      this.renewal = undefined;
    });
    this.token = await this.renewal;
    return this.token;
  }

  set(token: GraphToken): void {
    this.token = token;
  }
}

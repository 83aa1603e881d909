import { MINUTE } from '../../core/time/instant.ts';
import type { GraphToken } from './tenant.ts';

/** A token is renewed this long before it ends, so that it outlasts the request that it is for. */
const MARGIN = 5 * MINUTE;

/** Keeps a Graph token in memory. However many ask at once, it is renewed once. */
export class TokenHolder {
  private token?: GraphToken;
  /** Its end by a timer, which still holds when the clock is set back. */
  private endsAt = 0;
  private renewal?: Promise<GraphToken>;

  constructor(private readonly renew: () => Promise<GraphToken>) {}

  async get(): Promise<GraphToken> {
    if (this.token && Math.min(this.token.expiresAt - Date.now(), this.endsAt - performance.now()) > MARGIN)
      return this.token;
    this.renewal ??= this.renew().finally(() => {
      this.renewal = undefined;
    });
    const token = await this.renewal;
    this.set(token);
    return token;
  }

  set(token: GraphToken): void {
    this.token = token;
    this.endsAt = performance.now() + token.expiresAt - Date.now();
  }
}

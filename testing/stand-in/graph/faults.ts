/**
 * - `throttle`: 429 with a fractional Retry-After; `bare-throttle` has none.
 * - `error` and `unavailable`: 500 and 503, with nothing done.
 * - `drop`: the connection breaks before anything is done.
 * - `timeout` and `lose-reply`: it is done, and then comes a 504 or the connection breaks.
 */
export const FAULTS = ['throttle', 'bare-throttle', 'error', 'unavailable', 'drop', 'timeout', 'lose-reply'] as const;
export type Fault = (typeof FAULTS)[number] | { status: number; code: string; retryAfter?: number };

export class Faults {
  /** One request in so many fails, each time in the next way. 0 is none. */
  oneIn = 0;
  /** Every token is refused. */
  revoked = false;
  /** Each page of a delta names its first entry twice. */
  repeats = false;
  /** Sent mail stays a draft until `graph.flushOutbox()`. */
  slowSending = false;
  /** Milliseconds that each request takes, so that requests overlap. */
  latency = 0;
  /** How many faults there have been. */
  count = 0;
  private seen = 0;
  private planned: { fault: Fault; on: RegExp; times: number }[] = [];

  /** Fails the next requests that match. They are written as `POST /me/messages`. */
  next(fault: Fault, on = /./, times = 1): void {
    this.planned.push({ fault, on, times });
  }

  clear(): void {
    this.planned = [];
  }

  for(request: string): Fault | undefined {
    const plan = this.planned.find(({ on, times }) => times > 0 && on.test(request));
    if (plan) plan.times -= 1;
    this.seen += 1;
    const fault = plan?.fault ?? (this.seen % this.oneIn === 0 ? FAULTS[this.count % FAULTS.length] : undefined);
    if (fault) this.count += 1;
    return fault;
  }
}

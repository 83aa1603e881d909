import { EventEmitter } from 'node:events';
import { type Clock, DAY, HOUR, type Instant, toInstant } from '../../core/time/instant.ts';

const WEEK = 7 * DAY;
const A_MONDAY_MORNING = Date.parse('2024-01-01T00:00:00Z') + 9 * HOUR;

/** The world's time, which starts next Monday and can be hurried, and the server's, which can also be wrong. */
export class Time extends EventEmitter<{ change: [] }> {
  readonly start: Instant = toInstant(A_MONDAY_MORNING + Math.ceil((Date.now() - A_MONDAY_MORNING) / WEEK) * WEEK);
  private ahead = Date.parse(this.start) - Date.now();
  private error = 0;
  readonly clock: Clock = () => toInstant(Date.now() + this.ahead);

  /** How far the server's clock is from this machine's. */
  get shift(): number {
    return this.ahead + this.error;
  }

  pass(milliseconds: number): void {
    this.ahead += milliseconds;
    this.emit('change');
  }

  /** Sets the server's clock wrong by so much, or with 0 right again. */
  skew(milliseconds: number): void {
    this.error = milliseconds;
    this.emit('change');
  }
}

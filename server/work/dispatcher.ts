import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE } from '../../core/time/instant.ts';
import { loggable } from '../log.ts';
import type { Radar } from '../radar.ts';
import { wasSetBack } from './clock.ts';
import { LINES, type Line } from './cluster.ts';
import { Duty } from './duty.ts';

/**
 * How many users of each line a process serves at once. After `patience` a user no longer counts, so that mailboxes
 * which do not answer cannot take every place. In an overloaded process everyone is slow, and `ceiling` then keeps it
 * from taking ever more.
 */
const PLACES: Record<Line, { most: number; patience: number; ceiling: number }> = {
  urgent: { most: 16, patience: 2000, ceiling: 256 },
  backlog: { most: 4, patience: MINUTE, ceiling: 32 },
};

const SWEEP_EVERY = 1000;

/** Takes users from the queue as places come free, and puts in it those whose timers have run out. */
export class Dispatcher {
  private readonly busy: Record<Line, number> = { urgent: 0, backlog: 0 };
  private readonly inHand: Record<Line, number> = { urgent: 0, backlog: 0 };
  private readonly sweeping: Duty;
  private readonly stopping = new AbortController();
  private readonly swept: Promise<void>;
  private filling?: Promise<void>;
  /** The lines in which someone may be waiting. */
  private readonly called = new Set<Line>();
  private failing = false;

  constructor(
    private readonly radar: Radar,
    private readonly serve: (userId: string, line: Line) => Promise<unknown>,
    private readonly places = PLACES,
  ) {
    this.sweeping = new Duty(radar.store.cluster, 'sweep');
    this.swept = this.sweep();
  }

  nudge(...lines: Line[]): void {
    for (const line of lines) this.called.add(line);
    if (this.filling || !this.lineToServe()) return;
    this.filling = this.fill()
      .catch(this.report)
      .finally(() => {
        this.filling = undefined;
        this.nudge();
      });
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.all([this.swept, this.filling]);
  }

  /** One line in the log for each outage. */
  private readonly report = (error: unknown): void => {
    if (!this.failing) this.radar.log.error(loggable(error), 'The work list could not be read or written');
    this.failing = true;
  };

  private freeIn(line: Line): number {
    const { most, ceiling } = this.places[line];
    return Math.min(most - this.busy[line], ceiling - this.inHand[line]);
  }

  private lineToServe(): Line | undefined {
    const hasRoom = (line: Line): boolean => this.freeIn(line) > 0 && !this.stopping.signal.aborted;
    return LINES.find((line) => this.called.has(line) && hasRoom(line));
  }

  private async fill(): Promise<void> {
    for (let line = this.lineToServe(); line; line = this.lineToServe()) {
      this.called.delete(line);
      const free = this.freeIn(line);
      const taken = await this.radar.store.cluster.take(line, free);
      if (taken.length === free) this.called.add(line);
      for (const userId of taken) this.seat(userId, line);
    }
  }

  private async seat(userId: string, line: Line): Promise<void> {
    this.busy[line] += 1;
    this.inHand[line] += 1;
    const served = this.serve(userId, line).catch(this.report);
    await Promise.race([served, sleep(this.places[line].patience, undefined, { ref: false })]);
    this.busy[line] -= 1;
    this.nudge();
    await served;
    this.inHand[line] -= 1;
    this.nudge();
  }

  /** It also finds the work of a process that died. One process sweeps for all. */
  private async sweep(): Promise<void> {
    const { store, clock } = this.radar;
    const { signal } = this.stopping;
    let clockWas = clock();
    while (!signal.aborted) {
      try {
        const now = clock();
        if (await this.sweeping.isMine()) {
          if (wasSetBack(clockWas, now)) await store.agenda.addForAll({ kind: 'resume', clockWas }, now);
          await store.cluster.wake(await store.agenda.due(now));
        }
        clockWas = now;
        this.failing = false;
      } catch (error) {
        this.report(error);
      }
      this.nudge(...LINES);
      await sleep(SWEEP_EVERY, undefined, { signal }).catch(() => {});
    }
  }
}

import { EventEmitter } from 'node:events';
import { setTimeout as sleep, setImmediate as yieldToRequests } from 'node:timers/promises';
import type { Radar } from '../radar.ts';
import { Space } from '../space.ts';
import type { UserTables } from '../store/store.ts';
import type { Work } from '../store/work.ts';
import type { Line } from './cluster.ts';
import { Dispatcher } from './dispatcher.ts';
import { type Job, lineOf } from './job.ts';
import { runJob } from './run-job.ts';

/** A `web` process answers requests and leaves the work to the others. A `worker` only works. */
export type Role = 'both' | 'web' | 'worker';

/** After this long, a user with more to do goes to the back of the line. */
const SHIFT: Record<Line, number> = { urgent: 1000, backlog: 5000 };
const CATCH_UP = 250;
const LOOK_AGAIN = 20;

export interface JobReport {
  kind: Job['kind'];
  outcome: 'done' | 'failed';
  seconds: number;
}

/** Does each user's due work, one job at a time and in order, under a lease that no other process has meanwhile. */
export class Runner {
  readonly jobs = new EventEmitter<{ done: [JobReport] }>();
  /** False when the user was another process's. */
  private readonly shifts = new Map<string, Promise<boolean>>();
  private dispatcher?: Dispatcher;
  private role?: Role;
  private stopped = false;

  constructor(private readonly radar: Radar) {}

  /** Keeps working in the background, and hears of other processes' changes. */
  start(role: Role = 'both'): void {
    const { store, changes } = this.radar;
    this.role = role;
    if (role !== 'web')
      this.dispatcher = new Dispatcher(this.radar, (userId, line) => this.shift(userId, line, SHIFT[line]));
    store.cluster.listen({
      onCommit: (userId) => changes.emit('commit', userId),
      onWake: (line) => this.dispatcher?.nudge(line),
    });
  }

  /**
   * Ends a transaction. If it leaves work due, and no shift is here to see that, the user's wake commits with it.
   * Gives the line to call once it has.
   */
  async noteWork(userId: string, { work }: UserTables): Promise<Line | undefined> {
    if (this.shifts.has(userId) || !(this.dispatcher || this.radar.store.cluster.shared)) return undefined;
    const next = await work.next(this.radar.clock());
    if (next) await work.wake(lineOf(next.lane));
    return next && lineOf(next.lane);
  }

  /** Resolves once nobody has work that is due, or with `userId` once that user has none. */
  async settle(userId?: string): Promise<void> {
    while (!this.stopped) {
      const due = (await this.radar.store.agenda.due(this.radar.clock())).filter(
        (one) => one.userId === (userId ?? one.userId),
      );
      if (due.length === 0) return;
      const worked = await Promise.all(due.map((one) => this.shift(one.userId, 'backlog', Infinity)));
      if (!worked.includes(true)) await sleep(LOOK_AGAIN);
    }
  }

  /** Waits for the user's due work, but only briefly: a reply must not wait for an import or a slow connector. */
  async catchUp(userId: string): Promise<void> {
    const until = performance.now() + CATCH_UP;
    const help = async (): Promise<void> => {
      const length = this.role ? CATCH_UP : Infinity;
      while (
        !this.stopped &&
        performance.now() < until &&
        (await this.radar.store.read(userId).work.next(this.radar.clock()))
      ) {
        if (this.role === 'web' || !(await this.shift(userId, 'backlog', length))) await sleep(LOOK_AGAIN);
      }
    };
    // The caller's own change has committed, and what fails here the sweep takes up.
    await Promise.race([help().catch(() => {}), sleep(CATCH_UP, undefined, { ref: false })]);
  }

  /** Lets the jobs in hand finish. */
  async stop(): Promise<void> {
    this.stopped = true;
    await this.dispatcher?.stop();
    await Promise.allSettled(this.shifts.values());
  }

  private shift(userId: string, line: Line, length: number): Promise<boolean> {
    const known = this.shifts.get(userId);
    if (known) return known;
    const shift = this.underLease(userId, line, length)
      .finally(() => this.shifts.delete(userId))
      .then(async (worked) => {
        // Work may be left, or have come while the lease was given back.
        const left = worked && !this.stopped && (await this.noteWork(userId, this.radar.store.read(userId)));
        if (left) this.radar.store.cluster.call(left);
        return worked;
      });
    this.shifts.set(userId, shift);
    return shift;
  }

  /** A shift in the urgent line stops short of the backlog. One in the backlog's line does all, urgent work first. */
  private async underLease(userId: string, line: Line, length: number): Promise<boolean> {
    const space = this.radar.space(userId);
    const lease = await this.radar.store.cluster.lease(userId);
    if (!lease) return false;
    const began = performance.now();
    try {
      do {
        const work = await space.read.work.next(space.now);
        if (this.stopped || !work || (line === 'urgent' && lineOf(work.lane) === 'backlog')) break;
        await this.run(new Space(this.radar, userId, 'job'), work);
      } while (lease.held && performance.now() - began < length);
    } finally {
      await lease.release();
    }
    return true;
  }

  private async run(space: Space, work: Work): Promise<void> {
    const began = performance.now();
    const outcome = await runJob(space, work);
    this.jobs.emit('done', { kind: work.job.kind, outcome, seconds: (performance.now() - began) / 1000 });
    await yieldToRequests();
  }
}

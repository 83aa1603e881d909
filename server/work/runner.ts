import { setTimeout as sleep, setImmediate as yieldToRequests } from 'node:timers/promises';
import { Refusal } from '../../core/errors.ts';
import { HOUR, later, MINUTE } from '../../core/time/instant.ts';
import { loggable } from '../log.ts';
import type { Radar } from '../radar.ts';
import { byRadar, type Space } from '../space.ts';
import type { Work } from '../store/work.ts';
import { handlerOf } from './handlers.ts';

/** The pause after each failure. Work that outlasts them is parked, where the user sees it. */
const BACK_OFF = [5000, MINUTE, 10 * MINUTE, HOUR, 6 * HOUR];
const SWEEP_EVERY = 1000;
const CATCH_UP = 250;

/** Does each user's due work, one job at a time and in order. Users do not wait for each other. */
export class Runner {
  private readonly draining = new Map<string, Promise<void>>();
  private sweeper?: NodeJS.Timeout;
  private stopped = false;

  constructor(private readonly radar: Radar) {}

  /** Keeps working in the background. The sweep finds timers, and work that another process left. */
  start(): void {
    const report = (error: unknown): void => this.radar.log.error(loggable(error), 'The work list could not be read');
    this.radar.changes.on('commit', (userId) => this.drain(userId).catch(report));
    this.sweeper = setInterval(() => this.sweep().catch(report), SWEEP_EVERY);
  }

  /** Resolves once nobody has work that is due. */
  async settle(): Promise<void> {
    while (!this.stopped && (await this.sweep()));
  }

  /** Waits for the user's due work, but only briefly: a reply must not wait for an import or a slow connector. */
  async catchUp(userId: string): Promise<void> {
    await Promise.race([this.drain(userId), sleep(CATCH_UP, undefined, { ref: false })]);
  }

  /** Lets the jobs in hand finish. */
  async stop(): Promise<void> {
    this.stopped = true;
    clearInterval(this.sweeper);
    await Promise.allSettled(this.draining.values());
  }

  private async sweep(): Promise<boolean> {
    const due = await this.radar.store.agenda.usersDue(this.radar.clock());
    await Promise.all(due.map((userId) => this.drain(userId)));
    return due.length > 0;
  }

  private drain(userId: string): Promise<void> {
    const running =
      this.draining.get(userId) ?? this.runAll(this.radar.space(userId)).finally(() => this.draining.delete(userId));
    this.draining.set(userId, running);
    return running;
  }

  private async runAll(space: Space): Promise<void> {
    while (!this.stopped) {
      const work = await space.read.work.next(space.now);
      if (!work) return;
      await this.run(space, work).catch((error) => this.backOff(space, work, error));
      await yieldToRequests();
    }
  }

  private async run(space: Space, work: Work): Promise<void> {
    const handler = handlerOf(work.job);
    if (!handler.deletes && !(await space.read.account.policy()).enrolled) {
      // Checked again under the lock, since enrolling takes work off the shelf only once.
      return space.write(async (tx) => {
        if (!(await tx.account.policy()).enrolled) await tx.work.shelve(work);
      });
    }
    const commit = await handler.prepare(work.job, space);
    await space.write(async (tx) => {
      if (await tx.work.finish(work)) await commit(tx);
    });
  }

  private async backOff(space: Space, work: Work, error: unknown): Promise<void> {
    // When the user got there first, the job only has to read again.
    const overtaken = error instanceof Refusal && error.code === 'conflict' && work.attempts < BACK_OFF.length - 1;
    const pause = overtaken ? 0 : BACK_OFF[work.attempts];
    if (!overtaken) this.radar.log.warn({ ...loggable(error), job: work.job.kind, user: space.userId }, 'A job failed');
    await space.write(async (tx) => {
      await tx.work.postpone(work, work.attempts + 1, pause === undefined ? null : later(tx.now, pause));
      const taskId = ('taskId' in work.job && work.job.taskId) || null;
      if (pause === undefined) await tx.record('work.parked', byRadar(), taskId, { job: work.job.kind });
    });
  }
}

import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import type { Instant } from '../../core/time/instant.ts';
import { type Job, LANES, type Lane } from '../work/job.ts';
import { count } from './queries.ts';
import type { Database, Scope } from './tables.ts';

export interface Work {
  /** Adding work under a key that is in use replaces what was there. */
  key: string;
  /** New each time, so that finishing the old work does not remove its replacement. */
  ticket: string;
  job: Job;
  runAt: Instant;
  attempts: number;
}

export interface NewWork extends Pick<Work, 'job' | 'runAt'> {
  key?: string;
  taskId?: string;
  lane?: Lane;
  /** It waits, unseen, for a specialist that is away. */
  held?: boolean;
}

const toWork = (row: { key: string; ticket: string; job: string; run_at: string; attempts: number }): Work => ({
  key: row.key,
  ticket: row.ticket,
  job: JSON.parse(row.job),
  runAt: row.run_at,
  attempts: row.attempts,
});

/** Beside 0 and 1, a value of `parked`: the work waits until Radar serves its user again. */
const SHELVED = 2;
/** Another: it waits for a specialist that is away. */
const HELD = 3;

/** One user's pending jobs and timers. */
export class WorkList {
  constructor(private readonly scope: Scope) {}

  private get rows() {
    return this.scope.db.selectFrom('work').selectAll().where('user_id', '=', this.scope.userId);
  }

  private get deletion() {
    return this.scope.db.deleteFrom('work').where('user_id', '=', this.scope.userId);
  }

  async add({ key, job, runAt, taskId, lane = 'tasks', held }: NewWork): Promise<void> {
    const { db, userId } = this.scope;
    const ticket = randomUUID();
    const values = {
      ticket,
      number: sql<number>`(select coalesce(max(number), 0) + 1 from work where user_id = ${userId})`,
      task_id: taskId ?? null,
      lane: LANES.indexOf(lane),
      run_at: runAt,
      attempts: 0,
      parked: held ? HELD : 0,
      job: JSON.stringify(job),
    };
    await db
      .insertInto('work')
      .values({ user_id: userId, key: key ?? ticket, ...values })
      .onConflict((conflict) => conflict.columns(['user_id', 'key']).doUpdateSet(values))
      .execute();
  }

  /** Lane by lane, since for all lanes at once SQLite would sort every due job. */
  async next(now: Instant): Promise<Work | undefined> {
    const due = this.rows.where('parked', '=', 0).where('run_at', '<=', now);
    for (const lane of LANES.keys()) {
      const row = await due.where('lane', '=', lane).orderBy('run_at').orderBy('number').limit(1).executeTakeFirst();
      if (row) return toWork(row);
    }
    return undefined;
  }

  /** False when the work was done, dropped or replaced meanwhile. */
  async finish({ key, ticket }: Work): Promise<boolean> {
    return (
      (await this.deletion.where('key', '=', key).where('ticket', '=', ticket).executeTakeFirstOrThrow())
        .numDeletedRows > 0n
    );
  }

  async drop(key: string): Promise<void> {
    await this.deletion.where('key', '=', key).execute();
  }

  async dropOfTask(taskId: string, keyPrefix = ''): Promise<void> {
    await this.deletion.where('task_id', '=', taskId).where('key', 'like', `${keyPrefix}%`).execute();
  }

  async release(): Promise<void> {
    const own = this.scope.db.updateTable('work').where('user_id', '=', this.scope.userId);
    await own.set({ parked: 0 }).where('parked', '=', HELD).execute();
  }

  /** Tries again at `runAt` or, with null, parks it. */
  async postpone({ key, ticket }: Work, attempts: number, runAt: Instant | null): Promise<void> {
    await this.scope.db
      .updateTable('work')
      .set({ attempts, parked: Number(runAt === null), run_at: runAt ?? undefined })
      .where('user_id', '=', this.scope.userId)
      .where('key', '=', key)
      .where('ticket', '=', ticket)
      .execute();
  }

  async shelve({ key }: Work): Promise<void> {
    const own = this.scope.db.updateTable('work').where('user_id', '=', this.scope.userId);
    await own.set({ parked: SHELVED }).where('key', '=', key).execute();
  }

  async takeOffShelf(): Promise<void> {
    const own = this.scope.db.updateTable('work').where('user_id', '=', this.scope.userId);
    await own.set({ parked: 0 }).where('parked', '=', SHELVED).execute();
  }

  /** How much is due and not yet done, and how much of all the work has failed and will be tried again. */
  async backlog(now: Instant): Promise<{ due: number; retrying: number }> {
    const pending = this.rows.where('parked', '=', 0);
    return {
      due: await count(pending.where('run_at', '<=', now)),
      retrying: await count(pending.where('attempts', '>', 0)),
    };
  }

  async parked(): Promise<Work[]> {
    return (await this.rows.where('parked', '=', 1).orderBy('number').execute()).map(toWork);
  }
}

/** When anyone next has work. It tells ids and times only. */
export class Agenda {
  constructor(private readonly db: Database) {}

  private get pending() {
    return this.db.selectFrom('work').where('parked', '=', 0);
  }

  async usersDue(now: Instant): Promise<string[]> {
    return (await this.pending.select('user_id').distinct().where('run_at', '<=', now).execute()).map(
      (row) => row.user_id,
    );
  }

  async nextAt(): Promise<Instant | undefined> {
    return (await this.pending.select('run_at').orderBy('run_at').limit(1).executeTakeFirst())?.run_at;
  }
}

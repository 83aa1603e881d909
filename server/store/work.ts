import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import type { Instant } from '../../core/time/instant.ts';
import type { Span } from '../../core/time/spans.ts';
import type { Line, Wake } from '../work/cluster.ts';
import { type Job, LANES, type Lane, lineOf } from '../work/job.ts';
import { count } from './queries.ts';
import type { Database, Scope, Tables } from './tables.ts';

export interface Work {
  /** Adding work under a key that is in use replaces what was there. */
  key: string;
  /** New each time, so that finishing the old work does not remove its replacement. */
  ticket: string;
  job: Job;
  runAt: Instant;
  attempts: number;
  lane: Lane;
}

export interface NewWork extends Pick<Work, 'job' | 'runAt'> {
  key?: string;
  taskId?: string;
  lane?: Lane;
  /** It waits, unseen, for a specialist that is away. */
  held?: boolean;
}

const laneOf = (number: number): Lane => LANES[number] ?? 'backlog';

const toWork = (row: Tables['work']): Work => ({
  key: row.key,
  ticket: row.ticket,
  job: JSON.parse(row.job),
  runAt: row.run_at,
  attempts: row.attempts,
  lane: laneOf(row.lane),
});

/** Beside 0 and 1, a value of `parked`: the work waits until Radar serves its user again. */
const SHELVED = 2;
/** Another: it waits for a specialist that is away. */
const HELD = 3;

const ROWS_AT_A_TIME = 16;

export interface Waker {
  wake(wakes: Wake[], db: Database): Promise<void>;
}

/** One user's pending jobs and timers. */
export class WorkList {
  private readonly added = new Map<string, NewWork>();

  constructor(private readonly scope: Scope & { cluster: Waker }) {}

  private get rows() {
    return this.scope.db.selectFrom('work').selectAll().where('user_id', '=', this.scope.userId);
  }

  private get deletion() {
    return this.scope.db.deleteFrom('work').where('user_id', '=', this.scope.userId);
  }

  async add(work: NewWork): Promise<void> {
    const key = work.key ?? randomUUID();
    this.added.delete(key);
    this.added.set(key, work);
    if (this.scope.within !== 'transaction') await this.flush();
  }

  /** A transaction asks for the same jobs many times over, so what it adds is stored in one go. */
  async flush(): Promise<void> {
    const { db, userId } = this.scope;
    const added = [...this.added];
    this.added.clear();
    const last = sql`(select coalesce(max(number), 0) from work where user_id = ${userId})`;
    while (added.length > 0) {
      const rows = added.splice(0, ROWS_AT_A_TIME).map(
        ([key, { job, runAt, taskId = null, lane = 'tasks', held }], index) =>
          sql`(${userId}, ${key}, ${randomUUID()}, ${last} + ${sql.lit(index + 1)}, ${taskId}, ${LANES.indexOf(lane)},
            ${runAt}, 0, ${held ? HELD : 0}, ${JSON.stringify(job)})`,
      );
      await sql`insert into work (user_id, key, ticket, number, task_id, lane, run_at, attempts, parked, job)
        values ${sql.join(rows)}
        on conflict (user_id, key) do update set ticket = excluded.ticket, number = excluded.number,
          task_id = excluded.task_id, lane = excluded.lane, run_at = excluded.run_at, attempts = 0,
          parked = excluded.parked, job = excluded.job`.execute(db);
    }
  }

  /** Lane by lane, since for all lanes at once SQLite would sort every due job. */
  async next(now: Instant): Promise<Work | undefined> {
    await this.flush();
    const { db, userId } = this.scope;
    const firsts = LANES.map(
      (_, lane) => sql`select * from (select * from work
        where user_id = ${userId} and parked = 0 and lane = ${sql.lit(lane)} and run_at <= ${now}
        order by run_at, number limit 1) as earliest`,
    );
    const { rows } = await sql<Tables['work']>`${sql.join(firsts, sql` union all `)} order by lane limit 1`.execute(db);
    return rows.map(toWork)[0];
  }

  /** Puts the user in the queue, and in a transaction does so as part of it. */
  wake(line: Line): Promise<void> {
    const { db, userId, cluster } = this.scope;
    return cluster.wake([{ userId, line }], db);
  }

  /** False when the work was done, dropped or replaced meanwhile. */
  async finish({ key, ticket }: Work): Promise<boolean> {
    await this.flush();
    return (
      (await this.deletion.where('key', '=', key).where('ticket', '=', ticket).executeTakeFirstOrThrow())
        .numDeletedRows > 0n
    );
  }

  async drop(key: string): Promise<void> {
    await this.flush();
    await this.deletion.where('key', '=', key).execute();
  }

  async dropOfTask(taskId: string, keyPrefix = ''): Promise<void> {
    await this.flush();
    await this.deletion.where('task_id', '=', taskId).where('key', 'like', `${keyPrefix}%`).execute();
  }

  async release(): Promise<void> {
    await this.flush();
    const own = this.scope.db.updateTable('work').where('user_id', '=', this.scope.userId);
    await own.set({ parked: 0 }).where('parked', '=', HELD).execute();
  }

  /** Tries again at `runAt` or, with null, parks it. */
  async postpone({ key, ticket }: Work, attempts: number, runAt: Instant | null): Promise<void> {
    await this.flush();
    await this.scope.db
      .updateTable('work')
      .set({ attempts, parked: Number(runAt === null), run_at: runAt ?? undefined })
      .where('user_id', '=', this.scope.userId)
      .where('key', '=', key)
      .where('ticket', '=', ticket)
      .execute();
  }

  async shelve({ key }: Work): Promise<void> {
    await this.flush();
    const own = this.scope.db.updateTable('work').where('user_id', '=', this.scope.userId);
    await own.set({ parked: SHELVED }).where('key', '=', key).execute();
  }

  async takeOffShelf(): Promise<void> {
    await this.flush();
    const own = this.scope.db.updateTable('work').where('user_id', '=', this.scope.userId);
    await own.set({ parked: 0 }).where('parked', '=', SHELVED).execute();
  }

  /** How much is due and not yet done, and how much of all the work has failed and will be tried again. */
  async backlog(now: Instant): Promise<{ due: number; retrying: number }> {
    await this.flush();
    const pending = this.rows.where('parked', '=', 0);
    return {
      due: await count(pending.where('run_at', '<=', now)),
      retrying: await count(pending.where('attempts', '>', 0)),
    };
  }

  /** What is to run after `start`, and by `end`. */
  async between({ start, end }: Span): Promise<Work[]> {
    await this.flush();
    const pending = this.rows.where('parked', '=', 0);
    return (await pending.where('run_at', '>', start).where('run_at', '<=', end).execute()).map(toWork);
  }

  async parked(): Promise<Work[]> {
    await this.flush();
    return (await this.rows.where('parked', '=', 1).orderBy('number').execute()).map(toWork);
  }
}

/** When anyone next has work. It tells ids and times only. */
export class Agenda {
  constructor(private readonly db: Database) {}

  private get pending() {
    return this.db.selectFrom('work').where('parked', '=', 0);
  }

  /** Who has work that is due, and in which line the first of it puts them. */
  async due(now: Instant): Promise<Wake[]> {
    const rows = this.pending.select(({ fn }) => ['user_id', fn.min('lane').as('lane')]).where('run_at', '<=', now);
    return (await rows.groupBy('user_id').execute()).map((row) => ({
      userId: row.user_id,
      line: lineOf(laneOf(row.lane)),
    }));
  }

  /** Gives every user this job, to be done before any other. In one order, or two starts could deadlock. */
  async addForAll(job: Job, now: Instant): Promise<void> {
    await sql`insert into work (user_id, key, ticket, number, lane, run_at, attempts, parked, job)
      select id, ${job.kind}, ${randomUUID()}, 0, 0,
        coalesce((select min(run_at) from work where user_id = id and parked = 0 and lane = 0 and run_at < ${now}), ${now}),
        0, 0, ${JSON.stringify(job)}
      from users where true order by id
      on conflict (user_id, key) do update set ticket = excluded.ticket, run_at = excluded.run_at, attempts = 0, parked = 0
    `.execute(this.db);
  }

  async nextAt(): Promise<Instant | undefined> {
    return (await this.pending.select('run_at').orderBy('run_at').limit(1).executeTakeFirst())?.run_at;
  }
}

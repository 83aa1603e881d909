import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import type { Instant } from '../../core/time/instant.ts';
import { LANES, type Lane } from '../work/job.ts';
import type { Slot } from './memory.ts';
import { count } from './queries.ts';
import type { Database } from './tables.ts';

const PATIENCE = 2000;

export interface Queue {
  lanes: { lane: Lane; due: number; oldest: Instant | null }[];
  retrying: number;
  parked: number;
}

export interface Mailboxes {
  watched: number;
  failing: number;
  /** The earliest of the times at which each was last read. */
  stalest: Instant | null;
}

/** The codes by which SQLite and PostgreSQL say that the fault is in their own state, not in the query. */
const OUTAGES: [code: RegExp, cause: string][] = [
  [/^(SQLITE_FULL|53100)$/, "The disk of Radar's database is full."],
  [/^(SQLITE_BUSY.*|53300|55P03|57014)$/, "Radar's database is too busy."],
  [/^(SQLITE_READONLY.*|25006)$/, "Radar's database takes no changes at present."],
  [/^(SQLITE_(IOERR|CANTOPEN).*|08[0P]0\d|57P0\d)$/, 'Radar cannot reach its database.'],
];

/** How the database and the work in it are doing, over all users. It tells counts and times only. */
export class Vitals {
  private probe?: Promise<boolean>;

  constructor(private readonly db: Database) {}

  /** Callers share one query, so that asking often adds nothing to a struggling database's load. */
  answers(): Promise<boolean> {
    this.probe ??= Promise.race([
      this.db.selectFrom('users').select('id').limit(1).execute().then(Boolean),
      sleep(PATIENCE, false, { ref: false }),
    ])
      .catch(() => false)
      .finally(() => {
        this.probe = undefined;
      });
    return this.probe;
  }

  /** What is wrong with the database, if that is why something failed. A lost connection has no code, so it is asked. */
  async outageBehind(error: unknown): Promise<string | undefined> {
    const code = error instanceof Error && 'code' in error ? String(error.code) : '';
    const known = OUTAGES.find(([pattern]) => pattern.test(code));
    return known?.[1] ?? ((await this.answers()) ? undefined : 'Radar cannot reach its database.');
  }

  async queue(now: Instant): Promise<Queue> {
    const pending = this.db.selectFrom('work').where('parked', '=', 0);
    const due = await pending
      .select(['lane', sql<number | string>`count(*)`.as('total'), sql<string>`min(run_at)`.as('oldest')])
      .where('run_at', '<=', now)
      .groupBy('lane')
      .execute();
    return {
      lanes: LANES.map((lane, index) => {
        const row = due.find((one) => one.lane === index);
        return { lane, due: Number(row?.total ?? 0), oldest: row?.oldest ?? null };
      }),
      retrying: await count(pending.where('attempts', '>', 0)),
      parked: await count(this.db.selectFrom('work').where('parked', '=', 1)),
    };
  }

  /** Those that Radar is to read again: not an export, and not the mailbox of someone who is left out. */
  async mailboxes(lastRead: Slot<Instant | null>, problem: Slot<unknown>): Promise<Mailboxes> {
    const memoryOf = ({ key }: Slot<unknown>) =>
      sql`(select nullif(value, 'null') from memory where user_id = work.user_id and key = ${key})`;
    const { watched, failing, stalest } = await this.db
      .selectFrom('work')
      .where('key', '=', 'sync')
      .where('parked', 'in', [0, 1])
      .select([
        sql<number | string>`count(*)`.as('watched'),
        sql<number | string>`count(${memoryOf(problem)})`.as('failing'),
        sql<string | null>`min(${memoryOf(lastRead)})`.as('stalest'),
      ])
      .executeTakeFirstOrThrow();
    return { watched: Number(watched), failing: Number(failing), stalest: JSON.parse(stalest ?? 'null') };
  }
}

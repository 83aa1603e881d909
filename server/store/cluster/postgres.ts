import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { CompiledQuery, sql } from 'kysely';
import type pg from 'pg';
import PgBoss from 'pg-boss';
import { type Cluster, type Lease, LINES, type Line, type Listener, type Wake } from '../../work/cluster.ts';
import type { Database } from '../tables.ts';
import { Session } from './session.ts';

/** Commits are announced in batches, and outside their transactions, because NOTIFY makes commits wait for each other. */
const GATHER = 50;
/** Within the 8,000 bytes that a notification holds. */
const IDS_AT_A_TIME = 200;

const through = (db: Database): PgBoss.Db => ({
  executeSql: (text, values = []) => db.executeQuery(CompiledQuery.raw(text, values)),
});

/** Any number of processes on PostgreSQL. The queue is pg-boss's, in a schema beside Radar's own. */
export class PostgresCluster implements Cluster {
  readonly shared = true;
  private readonly self = randomUUID();
  private readonly changed = new Set<string>();
  private listener?: Listener;
  private announcing?: Promise<void>;

  private constructor(
    private readonly db: Database,
    private readonly boss: PgBoss,
    private readonly session: Session,
    private readonly channel: string,
  ) {}

  static async open(db: Database, config: pg.ClientConfig, schema: string): Promise<PostgresCluster> {
    const name = `${
      schema === 'public'
        ? 'radar'
        : schema
            .toLowerCase()
            .replace(/\W|^\d/g, '_')
            .slice(0, 44)
    }_queue`;
    // A wake is deleted as it is taken, which leaves pg-boss nothing to supervise.
    const boss = new PgBoss({ db: through(db), schema: name, supervise: false, schedule: false });
    boss.on('error', () => {}); // Only its refresh of the list of queues reports here, and that is tried again.
    await db.transaction().execute(async (turn) => {
      await sql`select pg_advisory_xact_lock(hashtextextended(${name}, 0))`.execute(turn);
      await boss.start();
      for (const line of LINES) await boss.createQueue(line, { name: line, policy: 'short' });
    });
    return new PostgresCluster(db, boss, new Session(config, name), name);
  }

  /** Given a transaction, the wakes commit with it. */
  async wake(wakes: Wake[], db = this.db): Promise<void> {
    if (wakes.length === 0) return;
    // In one order, or two processes could each wait for the other's.
    const jobs = wakes
      .map(({ userId, line }) => ({ name: line, singletonKey: userId, data: { userId } }))
      .sort((a, b) => (a.singletonKey < b.singletonKey ? -1 : 1));
    await this.boss.insert(jobs, { db: through(db) });
  }

  take(line: Line, most: number): Promise<string[]> {
    return this.db.transaction().execute(async (transaction) => {
      const db = through(transaction);
      const jobs = await this.boss.fetch<{ userId: string }>(line, { batchSize: most, db });
      const ids = jobs.map(({ id }) => id);
      if (ids.length > 0) await this.boss.deleteJob(line, ids, { db });
      return jobs.map(({ data }) => data.userId);
    });
  }

  lease(name: string): Promise<Lease | null> {
    return this.session.lease(name);
  }

  announce(userId: string): void {
    this.changed.add(userId);
    this.announcing ??= this.flush();
  }

  call(line: Line): void {
    this.listener?.onWake(line);
    this.announce(line);
  }

  /** A notification is its sender, and then the names of lines and the ids of users. */
  listen(listener: Listener): void {
    this.listener = listener;
    this.session.listen((payload) => {
      const [sender, ...words] = payload.split(' ');
      for (const word of sender === this.self ? [] : words) {
        const line = LINES.find((name) => name === word);
        if (line) listener.onWake(line);
        else listener.onCommit(word);
      }
    });
  }

  async close(): Promise<void> {
    await this.announcing;
    await this.boss.stop({ graceful: false });
    await this.session.close();
  }

  private async flush(): Promise<void> {
    await sleep(GATHER);
    while (this.changed.size > 0) {
      const userIds = [...this.changed].slice(0, IDS_AT_A_TIME);
      for (const userId of userIds) this.changed.delete(userId);
      const notify = sql`select pg_notify(${this.channel}, ${[this.self, ...userIds].join(' ')})`;
      await notify.execute(this.db).catch(() => {}); // Panes and workers also look by themselves.
    }
    this.announcing = undefined;
  }
}

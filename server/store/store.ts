import { Kysely, sql } from 'kysely';
import type { Cluster } from '../work/cluster.ts';
import { AuditLog, AuditTrail } from './audit.ts';
import { Briefings } from './briefings.ts';
import { alone } from './cluster/alone.ts';
import { Copies } from './copies.ts';
import { Correspondence } from './correspondence.ts';
import { connectionTo, dialectFor, type Location, schemaOf } from './dialects.ts';
import { Notices, Questions } from './dialog.ts';
import { Events } from './events.ts';
import { Expectations } from './expectations.ts';
import { Facts } from './facts.ts';
import { Holdings } from './holdings.ts';
import { Judgements } from './judgements.ts';
import { StoredMail } from './mail.ts';
import { Memory } from './memory.ts';
import { migrate } from './migrate.ts';
import { Plans } from './plans.ts';
import { PlugIns } from './plug-ins.ts';
import { Policies } from './policies.ts';
import { Rules } from './rules.ts';
import { Snapshots } from './snapshots.ts';
import type { Database, Scope, Tables } from './tables.ts';
import { Tasks } from './tasks.ts';
import { Account, Users } from './users.ts';
import { Vitals } from './vitals.ts';
import { Agenda, type Waker, WorkList } from './work.ts';

const tablesOf = (scope: Scope & { cluster: Waker }) => ({
  account: new Account(scope),
  audit: new AuditTrail(scope),
  events: new Events(scope),
  holdings: new Holdings(scope),
  mail: new StoredMail(scope),
  correspondence: new Correspondence(scope),
  copies: new Copies(scope),
  tasks: new Tasks(scope),
  work: new WorkList(scope),
  questions: new Questions(scope),
  notices: new Notices(scope),
  judgements: new Judgements(scope),
  memory: new Memory(scope),
  plans: new Plans(scope),
  snapshots: new Snapshots(scope),
  expectations: new Expectations(scope),
  rules: new Rules(scope),
  facts: new Facts(scope),
  briefings: new Briefings(scope),
});

/** One user's rows. Nothing here can reach another's. */
export type UserTables = ReturnType<typeof tablesOf>;

export class Store {
  readonly users: Users;
  readonly agenda: Agenda;
  readonly plugIns: PlugIns;
  readonly policies: Policies;
  readonly audit: AuditLog;
  readonly vitals: Vitals;

  private constructor(
    private readonly db: Database,
    private readonly postgres: boolean,
    readonly cluster: Cluster,
  ) {
    this.users = new Users(db);
    this.agenda = new Agenda(db);
    this.plugIns = new PlugIns(db);
    this.policies = new Policies(db);
    this.audit = new AuditLog(db);
    this.vitals = new Vitals(db);
  }

  /** Opens the data, creating it or bringing it to today's format. */
  static async open(location: Location): Promise<Store> {
    const db = new Kysely<Tables>({ dialect: await dialectFor(location) });
    try {
      if ('file' in location) {
        await migrate(db);
        return new Store(db, false, alone());
      }
      const schema = await schemaOf(db);
      await migrate(db, schema);
      const { PostgresCluster } = await import('./cluster/postgres.ts');
      return new Store(db, true, await PostgresCluster.open(db, connectionTo(location), schema));
    } catch (error) {
      await db.destroy();
      throw error;
    }
  }

  read(userId: string, within?: 'job'): UserTables {
    return tablesOf({ db: this.db, userId, postgres: this.postgres, cluster: this.cluster, within });
  }

  /** One transaction under the user's lock. `change` must await only the tables that it is handed: others would hang. */
  write<Result>(userId: string, change: (tables: UserTables) => Promise<Result>): Promise<Result> {
    return this.db.transaction().execute(async (db) => {
      if (this.postgres) await db.selectFrom('users').select('id').where('id', '=', userId).forNoKeyUpdate().execute();
      const tables = tablesOf({ db, userId, postgres: this.postgres, cluster: this.cluster, within: 'transaction' });
      const result = await change(tables);
      await tables.work.flush();
      return result;
    });
  }

  /**
   * Clears what deleted rows have left in SQLite's log, and with `rewrite` in the free space of its file too.
   * False if another process was in the way, or on PostgreSQL, whose files are its own admin's to clear.
   */
  async scrub(rewrite = false): Promise<boolean> {
    if (this.postgres) return false;
    if (rewrite) await sql`vacuum`.execute(this.db);
    const { rows } = await sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(this.db);
    return rows[0]?.busy === 0;
  }

  async close(): Promise<void> {
    await this.cluster.close();
    await this.db.destroy();
  }
}

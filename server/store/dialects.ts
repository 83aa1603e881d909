import type { Database, Statement } from 'better-sqlite3';
import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Kysely,
  PostgresDialect,
  PostgresIntrospector,
  SqliteAdapter,
  SqliteDialect,
  SqliteDriver,
  sql,
  type TableMetadata,
} from 'kysely';
import type { ClientConfig, PoolClient } from 'pg';
import type { Tables } from './tables.ts';

export type Location =
  /** A `throwAway` store skips syncing to disk. */
  { file: string; throwAway?: boolean } | { url: string; schema?: string };

/** Takes the write lock at once, so that another process cannot make the transaction fail half way. */
class ImmediateDriver extends SqliteDriver {
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw('begin immediate'));
  }
}

/** SQLite can roll back a schema change, though Kysely assumes not. Without this, a crash leaves half a migration. */
class AtomicMigrations extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

const MOST_STATEMENTS = 500;

/** Kysely prepares every query anew. That takes as long as running it, and holds memory until the next collection. */
function reuseStatements(database: Database): void {
  const prepare = database.prepare.bind(database);
  const statements = new Map<string, Statement>();
  const reuse = (text: string): Statement => {
    if (statements.size >= MOST_STATEMENTS) statements.clear();
    const statement = statements.get(text) ?? prepare(text);
    statements.set(text, statement);
    return statement;
  };
  Object.assign(database, { prepare: reuse });
}

async function sqlite(file: string, throwAway: boolean): Promise<Dialect> {
  const { default: Sqlite } = await import('better-sqlite3');
  const database = new Sqlite(file, { timeout: 30_000 });
  database.pragma('journal_mode = WAL');
  database.pragma(`synchronous = ${throwAway ? 'OFF' : 'FULL'}`);
  database.pragma('foreign_keys = ON');
  database.pragma('secure_delete = ON');
  reuseStatements(database);
  return Object.assign(new SqliteDialect({ database }), {
    createDriver: () => new ImmediateDriver({ database }),
    createAdapter: () => new AtomicMigrations(),
  });
}

type Server = Extract<Location, { url: string }>;

export const connectionTo = ({ url, schema }: Server): ClientConfig => ({
  connectionString: url,
  options: schema && `-c search_path=${schema}`,
  application_name: 'radar',
  keepAlive: true,
  keepAliveInitialDelayMillis: 30_000,
  connectionTimeoutMillis: 30_000,
});

/**
 * PostgreSQL then finds within a minute that a machine has gone, and frees its leases and locks. Keep-alives alone
 * would not do, since none is sent while an answer or a notification is on its way.
 */
export const WATCH_FOR_SILENCE = [
  'set tcp_keepalives_idle = 30',
  'set tcp_keepalives_interval = 10',
  'set tcp_keepalives_count = 3',
  "set tcp_user_timeout = '1min'",
  "set idle_in_transaction_session_timeout = '1min'",
].join('; ');

/** PostgreSQL plans a named statement once for each connection, and planning is most of what a small query costs. */
function nameStatements(client: PoolClient): void {
  const query = client.query.bind(client);
  const names = new Map<string, string>();
  const named = (text: string, values?: unknown[]): unknown => {
    if (!values?.length) return query(text);
    if (!names.has(text) && names.size < MOST_STATEMENTS) names.set(text, `s${names.size}`);
    return query({ name: names.get(text), text, values });
  };
  Object.assign(client, { query: named });
}

/** At each start the migrator looks for its two tables, and for that Kysely would read every column of every schema. */
function ownTablesOnly(db: Kysely<Tables>): PostgresIntrospector {
  async function getTables(): Promise<TableMetadata[]> {
    const { rows } = await sql<{ name: string; schema: string }>`select tablename as name, schemaname as schema
      from pg_tables where schemaname = current_schema()`.execute(db);
    return rows.map((row) => ({ ...row, isView: false, columns: [] }));
  }
  return Object.assign(new PostgresIntrospector(db), { getTables });
}

async function postgres(server: Server): Promise<Dialect> {
  const { default: pg } = await import('pg');
  const pool = new pg.Pool({
    ...connectionTo(server),
    idleTimeoutMillis: 60_000,
    onConnect: (client) => client.on('error', () => {}).query(WATCH_FOR_SILENCE),
  });
  // A connection that drops fails its query, and is replaced. Unheard, its error would also end the process.
  pool.on('error', () => {});
  pool.on('connect', nameStatements);
  return Object.assign(new PostgresDialect({ pool }), { createIntrospector: ownTablesOnly });
}

export async function schemaOf(db: Kysely<Tables>): Promise<string> {
  const { rows } = await sql<{ name: string | null }>`select current_schema() as name`.execute(db);
  if (rows[0]?.name) return rows[0].name;
  throw new Error('The search_path of this PostgreSQL user names no schema that exists.');
}

export const dialectFor = (location: Location): Promise<Dialect> =>
  'file' in location ? sqlite(location.file, location.throwAway ?? false) : postgres(location);

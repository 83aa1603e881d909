import type { Database, Statement } from 'better-sqlite3';
import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Kysely,
  PostgresDialect,
  SqliteAdapter,
  SqliteDialect,
  SqliteDriver,
  sql,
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
  connectionTimeoutMillis: 30_000,
});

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

async function postgres(server: Server): Promise<Dialect> {
  const { default: pg } = await import('pg');
  const pool = new pg.Pool({ ...connectionTo(server), idleTimeoutMillis: 60_000 });
  // A connection that drops fails its query, and is replaced. Unheard, its error would also end the process.
  pool.on('error', () => {});
  pool.on('connect', (client) => nameStatements(client.on('error', () => {})));
  return new PostgresDialect({ pool });
}

export async function schemaOf(db: Kysely<Tables>): Promise<string> {
  const { rows } = await sql<{ name: string | null }>`select current_schema() as name`.execute(db);
  if (rows[0]?.name) return rows[0].name;
  throw new Error('The search_path of this PostgreSQL user names no schema that exists.');
}

export const dialectFor = (location: Location): Promise<Dialect> =>
  'file' in location ? sqlite(location.file, location.throwAway ?? false) : postgres(location);

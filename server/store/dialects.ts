import type { Database, Statement } from 'better-sqlite3';
import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  PostgresDialect,
  SqliteAdapter,
  SqliteDialect,
  SqliteDriver,
} from 'kysely';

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
  const reuse = (sql: string): Statement => {
    if (statements.size >= MOST_STATEMENTS) statements.clear();
    const statement = statements.get(sql) ?? prepare(sql);
    statements.set(sql, statement);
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

async function postgres(url: string, schema?: string): Promise<Dialect> {
  const { default: pg } = await import('pg');
  const pool = new pg.Pool({ connectionString: url, options: schema && `-c search_path=${schema}` });
  pool.on('error', () => {}); // The pool replaces an idle connection that drops. Unheard, it would end the process.
  return new PostgresDialect({ pool });
}

export const dialectFor = (location: Location): Promise<Dialect> =>
  'file' in location ? sqlite(location.file, location.throwAway ?? false) : postgres(location.url, location.schema);

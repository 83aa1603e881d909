import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { Kysely, sql } from 'kysely';
import { Refusal } from '../../core/errors.ts';
import { dialectFor, type Location, schemaOf } from './dialects.ts';
import { type Format, migrate, TODAYS_FORMAT } from './migrate.ts';
import { type CurrentPolicy, Policies } from './policies.ts';
import { type Database, storable, type Tables } from './tables.ts';

// The database as a whole, in any of its formats. Unlike `Store.open`, nothing here migrates unless it says so.

export type Row = Record<string, string | number | null>;

export interface Batch {
  table: string;
  rows: Row[];
}

export interface Outline {
  /** It has a user or a policy. */
  holdsData: boolean;
  policy: CurrentPolicy;
  /** The ids of the users whose erasure the audit log records. */
  erased: string[];
}

export const NOTHING: Outline = { holdsData: false, policy: { version: 0, policy: {} }, erased: [] };

/** All the data as it stood at one moment. */
export interface Snapshot {
  format: Format;
  outline(): Promise<Outline>;
  batches(): AsyncGenerator<Batch>;
}

const MOST_ROWS = 100;
/** A batch ends sooner where its rows are long. */
const MOST_CHARACTERS = 1_000_000;

async function using<Result>(location: Location, use: (db: Database) => Promise<Result>): Promise<Result> {
  const db = new Kysely<Tables>({ dialect: await dialectFor(location) });
  try {
    return await use(db);
  } finally {
    await db.destroy();
  }
}

const namesFrom = async (db: Database, query: ReturnType<typeof sql<{ name: string }>>): Promise<string[]> =>
  (await query.execute(db)).rows.map(({ name }) => name);

/** Those that others refer to come first. They are found by making the format anew, so that no stranger's is touched. */
export const tablesOf = (format: Format): Promise<string[]> =>
  using({ file: ':memory:' }, async (db) => {
    await migrate(db, undefined, format);
    return namesFrom(
      db,
      sql`select name from sqlite_master where type = 'table' and name not like 'kysely%' and name not like 'sqlite%'
        order by name <> 'users', rowid`,
    );
  });

async function formatIn(db: Database, postgres: boolean): Promise<Format> {
  const present = postgres
    ? sql<{ name: string }>`select tablename as name from pg_tables where schemaname = current_schema()`
    : sql<{ name: string }>`select name from sqlite_master`;
  if (!(await namesFrom(db, present)).includes('kysely_migration')) return [];
  return (await namesFrom(db, sql`select name from kysely_migration`)).sort();
}

/** Empty where there is no data. */
export const formatOf = async (location: Location): Promise<Format> =>
  'file' in location && !existsSync(location.file) ? [] : using(location, (db) => formatIn(db, 'url' in location));

/** Reads a whole SQLite file. */
export const isDamaged = (file: string): Promise<boolean> =>
  using({ file }, async (db) => {
    const { rows } = await sql<{ integrity_check: string }>`pragma integrity_check(1)`.execute(db);
    return rows[0]?.integrity_check !== 'ok';
  }).catch((error) => {
    if (/^SQLITE_(CORRUPT|NOTADB)/.test(error?.code)) return true;
    throw error;
  });

async function* rowsOf(db: Database, table: string, postgres: boolean): AsyncGenerator<Row> {
  const all = db.selectFrom(sql.table(table).as('whole')).selectAll().$castTo<Row>();
  if (!postgres) return yield* all.stream();
  await sql`declare whole no scroll cursor for ${sql.raw(all.compile().sql)}`.execute(db);
  const page = async (): Promise<Row[]> => (await sql<Row>`fetch ${sql.lit(MOST_ROWS)} from whole`.execute(db)).rows;
  for (let rows = await page(); rows.length > 0; rows = await page()) yield* rows;
  await sql`close whole`.execute(db);
}

async function* batchesOf(db: Database, format: Format, postgres: boolean): AsyncGenerator<Batch> {
  for (const table of await tablesOf(format)) {
    let [rows, characters]: [Row[], number] = [[], 0];
    for await (const row of rowsOf(db, table, postgres)) {
      rows.push(row);
      for (const value of Object.values(row)) characters += String(value).length;
      if (rows.length < MOST_ROWS && characters < MOST_CHARACTERS) continue;
      yield { table, rows };
      [rows, characters] = [[], 0];
    }
    if (rows.length > 0) yield { table, rows };
  }
}

async function outlineOf(db: Database, format: Format): Promise<Outline> {
  const hasUsers = (await db.selectFrom('users').select('id').limit(1).execute()).length > 0;
  if (!(await tablesOf(format)).includes('audit')) return { ...NOTHING, holdsData: hasUsers };
  const policy = await new Policies(db).current();
  const entries = db.selectFrom('audit').select('subject').distinct().where('kind', '=', 'account');
  const erasures = await entries.where('record', 'like', '%"what":"erased"%').execute();
  return {
    holdsData: hasUsers || policy.version > 0,
    policy,
    erased: erasures.flatMap(({ subject }) => subject ?? []),
  };
}

/** Writers do not wait for it. */
export const withSnapshot = <Result>(location: Location, use: (data: Snapshot) => Promise<Result>): Promise<Result> =>
  using(location, (pool) =>
    pool.connection().execute(async (db) => {
      const postgres = 'url' in location;
      // It waits for the disk that it writes to, however slow.
      if (postgres) await sql`set idle_in_transaction_session_timeout = 0`.execute(db);
      await sql.raw(postgres ? 'begin isolation level repeatable read read only' : 'begin deferred').execute(db);
      const format = await formatIn(db, postgres);
      return use({ format, outline: () => outlineOf(db, format), batches: () => batchesOf(db, format, postgres) });
    }),
  );

/**
 * Brings the data to today's format once `first` is done. Processes take turns, because a snapshot on PostgreSQL
 * would show the columns that another's migration adds.
 */
export const migrateAfter = (location: Location, first: () => Promise<void>): Promise<void> =>
  using(location, async (pool) => {
    if ('file' in location) return first().then(() => migrate(pool));
    const schema = await schemaOf(pool);
    await pool.connection().execute(async (db) => {
      await sql`select pg_advisory_lock(hashtextextended(${`${schema}/upgrade`}, 0))`.execute(db);
      await first();
      await migrate(pool, schema);
    });
  });

async function insert(db: Database, { table, rows }: Batch, unlessThere = false): Promise<void> {
  const columns = Object.keys(rows[0] ?? {});
  const stored = (value: Row[string] = null): Row[string] => (typeof value === 'string' ? storable(value) : value);
  const values = rows.map((row) => sql`(${sql.join(columns.map((column) => stored(row[column])))})`);
  await sql`insert into ${sql.table(table)} (${sql.join(columns.map((column) => sql.id(column)))})
    values ${sql.join(values)} ${sql.raw(unlessThere ? 'on conflict do nothing' : '')}`.execute(db);
}

/** Makes a new SQLite file of rows that are in the given format. */
export const create = (file: string, format: Format, batches: AsyncIterable<Batch>): Promise<void> =>
  using({ file, throwAway: true }, async (db) => {
    await migrate(db, undefined, format);
    for await (const batch of batches) await insert(db, batch);
  });

/** Entries in these are never deleted, so a restore only adds to them. */
const LOGS = ['audit', 'policies'];

/** What says how things stand today, whatever the backup said: legal holds, who is disabled, and sign-ins. */
async function keepPresent(db: Database, memory: string[]): Promise<() => Promise<void>> {
  const users = await db.selectFrom('users').select(['id', 'standing']).execute();
  const keys = sql.join(memory.map((key) => sql.lit(key)));
  await sql`create temporary table kept_memory as select * from memory where key in (${keys})`.execute(db);
  return async () => {
    for (const { id, standing } of users)
      await db.updateTable('users').set({ standing }).where('id', '=', id).execute();
    await sql`insert into memory select * from kept_memory where user_id in (select id from users)
      on conflict (user_id, key) do update set value = excluded.value`.execute(db);
    await sql`drop table kept_memory`.execute(db);
  };
}

export interface Replacement {
  /** The version of the target's policy, on which the new data's was based. */
  policyVersion: number;
  /** The target is a later state of the same data. */
  isLater: boolean;
  /** The keys of the slots that then stay as the target has them. */
  keptMemory: string[];
}

/** Puts one database's rows in place of another's, all or none. Both are in today's format. */
export const replaceRows = (
  target: Location,
  source: Location,
  { policyVersion, isLater, keptMemory }: Replacement,
): Promise<void> =>
  using(target, (pool) =>
    pool.transaction().execute(async (db) => {
      // Every change to a user's data locks their row first, so all writers wait, and readers do not.
      if ('url' in target) await sql`lock table users, policies in exclusive mode`.execute(db);
      if (await db.selectFrom('policies').select('version').where('version', '>', policyVersion).executeTakeFirst())
        throw new Refusal('conflict', 'The policy was changed meanwhile, so nothing was restored. Try again.');
      const putBack = isLater ? await keepPresent(db, keptMemory) : undefined;
      const running = await db.selectFrom('plug_ins').select(['folder', 'health']).execute();

      for (const table of (await tablesOf(TODAYS_FORMAT)).toReversed())
        if (!LOGS.includes(table)) await sql`delete from ${sql.table(table)}`.execute(db);
      await withSnapshot(source, async (data) => {
        for await (const batch of data.batches()) await insert(db, batch, LOGS.includes(batch.table));
      });

      await putBack?.();
      for (const { folder, health } of running)
        await db.updateTable('plug_ins').set({ health }).where('folder', '=', folder).execute();
      // A job that is in hand has read the old data. Without its ticket, it cannot commit.
      await db.updateTable('work').set({ ticket: randomUUID() }).execute();
    }),
  );

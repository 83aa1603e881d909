import { type Kysely, sql } from 'kysely';

const STATEMENTS = [
  'create table policies (version integer primary key, policy text not null, record text not null)',
  `create table audit (id text primary key, at text not null, kind text not null, actor text not null, subject text,
    record text not null)`,
  'create index audit_by_time on audit (at, id)',
  'create index audit_by_subject on audit (subject, kind, at)',
  "alter table users add column standing text not null default '{}'",
];

export async function up(db: Kysely<unknown>): Promise<void> {
  for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
}

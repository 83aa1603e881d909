import { type Kysely, sql } from 'kysely';

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`alter table users add column account text`.execute(db);
  await sql`create unique index users_by_account on users (account)`.execute(db);
}

import { type Kysely, sql } from 'kysely';

const STATEMENT = `create table rules (user_id text not null references users (id) on delete cascade,
  id text not null, number integer not null, fired integer not null, last_fired text, record text not null,
  primary key (user_id, id))`;

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql.raw(STATEMENT).execute(db);
}

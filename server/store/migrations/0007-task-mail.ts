import { type Kysely, sql } from 'kysely';

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`create table task_mail (user_id text not null references users (id) on delete cascade,
    task_id text not null, key text not null, primary key (user_id, task_id, key))`.execute(db);
}

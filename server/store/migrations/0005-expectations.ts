import { type Kysely, sql } from 'kysely';

const STATEMENTS = [
  `create table expectations (user_id text not null references users (id) on delete cascade,
    id text not null, task_id text, record text not null, primary key (user_id, id))`,
  'create index expectations_by_task on expectations (user_id, task_id)',
];

export async function up(db: Kysely<unknown>): Promise<void> {
  for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
}

import { type Kysely, sql } from 'kysely';

const STATEMENTS = [
  'alter table tasks add column confidence double precision not null default 0',
  'create index tasks_by_type on tasks (user_id, closed, type, priority desc, due, number)',
  'create index tasks_by_snooze on tasks (user_id, closed, snoozed_until, priority desc, due, number)',
  'create index tasks_by_confidence on tasks (user_id, state, confidence desc, priority desc)',
  'create index tasks_by_due on tasks (user_id, state, due)',
  'create index tasks_by_change on tasks (user_id, closed, updated, number)',
  'create index questions_by_key on questions (user_id, key, task_id)',
];

/** Only tasks that wait to be confirmed are sorted by confidence. The others get theirs when they next change. */
export async function up(db: Kysely<unknown>): Promise<void> {
  for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
  const unconfirmed = sql<Record<'user_id' | 'id' | 'record', string>>`
    select user_id, id, record from tasks where state = 'CREATED'`;
  for (const { user_id, id, record } of (await unconfirmed.execute(db)).rows) {
    const { confidence } = JSON.parse(record);
    await sql`update tasks set confidence = ${confidence} where user_id = ${user_id} and id = ${id}`.execute(db);
  }
}

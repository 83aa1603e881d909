import { type Kysely, sql } from 'kysely';

const OWNER = 'user_id text not null references users (id) on delete cascade';

const STATEMENTS = [
  `create table users (
    id text primary key, email text not null unique, last_event integer not null default 0, record text not null)`,
  `create table events (${OWNER}, number integer not null, type text not null, task_id text, record text not null,
    primary key (user_id, number))`,
  'create index events_by_type on events (user_id, type, number)',
  `create table snapshots (${OWNER}, event integer not null, record text not null, primary key (user_id, event))`,
  'create index events_by_task on events (user_id, task_id, number)',

  `create table mail (${OWNER}, id text not null, thread_id text not null, subject_key text not null,
    arrival integer not null, sent_at text not null, folder text not null, status text not null, search text not null,
    record text not null, body text, primary key (user_id, id))`,
  'create index mail_by_thread on mail (user_id, thread_id, sent_at)',
  'create index mail_by_subject on mail (user_id, subject_key, sent_at)',
  'create index mail_by_date on mail (user_id, sent_at)',
  'create index mail_by_status on mail (user_id, status)',
  `create table thread_keys (${OWNER}, key text not null, mail_id text not null, primary key (user_id, key))`,

  `create table tasks (${OWNER}, id text not null, version integer not null, number integer not null,
    state text not null, closed integer not null, type text not null, originator text not null, due text not null,
    priority double precision not null, snoozed_until text, source_id text, updated text not null,
    search text not null, record text not null, primary key (user_id, id))`,
  'create index tasks_by_source on tasks (user_id, source_id)',
  'create index tasks_by_rank on tasks (user_id, closed, priority desc, due, number)',
  `create table task_origins (${OWNER}, origin text not null, task_id text not null, primary key (user_id, origin))`,

  `create table work (${OWNER}, key text not null, ticket text not null, number integer not null, task_id text,
    lane integer not null, run_at text not null, attempts integer not null, parked integer not null,
    job text not null, primary key (user_id, key))`,
  'create index work_in_order on work (user_id, parked, lane, run_at, number)',
  'create index work_by_number on work (user_id, number)',
  'create index work_by_task on work (user_id, task_id)',
  'create index work_by_time on work (parked, run_at)',

  `create table questions (${OWNER}, id text not null, number integer not null, task_id text, key text not null,
    record text not null, primary key (user_id, id))`,
  'create index questions_by_task on questions (user_id, task_id)',
  `create table notices (${OWNER}, id text not null, number integer not null, seen integer not null,
    record text not null, primary key (user_id, id))`,
  `create table judgements (${OWNER}, task_id text not null, at text not null, record text not null,
    primary key (user_id, task_id))`,
  `create table plans (${OWNER}, id text not null, number integer not null, task_id text, open integer not null,
    created text not null, record text not null, primary key (user_id, id))`,
  'create index plans_by_task on plans (user_id, task_id)',
  'create index plans_open on plans (user_id, open)',
  `create table claims (${OWNER}, name text primary key, plan_id text not null)`,
  `create table facts (${OWNER}, about text not null, property text not null, source text not null,
    record text not null, primary key (user_id, about, property, source))`,
  `create table own_mail (${OWNER}, message_id text not null, source_id text, primary key (user_id, message_id))`,
  `create table memory (${OWNER}, key text not null, value text not null, primary key (user_id, key))`,
];

export async function up(db: Kysely<unknown>): Promise<void> {
  for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
}

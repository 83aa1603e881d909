import { type Kysely, sql } from 'kysely';

const STATEMENTS = [
  `create table copies (user_id text not null references users (id) on delete cascade, source text not null,
    mail_id text, message_key text, place text, cached_at text, record text not null, primary key (user_id, source))`,
  'create index copies_by_mail on copies (user_id, mail_id)',
  'create index copies_by_message on copies (user_id, message_key)',
  'create index copies_by_age on copies (user_id, cached_at)',
];

export async function up(db: Kysely<unknown>): Promise<void> {
  for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
}

import { type Kysely, sql } from 'kysely';

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`create table plug_ins (name text primary key, folder text not null, since text not null,
    record text not null, health text not null)`.execute(db);
}

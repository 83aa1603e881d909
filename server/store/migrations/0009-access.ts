import { type Kysely, sql } from 'kysely';

/** The setting `shareFreeTimes` becomes a line of the user's access policy. */
export async function up(db: Kysely<unknown>): Promise<void> {
  const { rows } = await sql<{ id: string; record: string }>`select id, record from users`.execute(db);
  for (const { id, record } of rows) {
    const user = JSON.parse(record);
    const { shareFreeTimes, ...settings } = user.settings ?? {};
    await sql`update users set record = ${JSON.stringify({ ...user, settings })} where id = ${id}`.execute(db);
    if (shareFreeTimes !== false) continue;
    const grants = JSON.stringify([{ who: 'colleagues', may: ['requests'] }]);
    await sql`insert into memory (user_id, key, value) values (${id}, 'access.grants', ${grants})`.execute(db);
  }
}

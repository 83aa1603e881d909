import { sql } from 'kysely';
import type { Instant } from '../../core/time/instant.ts';
import { recordOf, type Scope } from './tables.ts';

type Row = Record<string, unknown>;

/** Within the number of parameters that both databases take. */
const AT_A_TIME = 500;

/** All that is held for one user. The tables come from the database's own schema, so a new one cannot be missed. */
export class Holdings {
  constructor(private readonly scope: Scope) {}

  private async tablesWith(column: string): Promise<string[]> {
    const { db, postgres } = this.scope;
    const query = postgres
      ? sql<{ name: string }>`select table_name as name from information_schema.columns
          where table_schema = current_schema() and column_name = ${column} order by 1`
      : sql<{ name: string }>`select t.name from sqlite_master t, pragma_table_info(t.name) c
          where t.type = 'table' and c.name = ${column} order by 1`;
    return (await query.execute(db)).rows.map(({ name }) => name);
  }

  private async remove(table: string, condition = sql`true`): Promise<number> {
    const { db, userId } = this.scope;
    const deletion = sql`delete from ${sql.table(table)} where user_id = ${userId} and ${condition}`;
    return Number((await deletion.execute(db)).numAffectedRows ?? 0);
  }

  /** Every row, by table. */
  async all(): Promise<Record<string, Row[]>> {
    const { db, userId } = this.scope;
    const tables: Record<string, Row[]> = {
      users: await db.selectFrom('users').selectAll().where('id', '=', userId).execute(),
      audit: await db
        .selectFrom('audit')
        .select('record')
        .where((eb) => eb.or([eb('subject', '=', userId), eb('actor', '=', userId)]))
        .orderBy('at')
        .execute(),
    };
    for (const table of await this.tablesWith('user_id'))
      tables[table] = (await sql<Row>`select * from ${sql.table(table)} where user_id = ${userId}`.execute(db)).rows;
    return tables;
  }

  /** Deletes the user, and gives the number of rows that each table held. */
  async deleteAll(): Promise<Record<string, number>> {
    const counts: Record<string, number> = {};
    for (const table of await this.tablesWith('user_id')) counts[table] = await this.remove(table);
    await this.scope.db.deleteFrom('users').where('id', '=', this.scope.userId).execute();
    return { users: 1, ...counts };
  }

  /** Deletes these tasks with all that is theirs, and whatever is from before the cutoff and serves no other task. */
  async deleteOld(taskIds: string[], cutoff: Instant): Promise<number> {
    const { userId } = this.scope;
    const oldEvents = await this.lastEventBefore(cutoff);
    let rows = 0;
    const ofTasks = await this.tablesWith('task_id');
    for (let from = 0; from < taskIds.length; from += AT_A_TIME) {
      const ids = sql.join(taskIds.slice(from, from + AT_A_TIME));
      for (const table of ofTasks) rows += await this.remove(table, sql`task_id in (${ids})`);
      rows += await this.remove('tasks', sql`id in (${ids})`);
    }
    const threadsInUse = sql`select mail.thread_id from mail
      join tasks on tasks.user_id = mail.user_id and tasks.source_id = mail.id where mail.user_id = ${userId}`;
    const leftovers = {
      mail: sql`sent_at < ${cutoff} and thread_id not in (${threadsInUse})`,
      thread_keys: sql`mail_id not in (select id from mail where user_id = ${userId})`,
      plans: sql`task_id is null and open = 0 and created < ${cutoff}`,
      briefings: sql`made_at < ${cutoff}`,
      notices: sql`number <= ${oldEvents}`,
      events: sql`task_id is null and number <= ${oldEvents}`,
      snapshots: sql`event not in (select number from events where user_id = ${userId})`,
    };
    for (const [table, condition] of Object.entries(leftovers)) rows += await this.remove(table, condition);
    await this.unlinkCopies();
    return rows;
  }

  /** Events are in order of time, so it is found by halving. */
  private async lastEventBefore(cutoff: Instant): Promise<number> {
    const { db, userId } = this.scope;
    const events = db.selectFrom('events').select(['number', 'record']).where('user_id', '=', userId).limit(1);
    let [low, high] = [0, (await events.orderBy('number', 'desc').executeTakeFirst())?.number ?? 0];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      const row = await events.where('number', '>=', middle).orderBy('number').executeTakeFirstOrThrow();
      if (recordOf<{ at: Instant }>(row).at < cutoff) low = row.number;
      else high = middle - 1;
    }
    return low;
  }

  /** The note of a deleted mail's copy stays, so that the mailbox's old mail is not fetched again. */
  private async unlinkCopies(): Promise<void> {
    const { db, userId } = this.scope;
    await db
      .updateTable('copies')
      .set({
        record: sql`replace(record, '"' || mail_id || '"', 'null')`,
        mail_id: null,
        message_key: null,
        cached_at: null,
      })
      .where('user_id', '=', userId)
      .where('mail_id', 'is not', null)
      .where('mail_id', 'not in', db.selectFrom('mail').select('id').where('user_id', '=', userId))
      .execute();
  }
}

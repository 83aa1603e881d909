import { sql } from 'kysely';
import type { LogEvent } from '../../core/event.ts';
import type { Page } from './queries.ts';
import { recordOf, type Scope } from './tables.ts';

export class Events {
  constructor(private readonly scope: Scope) {}

  private get rows() {
    return this.scope.db
      .selectFrom('events')
      .select('record')
      .where('user_id', '=', this.scope.userId)
      .orderBy('number');
  }

  /** Numbered from the user's own row, because PostgreSQL's sequences commit out of order. */
  async append(unnumbered: Omit<LogEvent, 'number'>): Promise<LogEvent> {
    const { db, userId, postgres } = this.scope;
    if (postgres) return this.appendInOneTrip(unnumbered);
    const { last_event: number } = await db
      .updateTable('users')
      .set((eb) => ({ last_event: eb('last_event', '+', 1) }))
      .where('id', '=', userId)
      .returning('last_event')
      .executeTakeFirstOrThrow();
    const event = { number, ...unnumbered };
    await db
      .insertInto('events')
      .values({ user_id: userId, number, type: event.type, task_id: event.taskId, record: JSON.stringify(event) })
      .execute();
    return event;
  }

  private async appendInOneTrip(unnumbered: Omit<LogEvent, 'number'>): Promise<LogEvent> {
    const { db, userId } = this.scope;
    const { rows } = await sql<{ number: number }>`
      with counted as (update users set last_event = last_event + 1 where id = ${userId} returning id, last_event)
      insert into events (user_id, number, type, task_id, record)
      select id, last_event, ${unnumbered.type}, ${unnumbered.taskId},
        '{"number":' || last_event || ',' || ${JSON.stringify(unnumbered).slice(1)}
      from counted returning number`.execute(db);
    return { number: Number(rows[0]?.number), ...unnumbered };
  }

  async lastNumber(): Promise<number> {
    const { db, userId } = this.scope;
    return (await db.selectFrom('users').select('last_event').where('id', '=', userId).executeTakeFirstOrThrow())
      .last_event;
  }

  async after(number: number, limit = 1000): Promise<LogEvent[]> {
    return (await this.rows.where('number', '>', number).limit(limit).execute()).map(recordOf<LogEvent>);
  }

  /** It reads back from the end, so its cost follows the answer's length and not the log's. */
  async since(time: string): Promise<LogEvent[]> {
    const last = await this.lastNumber();
    for (let count = 256; ; count *= 4) {
      const events = await this.after(last - count, count);
      if (count >= last || events.some(({ at }) => at < time)) return events.filter(({ at }) => at >= time);
    }
  }

  async get(number: number): Promise<LogEvent | undefined> {
    const row = await this.rows.where('number', '=', number).executeTakeFirst();
    return row && recordOf<LogEvent>(row);
  }

  async ofType(type: string): Promise<LogEvent[]> {
    return (await this.rows.where('type', '=', type).execute()).map(recordOf<LogEvent>);
  }

  /** The events of a type that name this id. */
  async find(type: string, id: string): Promise<LogEvent[]> {
    if (!/^[\da-f-]+$/.test(id)) return [];
    return (await this.rows.where('type', '=', type).where('record', 'like', `%"${id}"%`).execute()).map(
      recordOf<LogEvent>,
    );
  }

  /** The ids of the tasks with the newest events, of any type or of one. */
  async lastTouchedTasks({ offset, limit }: Page, type?: string): Promise<string[]> {
    const { db, userId } = this.scope;
    const all = db
      .selectFrom('events')
      .select('task_id')
      .where('user_id', '=', userId)
      .where('task_id', 'is not', null);
    const rows = (type ? all.where('type', '=', type) : all)
      .groupBy('task_id')
      .orderBy((eb) => eb.fn.max('number'), 'desc');
    return (await rows.limit(limit).offset(offset).execute()).flatMap((row) => row.task_id ?? []);
  }

  async newest(type: string, limit: number): Promise<LogEvent[]> {
    const rows = this.rows.clearOrderBy().where('type', '=', type).orderBy('number', 'desc');
    return (await rows.limit(limit).execute()).map(recordOf<LogEvent>);
  }

  async ofTask(taskId: string): Promise<LogEvent[]> {
    return (await this.rows.where('task_id', '=', taskId).execute()).map(recordOf<LogEvent>);
  }
}

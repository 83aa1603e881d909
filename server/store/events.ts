import type { LogEvent } from '../../core/event.ts';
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
    const { db, userId } = this.scope;
    const { last_event: number } = await db
      .updateTable('users')
      .set((eb) => ({ last_event: eb('last_event', '+', 1) }))
      .where('id', '=', userId)
      .returning('last_event')
      .executeTakeFirstOrThrow();
    const event = { number, ...unnumbered };
    await db
      .insertInto('events')
      .values({ user_id: userId, number, task_id: event.taskId, record: JSON.stringify(event) })
      .execute();
    return event;
  }

  async lastNumber(): Promise<number> {
    const { db, userId } = this.scope;
    return (await db.selectFrom('users').select('last_event').where('id', '=', userId).executeTakeFirstOrThrow())
      .last_event;
  }

  async after(number: number, limit = 1000): Promise<LogEvent[]> {
    return (await this.rows.where('number', '>', number).limit(limit).execute()).map(recordOf<LogEvent>);
  }

  async ofTask(taskId: string): Promise<LogEvent[]> {
    return (await this.rows.where('task_id', '=', taskId).execute()).map(recordOf<LogEvent>);
  }
}

import type { Task } from '../../core/task.ts';
import type { Ground } from '../rules/engine/memory.ts';
import { recordOf, type Scope } from './tables.ts';

/** The words that go with an event. They stand apart from the log, which never holds text from mail. */
export interface Snapshot {
  /** The task just after the event. */
  task?: Task;
  /** A question as it was asked, an answer or a notice. */
  text?: string;
  /** For a rule that fired: its text, and the values that it met. */
  grounds?: Ground[];
}

export class Snapshots {
  constructor(private readonly scope: Scope) {}

  async add(event: number, snapshot: Snapshot): Promise<void> {
    const row = { user_id: this.scope.userId, event, record: JSON.stringify(snapshot) };
    await this.scope.db.insertInto('snapshots').values(row).execute();
  }

  /** By event number, for the events of one task. */
  async of(taskId: string): Promise<Map<number, Snapshot>> {
    const { db, userId } = this.scope;
    const events = db.selectFrom('events').select('number').where('user_id', '=', userId).where('task_id', '=', taskId);
    const rows = await this.rows.where('event', 'in', events).execute();
    return new Map(rows.map((row) => [row.event, recordOf<Snapshot>(row)]));
  }

  async at(event: number): Promise<Snapshot> {
    const row = await this.rows.where('event', '=', event).executeTakeFirst();
    return row ? recordOf<Snapshot>(row) : {};
  }

  private get rows() {
    return this.scope.db.selectFrom('snapshots').select(['event', 'record']).where('user_id', '=', this.scope.userId);
  }
}

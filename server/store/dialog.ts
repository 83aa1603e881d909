import type { Notice, Question } from '../../core/dialog.ts';
import type { Task } from '../../core/task.ts';
import { count } from './queries.ts';
import { recordOf, type Scope, storable } from './tables.ts';

/** `key` tells a task's questions apart. The answer goes to `specialist`, where one asked. */
export type OpenQuestion = Question & { key: string; specialist?: string };

/** The open questions. One that is answered or moot is removed, and lives on only in the log. */
export class Questions {
  constructor(private readonly scope: Scope) {}

  private get rows() {
    return this.scope.db
      .selectFrom('questions')
      .select('record')
      .where('user_id', '=', this.scope.userId)
      .orderBy('number');
  }

  async add(question: OpenQuestion, number: number): Promise<void> {
    const { db, userId } = this.scope;
    const { id, taskId, key } = question;
    await db
      .insertInto('questions')
      .values({ user_id: userId, id, number, task_id: taskId, key, record: JSON.stringify(question) })
      .execute();
  }

  async remove(id: string): Promise<void> {
    await this.scope.db.deleteFrom('questions').where('user_id', '=', this.scope.userId).where('id', '=', id).execute();
  }

  async get(id: string): Promise<OpenQuestion | undefined> {
    const row = await this.rows.where('id', '=', id).executeTakeFirst();
    return row && recordOf<OpenQuestion>(row);
  }

  private matching(taskId?: string) {
    return taskId === undefined ? this.rows : this.rows.where('task_id', '=', storable(taskId));
  }

  /** Oldest first. */
  async list({ taskId, limit }: { taskId?: string; limit?: number } = {}): Promise<OpenQuestion[]> {
    const rows = this.matching(taskId);
    return (await (limit ? rows.limit(limit) : rows).execute()).map(recordOf<OpenQuestion>);
  }

  /** Oldest first, each with its task. */
  async withTasks(): Promise<(OpenQuestion & { task: Task | null })[]> {
    const rows = await this.scope.db
      .selectFrom('questions')
      .leftJoin('tasks', (join) =>
        join.onRef('tasks.user_id', '=', 'questions.user_id').onRef('tasks.id', '=', 'questions.task_id'),
      )
      .select(['questions.record', 'tasks.record as task'])
      .where('questions.user_id', '=', this.scope.userId)
      .orderBy('questions.number')
      .execute();
    return rows.map(({ record, task }) => ({
      ...recordOf<OpenQuestion>({ record }),
      task: task === null ? null : recordOf<Task>({ record: task }),
    }));
  }

  /** With null, those that belong to no task. */
  async ofTask(taskId: string | null): Promise<OpenQuestion[]> {
    return (await this.rows.where('task_id', taskId === null ? 'is' : '=', taskId).execute()).map(
      recordOf<OpenQuestion>,
    );
  }

  count(taskId?: string): Promise<number> {
    return count(this.matching(taskId));
  }
}

export class Notices {
  constructor(private readonly scope: Scope) {}

  private get rows() {
    return this.scope.db.selectFrom('notices').select(['record', 'seen']).where('user_id', '=', this.scope.userId);
  }

  async add(notice: Omit<Notice, 'seen'>, number: number): Promise<void> {
    const { db, userId } = this.scope;
    await db
      .insertInto('notices')
      .values({ user_id: userId, id: notice.id, number, seen: 0, record: JSON.stringify(notice) })
      .execute();
  }

  /** Newest first. */
  async list(limit = 200): Promise<Notice[]> {
    const rows = await this.rows.orderBy('number', 'desc').limit(limit).execute();
    return rows.map((row) => ({ ...recordOf<Notice>(row), seen: row.seen === 1 }));
  }

  /** Newest first. */
  async unseen(limit = 200): Promise<Notice[]> {
    const rows = await this.rows.where('seen', '=', 0).orderBy('number', 'desc').limit(limit).execute();
    return rows.map((row) => ({ ...recordOf<Notice>(row), seen: false }));
  }

  /** False when there is no such notice. */
  async markSeen(id: string): Promise<boolean> {
    const update = this.scope.db.updateTable('notices').set({ seen: 1 }).where('user_id', '=', this.scope.userId);
    return (await update.where('id', '=', id).executeTakeFirstOrThrow()).numUpdatedRows > 0n;
  }

  countUnseen(): Promise<number> {
    return count(this.rows.where('seen', '=', 0));
  }
}

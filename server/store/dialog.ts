import { sql } from 'kysely';
import type { Notice, Question } from '../../core/dialog.ts';
import type { Task } from '../../core/task.ts';
import type { Instant } from '../../core/time/instant.ts';
import { count } from './queries.ts';
import { recordOf, type Scope, storable } from './tables.ts';
import { NO_DATE } from './tasks.ts';

/** `key` tells a task's questions apart. The answer goes to `specialist`, where one asked. */
export type OpenQuestion = Question & { key: string; specialist?: string };

/** The key of the question whether a task is one. */
export const CONFIRMATION = 'confirm';

/** Which confirmations are wanted: the surest so many, and those of tasks with a date still to come. */
export interface Shortlist {
  surest: number;
  dueAfter: Instant;
}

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

  /** The ids of the shortlisted tasks' questions, and of all questions about a task that has more than its confirmation. */
  private shortlisted({ surest, dueAfter }: Shortlist) {
    const { db, userId } = this.scope;
    const questions = db.selectFrom('questions').where('questions.user_id', '=', userId);
    const unconfirmed = db
      .selectFrom('tasks')
      .select('id')
      .where('user_id', '=', userId)
      .where('state', '=', 'CREATED');
    const asked = questions
      .select('key')
      .where('task_id', '=', sql.ref<string>('tasks.id'))
      .where('key', '=', CONFIRMATION);
    const best = unconfirmed
      .where('snoozed_until', 'is', null)
      .where(({ exists }) => exists(asked))
      .orderBy('confidence', 'desc')
      .orderBy('priority', 'desc')
      .orderBy('number')
      .limit(Math.max(surest, 0));
    // Two ranges can be read from an index, and "not equal" cannot.
    const others = (side: '<' | '>') => questions.select('task_id').where('key', side, CONFIRMATION);
    const taskIds = others('<')
      .unionAll(others('>'))
      .unionAll(
        unconfirmed.clearSelect().select('id as task_id').where('due', '>', dueAfter).where('due', '<', NO_DATE),
      )
      .unionAll(db.selectFrom(best.as('best')).select('id as task_id'));
    const ids = questions.select('id');
    return ids.where('task_id', 'in', taskIds).unionAll(ids.where('task_id', 'is', null));
  }

  /** Oldest first, each with its task. With a shortlist, the cost does not grow with the confirmations left out. */
  async withTasks(shortlist?: Shortlist): Promise<(OpenQuestion & { task: Task | null })[]> {
    const all = this.scope.db
      .selectFrom('questions')
      .leftJoin('tasks', (join) =>
        join.onRef('tasks.user_id', '=', 'questions.user_id').onRef('tasks.id', '=', 'questions.task_id'),
      )
      .select(['questions.record', 'tasks.record as task'])
      .where('questions.user_id', '=', this.scope.userId)
      .orderBy('questions.number');
    const rows = await (shortlist ? all.where('questions.id', 'in', this.shortlisted(shortlist)) : all).execute();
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

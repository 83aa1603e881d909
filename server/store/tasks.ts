import type { TaskQuery } from '../../core/api/tasks.ts';
import { Refusal } from '../../core/errors.ts';
import type { Task } from '../../core/task.ts';
import { isOpen } from '../../core/task-states.ts';
import { Correspondence } from './correspondence.ts';
import { StoredMail } from './mail.ts';
import { count, hasWords, type Page, searchable } from './queries.ts';
import { recordOf, type Scope, storable } from './tables.ts';

export type TaskFilter = Pick<TaskQuery, 'show' | 'type' | 'originator' | 'search'>;

/** Sorts after every instant, as the two databases disagree on where null goes. */
export const NO_DATE = '9999';

/** The values of the `closed` column, in the order that a list of all tasks has them. */
const SHELVES = { open: 0, closed: 1, retired: 2 };

const columns = (task: Task) => ({
  version: task.version,
  state: task.state,
  closed: isOpen(task.state) ? SHELVES.open : SHELVES[task.retired ? 'retired' : 'closed'],
  type: storable(task.type),
  originator: storable(task.originator),
  due: task.due ?? NO_DATE,
  priority: task.priority,
  confidence: task.confidence,
  snoozed_until: task.snoozedUntil,
  source_id: task.sourceId,
  updated: task.updated,
  search: searchable(task.description, task.originator, task.originatorName, ...task.evidence),
  record: JSON.stringify(task),
});

export const staleTask = (): Refusal => new Refusal('conflict', 'The task has changed since it was read.');

export class Tasks {
  /** The types of which this transaction has found no open task. Each mail of an import asks again. */
  private readonly noneOpen = new Set<string>();

  constructor(private readonly scope: Scope) {}

  private get rows() {
    return this.scope.db.selectFrom('tasks').select('tasks.record').where('tasks.user_id', '=', this.scope.userId);
  }

  async get(id: string): Promise<Task | undefined> {
    const row = await this.rows.where('id', '=', id).executeTakeFirst();
    return row && recordOf<Task>(row);
  }

  /** `number` orders tasks that are otherwise equal. */
  async insert(task: Task, number: number): Promise<void> {
    this.noneOpen.delete(task.type);
    const { db, userId } = this.scope;
    await db
      .insertInto('tasks')
      .values({ user_id: userId, id: task.id, number, ...columns(task) })
      .execute();
  }

  /** Refuses unless the stored task is the version just before this one. */
  async update(task: Task): Promise<void> {
    this.noneOpen.delete(task.type);
    const { numUpdatedRows } = await this.scope.db
      .updateTable('tasks')
      .set(columns(task))
      .where('user_id', '=', this.scope.userId)
      .where('id', '=', task.id)
      .where('version', '=', task.version - 1)
      .executeTakeFirstOrThrow();
    if (numUpdatedRows === 0n) throw staleTask();
  }

  /** A rank is only derived, so it takes no new version and overtakes nobody's write. */
  async setRank(id: string, rank: Pick<Task, 'priority' | 'rankedFor' | 'grounds'>): Promise<void> {
    const task = await this.get(id);
    if (!task) return;
    await this.scope.db
      .updateTable('tasks')
      .set(columns({ ...task, ...rank }))
      .where('user_id', '=', this.scope.userId)
      .where('id', '=', id)
      .execute();
  }

  async openOfType(type: string): Promise<Task[]> {
    const open = this.noneOpen.has(type) ? [] : await this.list({ show: 'open', type });
    if (open.length === 0 && this.scope.within === 'transaction') this.noneOpen.add(type);
    return open;
  }

  async fromMail(mailIds: string[]): Promise<Task[]> {
    if (mailIds.length === 0) return [];
    return (await this.rows.where('source_id', 'in', mailIds).orderBy('number').execute()).map(recordOf<Task>);
  }

  /** The tasks from every mail in the same thread as this one, and then those that its mail was written for. */
  async inThreadOf(mailId: string): Promise<Task[]> {
    const thread = new StoredMail(this.scope).threadIds(mailId);
    const tasks = (await this.rows.where('source_id', 'in', thread).orderBy('number').execute()).map(recordOf<Task>);
    const tied = (await new Correspondence(this.scope).taskIds(mailId)).filter(
      (id) => !tasks.some((one) => one.id === id),
    );
    if (tied.length === 0) return tasks;
    return [...tasks, ...(await this.rows.where('id', 'in', tied).orderBy('number').execute()).map(recordOf<Task>)];
  }

  private matching({ show, type, originator, search }: TaskFilter) {
    let rows = this.rows;
    if (show !== 'all')
      rows = rows.where('closed', '=', show === 'closed' || show === 'retired' ? SHELVES[show] : SHELVES.open);
    if (show === 'active') rows = rows.where('snoozed_until', 'is', null);
    if (show === 'snoozed') rows = rows.where('snoozed_until', 'is not', null);
    if (show === 'unconfirmed') rows = rows.where('state', '=', 'CREATED');
    if (type) rows = rows.where('type', '=', storable(type));
    if (originator) rows = rows.where('originator', '=', storable(originator.toLowerCase()));
    return search ? rows.where(hasWords(search)) : rows;
  }

  /** In priority order, closed ones last. A list of closed ones alone has the latest first. */
  async list(filter: TaskFilter, page?: Page): Promise<Task[]> {
    const matching = this.matching(filter);
    const rows =
      filter.show === 'closed' || filter.show === 'retired'
        ? matching.orderBy('updated', 'desc').orderBy('number', 'desc')
        : matching.orderBy('closed').orderBy('priority', 'desc').orderBy('due').orderBy('number');
    return (await (page ? rows.limit(page.limit).offset(page.offset) : rows).execute()).map(recordOf<Task>);
  }

  async openIds(): Promise<string[]> {
    return (await this.matching({ show: 'open' }).clearSelect().select('id').execute()).map(({ id }) => id);
  }

  /** The latest first. Retired ones are not among them. */
  async closedSince(since: string): Promise<Task[]> {
    const rows = this.matching({ show: 'closed' }).where('updated', '>=', since);
    return (await rows.orderBy('updated', 'desc').orderBy('number', 'desc').execute()).map(recordOf<Task>);
  }

  count(filter: TaskFilter): Promise<number> {
    return count(this.matching(filter));
  }

  /** The task that a proposal became, or was absorbed by. */
  async ownerOf(origin: string): Promise<string | undefined> {
    const { db, userId } = this.scope;
    const rows = db.selectFrom('task_origins').select('task_id').where('user_id', '=', userId);
    return (await rows.where('origin', '=', origin).executeTakeFirst())?.task_id;
  }

  async setOwner(origin: string, taskId: string): Promise<void> {
    await this.scope.db
      .insertInto('task_origins')
      .values({ user_id: this.scope.userId, origin, task_id: taskId })
      .onConflict((conflict) => conflict.columns(['user_id', 'origin']).doUpdateSet({ task_id: taskId }))
      .execute();
  }
}

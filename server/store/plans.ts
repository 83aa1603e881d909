import { createHash } from 'node:crypto';
import { PLAN_ENDINGS, type Plan } from '../../core/action.ts';
import { recordOf, type Scope, storable } from './tables.ts';

const claimKey = (name: string): string => createHash('sha256').update(name).digest('base64url');

export const hasEnded = ({ state }: Plan): boolean => PLAN_ENDINGS.some((ending) => ending === state);

/** What the action gate has been asked to do, and the ids of the mail that it wrote. */
export class Plans {
  constructor(private readonly scope: Scope) {}

  private get rows() {
    return this.scope.db
      .selectFrom('plans')
      .select('record')
      .where('user_id', '=', this.scope.userId)
      .orderBy('number');
  }

  async add(plan: Plan, number: number): Promise<void> {
    const { db, userId } = this.scope;
    const { id, taskId, created } = plan;
    await db
      .insertInto('plans')
      .values({ user_id: userId, id, number, task_id: taskId, open: 1, created, record: JSON.stringify(plan) })
      .execute();
  }

  async save(plan: Plan): Promise<void> {
    const update = this.scope.db
      .updateTable('plans')
      .set({ open: Number(!hasEnded(plan)), record: JSON.stringify(plan) });
    await update.where('user_id', '=', this.scope.userId).where('id', '=', plan.id).execute();
  }

  async get(id: string): Promise<Plan | undefined> {
    const row = await this.rows.where('id', '=', id).executeTakeFirst();
    return row && recordOf<Plan>(row);
  }

  async all(): Promise<Plan[]> {
    return (await this.rows.execute()).map(recordOf<Plan>);
  }

  async ofTask(taskId: string): Promise<Plan[]> {
    return (await this.rows.where('task_id', '=', taskId).execute()).map(recordOf<Plan>);
  }

  /** Those of one task, or with null of no task; else all. */
  async unfinished(taskId?: string | null): Promise<Plan[]> {
    const open = this.rows.where('open', '=', 1);
    const rows = taskId === undefined ? open : open.where('task_id', taskId === null ? 'is' : '=', taskId);
    return (await rows.execute()).map(recordOf<Plan>);
  }

  /** Takes a name for this user, unless another user has it. All that this shows of others is that one does. */
  async claim(name: string, planId: string): Promise<boolean> {
    const { db, userId } = this.scope;
    const holder = await db
      .insertInto('claims')
      .values({ name: claimKey(name), user_id: userId, plan_id: planId })
      .onConflict((conflict) => conflict.column('name').doUpdateSet({ name: claimKey(name) }))
      .returning('user_id')
      .executeTakeFirstOrThrow();
    return holder.user_id === userId;
  }

  async giveUpClaim(name: string, planId: string): Promise<void> {
    const own = this.scope.db.deleteFrom('claims').where('user_id', '=', this.scope.userId);
    await own.where('name', '=', claimKey(name)).where('plan_id', '=', planId).execute();
  }

  /** `sourceId` is the mail of the task that it was written for. */
  async noteMail(messageId: string, sourceId: string | null): Promise<void> {
    const row = { user_id: this.scope.userId, message_id: messageId, source_id: sourceId };
    await this.scope.db
      .insertInto('own_mail')
      .values(row)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  /** Undefined unless Radar wrote this mail. */
  async ownMail(messageId: string): Promise<{ sourceId: string | null } | undefined> {
    const rows = this.scope.db
      .selectFrom('own_mail')
      .select('source_id as sourceId')
      .where('user_id', '=', this.scope.userId);
    return rows.where('message_id', '=', storable(messageId)).executeTakeFirst();
  }
}

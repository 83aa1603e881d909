import type { Instant } from '../../core/time/instant.ts';
import type { Judgement } from '../trust/learning.ts';
import { recordOf, type Scope } from './tables.ts';

/** What the user made of each task: the material that confidence is learned from. */
export class Judgements {
  constructor(private readonly scope: Scope) {}

  /** A later word on the same task replaces the earlier one. */
  async save(judgement: Judgement, at: Instant): Promise<void> {
    const record = JSON.stringify(judgement);
    await this.scope.db
      .insertInto('judgements')
      .values({ user_id: this.scope.userId, task_id: judgement.taskId, at, record })
      .onConflict((conflict) => conflict.columns(['user_id', 'task_id']).doUpdateSet({ record }))
      .execute();
  }

  async remove(taskId: string): Promise<void> {
    await this.scope.db
      .deleteFrom('judgements')
      .where('user_id', '=', this.scope.userId)
      .where('task_id', '=', taskId)
      .execute();
  }

  /** Newest first. */
  async recent(limit: number): Promise<Judgement[]> {
    const rows = this.scope.db.selectFrom('judgements').select('record').where('user_id', '=', this.scope.userId);
    return (await rows.orderBy('at', 'desc').orderBy('task_id').limit(limit).execute()).map(recordOf<Judgement>);
  }
}

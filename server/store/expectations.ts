import type { Expectation } from '../../core/expectation.ts';
import type { Instant } from '../../core/time/instant.ts';
import type { Watch } from '../expectations/loop.ts';
import { recordOf, type Scope } from './tables.ts';

/** Without a specialist, it is Radar's own. */
export interface Owner {
  taskId: string | null;
  specialist: string | null;
}

export interface Watched extends Owner {
  id: string;
  expectation: Expectation;
  watches: Watch[];
  nextAt: Instant | null;
}

export class Expectations {
  constructor(private readonly scope: Scope) {}

  private get rows() {
    return this.scope.db.selectFrom('expectations').select('record').where('user_id', '=', this.scope.userId);
  }

  async save(watched: Watched): Promise<void> {
    const record = JSON.stringify(watched);
    await this.scope.db
      .insertInto('expectations')
      .values({ user_id: this.scope.userId, id: watched.id, task_id: watched.taskId, record })
      .onConflict((conflict) => conflict.columns(['user_id', 'id']).doUpdateSet({ record }))
      .execute();
  }

  async remove(id: string): Promise<void> {
    await this.scope.db
      .deleteFrom('expectations')
      .where('user_id', '=', this.scope.userId)
      .where('id', '=', id)
      .execute();
  }

  async get(id: string): Promise<Watched | undefined> {
    const row = await this.rows.where('id', '=', id).executeTakeFirst();
    return row && recordOf<Watched>(row);
  }

  async all(): Promise<Watched[]> {
    return (await this.rows.execute()).map(recordOf<Watched>);
  }

  async ofTask(taskId: string | null): Promise<Watched[]> {
    return (await this.rows.where('task_id', taskId === null ? 'is' : '=', taskId).execute()).map(recordOf<Watched>);
  }

  async find({ taskId, specialist }: Owner, key: string): Promise<Watched | undefined> {
    return (await this.ofTask(taskId)).find((one) => one.specialist === specialist && one.expectation.key === key);
  }
}

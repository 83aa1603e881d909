import type { Briefing } from '../../core/briefing.ts';
import type { Instant } from '../../core/time/instant.ts';
import { recordOf, type Scope } from './tables.ts';

export class Briefings {
  constructor(private readonly scope: Scope) {}

  private get rows() {
    return this.scope.db.selectFrom('briefings').select('record').where('user_id', '=', this.scope.userId);
  }

  /** `number` orders it among the others, and stays as it was first given. */
  async save(briefing: Briefing, number: number): Promise<void> {
    const record = JSON.stringify(briefing);
    await this.scope.db
      .insertInto('briefings')
      .values({ user_id: this.scope.userId, id: briefing.id, number, made_at: briefing.at, record })
      .onConflict((conflict) => conflict.columns(['user_id', 'id']).doUpdateSet({ record }))
      .execute();
  }

  async get(id: string): Promise<Briefing | undefined> {
    const row = await this.rows.where('id', '=', id).executeTakeFirst();
    return row && recordOf<Briefing>(row);
  }

  /** Newest first. */
  async list(): Promise<Briefing[]> {
    return (await this.rows.orderBy('number', 'desc').execute()).map(recordOf<Briefing>);
  }

  async dropBefore(time: Instant): Promise<void> {
    const own = this.scope.db.deleteFrom('briefings').where('user_id', '=', this.scope.userId);
    await own.where('made_at', '<', time).execute();
  }
}

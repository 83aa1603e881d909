import { sql } from 'kysely';
import type { Instant } from '../../core/time/instant.ts';
import { recordOf, type Scope, type Tables } from './tables.ts';

interface Kept {
  id: string;
  on: boolean;
  /** Why Radar switched it off. */
  trouble?: string;
  /** Oldest first. The last is in force. */
  versions: { text: string; at: Instant }[];
}

export interface StoredRule extends Kept {
  fired: number;
  lastFired?: Instant;
}

const toRule = (row: Tables['rules']): StoredRule => ({
  ...recordOf<Kept>(row),
  fired: row.fired,
  lastFired: row.last_fired ?? undefined,
});

export class Rules {
  constructor(private readonly scope: Scope) {}

  private get rows() {
    return this.scope.db.selectFrom('rules').selectAll().where('user_id', '=', this.scope.userId);
  }

  private insertion(rule: Kept, fired: number, at: Instant | null) {
    const { db, userId } = this.scope;
    const number = sql<number>`(select coalesce(max(number), 0) + 1 from rules where user_id = ${userId})`;
    return db
      .insertInto('rules')
      .values({ user_id: userId, id: rule.id, number, fired, last_fired: at, record: JSON.stringify(rule) });
  }

  /** A new one goes last. One that is there keeps its place and its count. */
  async save(rule: Kept): Promise<void> {
    await this.insertion(rule, 0, null)
      .onConflict((conflict) => conflict.columns(['user_id', 'id']).doUpdateSet({ record: JSON.stringify(rule) }))
      .execute();
  }

  async count(id: string, at: Instant): Promise<void> {
    await this.insertion({ id, on: true, versions: [] }, 1, at)
      .onConflict((conflict) =>
        conflict.columns(['user_id', 'id']).doUpdateSet({ fired: sql<number>`rules.fired + 1`, last_fired: at }),
      )
      .execute();
  }

  async get(id: string): Promise<StoredRule | undefined> {
    const row = await this.rows.where('id', '=', id).executeTakeFirst();
    return row && toRule(row);
  }

  async list(): Promise<StoredRule[]> {
    return (await this.rows.orderBy('number').execute()).map(toRule);
  }

  /** These go first, in this order. */
  async reorder(ids: string[]): Promise<void> {
    const { db, userId } = this.scope;
    const all = (await this.list()).map(({ id }) => id);
    for (const [number, id] of [...new Set([...ids.filter((one) => all.includes(one)), ...all])].entries())
      await db.updateTable('rules').set({ number }).where('user_id', '=', userId).where('id', '=', id).execute();
  }

  async remove(id: string): Promise<void> {
    await this.scope.db.deleteFrom('rules').where('user_id', '=', this.scope.userId).where('id', '=', id).execute();
  }
}

import type { Scope } from './tables.ts';

/** Names a small value that one part of Radar keeps for each user, with what it is before the first write. */
export interface Slot<Value> {
  key: string;
  initial: Value;
}

export class Memory {
  constructor(private readonly scope: Scope) {}

  async get<Value>({ key, initial }: Slot<Value>): Promise<Value> {
    const rows = this.scope.db.selectFrom('memory').select('value').where('user_id', '=', this.scope.userId);
    const row = await rows.where('key', '=', key).executeTakeFirst();
    return row ? JSON.parse(row.value) : initial;
  }

  async set<Value>({ key }: Slot<Value>, content: Value): Promise<void> {
    const value = JSON.stringify(content);
    await this.scope.db
      .insertInto('memory')
      .values({ user_id: this.scope.userId, key, value })
      .onConflict((conflict) => conflict.columns(['user_id', 'key']).doUpdateSet({ value }))
      .execute();
  }
}

import type { Scope } from './tables.ts';

/** Names a small value that one part of Radar keeps for each user, with what it is before the first write. */
export interface Slot<Value> {
  key: string;
  initial: Value;
}

export class Memory {
  private readonly kept?: Map<string, string | undefined>;

  constructor(private readonly scope: Scope) {
    if (scope.within === 'transaction') this.kept = new Map();
  }

  async get<Value>({ key, initial }: Slot<Value>): Promise<Value> {
    const value = this.kept?.has(key) ? this.kept.get(key) : await this.load(key);
    this.kept?.set(key, value);
    return value === undefined ? initial : JSON.parse(value);
  }

  private async load(key: string): Promise<string | undefined> {
    const rows = this.scope.db.selectFrom('memory').select('value').where('user_id', '=', this.scope.userId);
    return (await rows.where('key', '=', key).executeTakeFirst())?.value;
  }

  async set<Value>({ key }: Slot<Value>, content: Value): Promise<void> {
    const value = JSON.stringify(content);
    if (this.kept?.get(key) === value) return;
    this.kept?.set(key, value);
    await this.scope.db
      .insertInto('memory')
      .values({ user_id: this.scope.userId, key, value })
      .onConflict((conflict) => conflict.columns(['user_id', 'key']).doUpdateSet({ value }))
      .execute();
  }
}

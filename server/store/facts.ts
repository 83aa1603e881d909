import type { Fact } from '../../core/knowledge.ts';
import { recordOf, type Scope, storable } from './tables.ts';

/** Each source holds at most one value for a property of something. */
export class Facts {
  constructor(private readonly scope: Scope) {}

  private get rows() {
    return this.scope.db.selectFrom('facts').select('record').where('user_id', '=', this.scope.userId);
  }

  async save(fact: Fact): Promise<void> {
    const [{ property, source }, record] = [fact, JSON.stringify(fact)];
    await this.scope.db
      .insertInto('facts')
      .values({ user_id: this.scope.userId, about: storable(fact.about), property, source, record })
      .onConflict((conflict) => conflict.columns(['user_id', 'about', 'property', 'source']).doUpdateSet({ record }))
      .execute();
  }

  async about(about: string): Promise<Fact[]> {
    return (await this.rows.where('about', '=', storable(about)).execute()).map(recordOf<Fact>);
  }
}

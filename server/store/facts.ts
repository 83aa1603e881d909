import type { Fact } from '../../core/knowledge.ts';
import { recordOf, type Scope, storable } from './tables.ts';

/** What one source says. A `value` of null means that it says nothing now. */
export interface HeldFact extends Fact {
  /** Values, or items of a list, that the user has removed. */
  refused?: unknown[];
}

/** Each source holds at most one value for a property of something. */
export class Facts {
  constructor(private readonly scope: Scope) {}

  private get rows() {
    return this.scope.db.selectFrom('facts').select('record').where('user_id', '=', this.scope.userId);
  }

  async save(fact: HeldFact): Promise<void> {
    const [{ property, source }, record] = [fact, JSON.stringify(fact)];
    await this.scope.db
      .insertInto('facts')
      .values({ user_id: this.scope.userId, about: storable(fact.about), property, source, record })
      .onConflict((conflict) => conflict.columns(['user_id', 'about', 'property', 'source']).doUpdateSet({ record }))
      .execute();
  }

  async remove({ about, property, source }: Fact): Promise<void> {
    await this.scope.db
      .deleteFrom('facts')
      .where('user_id', '=', this.scope.userId)
      .where('about', '=', storable(about))
      .where('property', '=', property)
      .where('source', '=', source)
      .execute();
  }

  async all(): Promise<HeldFact[]> {
    return (await this.rows.execute()).map(recordOf<HeldFact>);
  }

  async about(subjects: string[]): Promise<HeldFact[]> {
    if (subjects.length === 0) return [];
    return (await this.rows.where('about', 'in', [...new Set(subjects.map(storable))]).execute()).map(
      recordOf<HeldFact>,
    );
  }

  async withProperty(properties: string[]): Promise<HeldFact[]> {
    return (await this.rows.where('property', 'in', properties).execute()).map(recordOf<HeldFact>);
  }
}

import { sql } from 'kysely';
import type { Fact } from '../../core/knowledge.ts';
import { recordOf, type Scope, storable } from './tables.ts';

const ROWS_AT_A_TIME = 16;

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

  async save(facts: HeldFact[]): Promise<void> {
    const { db, userId } = this.scope;
    const rows = facts.map((fact) => {
      const { about, property, source } = fact;
      return { user_id: userId, about: storable(about), property, source, record: JSON.stringify(fact) };
    });
    // One statement may not write a row twice.
    const latest = [
      ...new Map(rows.map((row) => [JSON.stringify([row.about, row.property, row.source]), row])).values(),
    ];
    while (latest.length > 0) {
      await db
        .insertInto('facts')
        .values(latest.splice(0, ROWS_AT_A_TIME))
        .onConflict((conflict) =>
          conflict.columns(['user_id', 'about', 'property', 'source']).doUpdateSet({ record: sql`excluded.record` }),
        )
        .execute();
    }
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

import { type RawBuilder, type SelectQueryBuilder, type SqlBool, sql } from 'kysely';
import { storable } from './tables.ts';

export interface Page {
  offset: number;
  limit: number;
}

/** Folded in JavaScript, because SQLite and PostgreSQL fold case differently. */
export const searchable = (...texts: (string | undefined)[]): string =>
  storable(texts.join(' ')).normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

/** The row's `search` column holds every word. `%` and `_` mean only themselves. */
export function hasWords(search: string): RawBuilder<SqlBool> {
  const tests = searchable(search)
    .split(/\s+/)
    .map((word) => sql`search like ${`%${word.replace(/[!%_]/g, '!$&')}%`} escape '!'`);
  return sql<SqlBool>`(${sql.join(tests, sql` and `)})`;
}

export async function count<Tables, Table extends keyof Tables>(
  rows: SelectQueryBuilder<Tables, Table, object>,
): Promise<number> {
  const counted = rows
    .clearSelect()
    .clearOrderBy()
    .select(sql`count(*)`.as('total'))
    .$castTo<{ total: number | string }>();
  return Number((await counted.executeTakeFirstOrThrow()).total);
}

import { z } from 'zod';

export const MAX_ROWS = 50_000;

/** Values by column name, all as text. A list reads as its items with `|` between. */
export const rowSchema = z.record(z.string(), z.string());
export type Row = z.infer<typeof rowSchema>;

export const tableSchema = z.object({ columns: z.array(z.string()), rows: z.array(rowSchema) });
export type Table = z.infer<typeof tableSchema>;

/** A file of records that the user keeps. One that cannot be read now has a `problem`, and no rows. */
export const registerSchema = tableSchema.extend({
  id: z.string(),
  name: z.string(),
  path: z.string(),
  problem: z.string().optional(),
});
export type Register = z.infer<typeof registerSchema>;

/** Both rows are whole. Without `before` it is an addition, and without `after` a removal. */
export const rowChangeSchema = z
  .object({
    /** As it was read. If the file no longer has this row, someone's edit wins and nothing is written. */
    before: rowSchema.nullable(),
    after: rowSchema.nullable(),
    /** The row's place from 0. It tells equal rows apart, and puts an addition elsewhere than at the end. */
    at: z.int().min(0).optional(),
    /** For putting a removed row back: its text as it stood in the file. */
    source: z.string().optional(),
  })
  .refine(({ before, after }) => before || after, 'Give the row before, after or both');
export type RowChange = z.infer<typeof rowChangeSchema>;

export const cell = (row: Row | null | undefined, column: string): string =>
  row && Object.hasOwn(row, column) ? (row[column] ?? '') : '';

export const changedColumns = ({ before, after }: RowChange): string[] =>
  Object.keys({ ...before, ...after }).filter((column) => cell(before, column) !== cell(after, column));

/** The same for rows with the same values. A missing value and an empty one are alike. */
export const rowKey = (row: Row): string =>
  JSON.stringify(
    Object.entries(row)
      .filter(([, value]) => value !== '')
      .sort(([a], [b]) => (a < b ? -1 : 1)),
  );

/** Where in `rows` each change's `before` stands: -1 when it is gone, and null for an addition. */
export function locateRows(rows: Row[], changes: RowChange[]): (number | null)[] {
  const places = new Map<string, Set<number>>();
  for (const [index, key] of rows.map(rowKey).entries()) places.set(key, (places.get(key) ?? new Set()).add(index));
  return changes.map(({ before, at }) => {
    if (!before) return null;
    const free = places.get(rowKey(before));
    const [index = -1] = at !== undefined && free?.has(at) ? [at] : (free ?? []);
    free?.delete(index);
    return index;
  });
}

const GIVEN_NAME = /^(?:first|given|fore)[ _-]?name$|^first$/i;
const FAMILY_NAME = /^(?:last|family|sur)[ _-]?name$|^last$/i;
const NAMING = [/^(?:full|display)?[ _-]?name$/i, /^(?:title|session|talk|event)$/i, /name$/i, /^(?:speaker|person)$/i];

/** The columns that say who or what a row is. */
export function namingColumns(columns: string[]): string[] {
  const find = (pattern: RegExp): string[] => columns.filter((column) => pattern.test(column)).slice(0, 1);
  const parts = [...find(GIVEN_NAME), ...find(FAMILY_NAME)];
  return parts.length === 2 ? parts : [...NAMING.flatMap(find), ...columns].slice(0, 1);
}

export const nameOfRow = (row: Row): string =>
  namingColumns(Object.keys(row))
    .map((column) => cell(row, column))
    .join(' ')
    .trim() ||
  Object.values(row).find(Boolean) ||
  'an empty row';

/** Some changes in a line, to follow "Update the staff list:". */
export function changesInWords(changes: RowChange[]): string {
  if (changes.length > 3) return `${changes.length} rows`;
  return changes
    .map((change) => {
      const { before, after } = change;
      if (!before || !after) return `${before ? 'remove' : 'add'} ${nameOfRow(before ?? after ?? {})}`;
      const fields = changedColumns(change).map((column) =>
        cell(after, column) ? `${column} to “${cell(after, column)}”` : `${column} to nothing`,
      );
      return `set ${fields.join(' and ')} for ${nameOfRow(before)}`;
    })
    .join('; ');
}

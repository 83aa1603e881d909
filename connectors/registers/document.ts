import type { Row, Table } from '../../core/register.ts';

/** Puts `text` in place of the characters from `start` up to `end`. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

/** A register's text, parsed, with the smallest edits that would change it. Rows are counted from 0. */
export interface RegisterDocument extends Table {
  set(index: number, values: Row): Splice[];
  remove(indices: Set<number>): Splice[];
  /** Puts rows before the row at `index`, or at the end. */
  insert(index: number, sources: string[]): Splice;
  /** A row's text as it stands. */
  sourceOf(index: number): string;
  /** A new row's text, in the manner of the others. */
  render(row: Row): string;
}

export const lineBreakOf = (text: string): string => /\r\n?|\n/.exec(text)?.[0] ?? '\n';

export function spliced(text: string, splices: Splice[]): string {
  let done = 0;
  const pieces = splices
    .toSorted((a, b) => a.start - b.start || a.end - b.end)
    .map((splice) => {
      const piece = text.slice(done, splice.start) + splice.text;
      done = Math.max(done, splice.end);
      return piece;
    });
  return pieces.join('') + text.slice(done);
}

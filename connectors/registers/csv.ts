import { cell, type Row } from '../../core/register.ts';
import { parseTable, type TableRecord } from '../formats/table.ts';
import { lineBreakOf, type RegisterDocument } from './document.ts';

/** A spreadsheet would run these. A signed number or a phone number calls nothing, and a bare @handle neither. */
const FORMULA = /^'*(?:=|[+-](?![\d\s().,\-/]*(?:(?:x|ext\.?) ?\d+)?$)|@(?![\w.@-]*$))/;

const guarded = (value: string): string => (FORMULA.test(value) ? `'${value}` : value);
const unguarded = (value: string): string => (value.startsWith("'") && FORMULA.test(value) ? value.slice(1) : value);
const quoted = (value: string): string => `"${value.replaceAll('"', '""')}"`;

export function csvDocument(text: string): RegisterDocument {
  const { delimiter, header, columns, rows } = parseTable(text);
  const lineBreak = lineBreakOf(text);
  const recordAt = (index: number): TableRecord => rows[index] ?? header;
  const sourceOf = ({ start, end }: TableRecord): string => text.slice(start, end).replace(/\r?\n$|\r$/, '');
  const last = recordAt(rows.length - 1);
  const lastEnd = last.start + sourceOf(last).length;

  /** Each cell as it is written, quotes and padding included. */
  function writtenCells(record: TableRecord): string[] {
    let at = record.start;
    return record.cells.map((value) => {
      const written = text.startsWith(quoted(value), at) ? quoted(value) : value;
      at += written.length + delimiter.length;
      return written;
    });
  }

  function write(value: string, like = ''): string {
    const safe = guarded(value);
    if (like.startsWith('"') || safe.includes(delimiter) || /["\r\n]/.test(safe)) return quoted(safe);
    return like.trim() ? like.replace(like.trim(), () => safe) : safe;
  }

  function lineOf(values: Row, cells: string[], like: string[]): string {
    const line = [...cells];
    for (const [name, place] of columns) {
      if (Object.hasOwn(values, name)) line[place] = write(cell(values, name), like[place]);
    }
    return Array.from(line, (written) => written ?? '').join(delimiter);
  }

  return {
    columns: [...columns.keys()],
    rows: rows.map(({ values }) => Object.fromEntries(Object.entries(values).map(([k, v]) => [k, unguarded(v)]))),
    sourceOf: (index) => sourceOf(recordAt(index)),
    render(row) {
      const like = writtenCells(last);
      const blank = like.every((written) => written.startsWith('"')) ? '""' : '';
      return lineOf(
        row,
        header.cells.map(() => blank),
        like.map(() => blank),
      );
    },
    set(index, values) {
      const record = recordAt(index);
      const cells = writtenCells(record);
      return [{ start: record.start, end: record.start + sourceOf(record).length, text: lineOf(values, cells, cells) }];
    },
    remove(indices) {
      const splices = [...indices].map(recordAt).map(({ start, end }) => ({ start, end, text: '' }));
      if (lastEnd < last.end || !indices.has(rows.length - 1)) return splices;
      // The file ended without a line break, and still will.
      const kept = rows.findLast((_, index) => !indices.has(index)) ?? header;
      return [...splices, { start: kept.start + sourceOf(kept).length, end: kept.end, text: '' }];
    },
    insert(index, sources) {
      const start = rows[index]?.start ?? lastEnd;
      const lines = sources.map((source) => (rows[index] ? source + lineBreak : lineBreak + source));
      return { start, end: start, text: lines.join('') };
    },
  };
}

import { extname } from 'node:path';
import { Refusal } from '../../core/errors.ts';
import type { Written } from '../../core/ports/registers.ts';
import {
  cell,
  changedColumns,
  locateRows,
  nameOfRow,
  type Row,
  type RowChange,
  rowKey,
  type Table,
} from '../../core/register.ts';
import { readSavedText } from '../formats/saved-text.ts';
import { csvDocument } from './csv.ts';
import { type RegisterDocument, spliced } from './document.ts';
import { jsonDocument, yamlDocument } from './nested.ts';

type Format = (text: string) => RegisterDocument;

const FORMATS: Record<string, Format> = {
  '.csv': csvDocument,
  '.tsv': csvDocument,
  '.json': jsonDocument,
  '.yaml': yamlDocument,
  '.yml': yamlDocument,
};

export function formatOf(path: string): Format {
  const format = FORMATS[extname(path).toLowerCase()];
  if (!format) throw new Refusal('invalid', `A register's file name ends in ${Object.keys(FORMATS).join(', ')}.`);
  return format;
}

export function tableIn(bytes: Buffer, format: Format): Table {
  const { columns, rows } = format(readSavedText(bytes).text);
  return { columns, rows };
}

/** A last check that the text says what was approved, so that no odd layout can make an edit spill. */
function checkResult(text: string, format: Format, expected: Row[]): void {
  const keys = (rows: Row[]): string => rows.map(rowKey).sort().join();
  try {
    if (keys(format(text).rows) === keys(expected)) return;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  throw new Refusal('invalid', 'Radar cannot make this change without disturbing the rest of the file.');
}

/** Additions by the row that they go before. Each `at` counts the additions ahead of it. */
function withAdditions(text: string, document: RegisterDocument, additions: RowChange[]): string {
  const { length } = document.rows;
  const groups = new Map<number, string[]>();
  const ordered = additions.toSorted((a, b) => (a.at ?? Number.MAX_VALUE) - (b.at ?? Number.MAX_VALUE));
  for (const [ahead, { at = Infinity, source, after }] of ordered.entries()) {
    const index = Math.max(0, Math.min(at - ahead, length));
    const group = groups.get(index) ?? [];
    group.push(source ?? document.render(after ?? {}));
    groups.set(index, group);
  }
  return spliced(
    text,
    [...groups].map(([index, sources]) => document.insert(index, sources)),
  );
}

/** The file's bytes with the changes made, and nothing else touched. */
export function rewrite(
  bytes: Buffer,
  format: Format,
  changes: RowChange[],
): Pick<Written, 'rows'> & { bytes: Buffer } {
  const saved = readSavedText(bytes);
  const document = format(saved.text);
  const places = locateRows(document.rows, changes);
  const lost = changes[places.indexOf(-1)]?.before;
  if (lost) throw new Refusal('conflict', `Someone has edited or removed ${nameOfRow(lost)} meanwhile.`);
  const additions = changes.filter(({ before }) => !before);
  const present = new Set(document.rows.map(rowKey));
  const twin = additions.find(({ after, source }) => !source && after && present.has(rowKey(after)))?.after;
  if (twin) throw new Refusal('conflict', `Someone has added ${nameOfRow(twin)} meanwhile.`);

  const removed = new Set<number>();
  const edits = changes.flatMap((change, index) => {
    const at = places[index] ?? null;
    if (at === null) return [];
    if (!change.after) removed.add(at);
    const values = changedColumns(change).map((column) => [column, cell(change.after, column)]);
    return change.after ? document.set(at, Object.fromEntries(values)) : [];
  });
  const edited = spliced(saved.text, [...edits, ...document.remove(removed)]);
  const text = additions.length > 0 ? withAdditions(edited, format(edited), additions) : edited;
  const touched = new Set(places);
  const untouched = document.rows.filter((_, index) => !touched.has(index));
  checkResult(text, format, [...untouched, ...changes.flatMap(({ after }) => (after ? [after] : []))]);
  return {
    bytes: saved.encode(text),
    rows: places.map((at) => (at === null ? {} : removed.has(at) ? { at, source: document.sourceOf(at) } : { at })),
  };
}

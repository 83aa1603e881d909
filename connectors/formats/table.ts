import { type Info, parse } from 'csv-parse/sync';
import { messageOf, Refusal } from '../../core/errors.ts';
import { MAX_ROWS, type Row } from '../../core/register.ts';
import { readSavedText } from './saved-text.ts';

/** One record of the file. It takes the text from `start` up to `end`, its line break included. */
export interface TableRecord {
  cells: string[];
  /** From 1, for messages. */
  line: number;
  start: number;
  end: number;
}

export interface ParsedTable {
  delimiter: string;
  header: TableRecord;
  /** The header's names, trimmed, each with its place in a record. A column without a name is left out. */
  columns: Map<string, number>;
  /** `values` are trimmed, and keyed by column. Blank rows, and repeats of the header, are left out. */
  rows: (TableRecord & { values: Row })[];
}

const DELIMITERS = [',', ';', '\t', '|'];
const SAMPLE = 60;
const MAX_COLUMNS = 500;
const DIALECT = { relax_column_count: true, relax_quotes: true, record_delimiter: ['\r\n', '\n', '\r'] };

const filled = (cells: string[]): number => cells.filter((value) => value.trim() !== '').length;

/** A table that was copied from a chat or a wiki may still stand between Markdown's fences. */
const isFence = (cells: string[]): boolean =>
  filled(cells) === 1 && /^\s*(?:`{3,}|~{3,}) ?\w*\s*$/.test(cells[0] ?? '');

/** So that "Start Time", "start_time" and "START-TIME" are one name. */
const plain = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

function sample(text: string, delimiter: string): string[][] {
  try {
    return parse(text, { ...DIALECT, delimiter, to: SAMPLE, skip_empty_lines: true, skip_records_with_error: true });
  } catch {
    return [];
  }
}

/** The one that Excel's `sep=` line names, or else the one that cuts the most rows to the same width. */
function delimiterOf(text: string): string {
  const fit = (delimiter: string): number => {
    const widths = sample(text, delimiter).map(({ length }) => length);
    const scores = widths.map((width) => (width < 2 ? 0 : widths.filter((w) => w === width).length + 1 - 1 / width));
    return Math.max(0, ...scores);
  };
  const ranked = DELIMITERS.map((delimiter) => ({ delimiter, fit: fit(delimiter) })).sort((a, b) => b.fit - a.fit);
  return /^"?sep=(.)"?[\r\n]/i.exec(text)?.[1] ?? ranked[0]?.delimiter ?? ',';
}

function recordsOf(text: string, delimiter: string): TableRecord[] {
  const bytes = Buffer.from(text);
  const records: TableRecord[] = [];
  let [offset, start, line] = [0, 0, 1];
  const take = (cells: string[], info: Pick<Info, 'bytes'>): null => {
    const source = bytes.toString('utf8', offset, info.bytes);
    if (filled(cells) > 0 && !isFence(cells)) records.push({ cells, line, start, end: start + source.length });
    if (records.length > MAX_ROWS + SAMPLE) throw new Error(`It has over ${MAX_ROWS.toLocaleString('en')} rows`);
    [offset, start] = [info.bytes, start + source.length];
    line += source.match(/\r\n?|\n/g)?.length ?? 0;
    return null;
  };
  try {
    parse(bytes, { ...DIALECT, delimiter, on_record: take });
  } catch (error) {
    throw new Refusal('invalid', `The table cannot be read from line ${line}. ${messageOf(error)}.`);
  }
  return records;
}

/** Titles and notes above the header fill fewer cells than the table's rows do. */
function headerIn(records: TableRecord[], wanted: readonly string[]): TableRecord | undefined {
  const top = records.slice(0, SAMPLE);
  const named = ({ cells }: TableRecord): number =>
    wanted.filter((name) => cells.map(plain).includes(plain(name))).length;
  const most = Math.max(0, ...top.map(named));
  if (most > 0) return top.find((record) => named(record) === most);
  const counts = top.map(({ cells }) => filled(cells)).sort((a, b) => a - b);
  const usual = counts[Math.floor(counts.length * 0.75)] ?? 0;
  return top.find(({ cells }) => {
    const count = filled(cells);
    return count >= usual || (count >= Math.max(3, usual - 1) && !/\d/.test(cells.join('')));
  });
}

function columnsOf({ cells, line }: TableRecord, wanted: readonly string[]): Map<string, number> {
  if (filled(cells) > MAX_COLUMNS) throw new Refusal('invalid', `The table has over ${MAX_COLUMNS} columns.`);
  const columns = new Map<string, number>();
  for (const [index, written] of cells.entries()) {
    const name = wanted.find((one) => plain(one) === plain(written)) ?? written.trim();
    if (columns.has(name)) throw new Refusal('invalid', `Line ${line} has two columns named “${name}”. Rename one.`);
    if (name) columns.set(name, index);
  }
  return columns;
}

/** `wanted` names the columns that the caller knows. They mark the header, and come back spelt as given. */
export function parseTable(text: string, wanted: readonly string[] = []): ParsedTable {
  const delimiter = delimiterOf(text);
  const records = recordsOf(text, delimiter).filter(({ cells, line }) => line > 1 || !/^sep=.?$/i.test(cells[0] ?? ''));
  const header = headerIn(records, wanted);
  if (!header) throw new Refusal('invalid', 'The file is empty. It needs at least a row of column names.');
  const columns = columnsOf(header, wanted);
  const heading = header.cells.join();
  const rows = records
    .filter(({ start, cells }) => start > header.start && cells.join() !== heading)
    .map((record) => ({
      ...record,
      values: Object.fromEntries([...columns].map(([name, index]) => [name, record.cells[index]?.trim() ?? ''])),
    }));
  return { delimiter, header, columns, rows };
}

/** Reads a table however a spreadsheet saved it: any usual delimiter and encoding, with titles and blank rows. */
export const readTable = (bytes: Buffer, wanted: readonly string[] = []): ParsedTable =>
  parseTable(readSavedText(bytes).text, wanted);

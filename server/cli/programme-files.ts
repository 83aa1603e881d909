import { readFile, stat } from 'node:fs/promises';
import { messageOf, Refusal } from '../../core/errors.ts';
import type { Timetable } from '../../core/ports/solver.ts';
import { countIn, featuresIn, keyOf, listIn } from '../../core/programme.ts';
import type { Span } from '../../core/time/spans.ts';
import { type DateOrder, orderIn, readWrittenTime } from '../../core/time/written-time.ts';
import { loadTableReader } from '../built-ins.ts';
import { warn } from './output.ts';

export interface ProgrammeFiles {
  sessions: string;
  rooms: string;
  unavailable?: string;
  close: string[];
  dates?: DateOrder;
}

const TOTAL = /^\s*(?:(?:grand |sub)?totals?|sum):?\s*$/i;
const MOST_BYTES = 10_000_000;
/** The files' times are local, and no clock change falls inside a session, so any one zone will do. */
const ZONE = 'UTC';

interface Sheet<Column extends string> {
  rows: Record<Column, string>[];
  /** Reads each row. A fault is reported with its file and line. */
  map<Value>(read: (row: Record<Column, string>) => Value): Value[];
}

/** The file's fault, and not the call's. */
function within<Value>(place: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    const advice = /month first/.test(messageOf(error)) ? '. Add --dates dmy or --dates mdy' : '';
    throw new Error(`${place}: ${messageOf(error).replace(/\.$/, '')}${advice}.`);
  }
}

async function sheetOf<Column extends string>(
  path: string,
  needed: Column[],
  optional: Column[] = [],
): Promise<Sheet<Column>> {
  const found = await stat(path).catch(() => undefined);
  if (!found?.isFile()) throw new Error(`There is no file ${path}.`);
  if (found.size > MOST_BYTES) throw new Error(`${path} is over 10 MB.`);
  const [bytes, readTable, all] = [await readFile(path), await loadTableReader(), [...needed, ...optional]];
  const { columns, rows } = within(path, () => readTable(bytes, all));
  const missing = needed.filter((column) => !columns.has(column));
  if (missing.length > 0)
    throw new Error(`${path} has no column named ${missing.join(' or ')}. It should have: ${all.join(', ')}.`);
  const blank = Object.fromEntries(all.map((column) => [column, '']));
  const last = rows.findLastIndex(
    ({ cells, values }) =>
      needed.filter((column) => values[column]).length > 1 && !TOTAL.test(cells.find(Boolean) ?? ''),
  );
  for (const { line } of rows.slice(last + 1))
    warn(`${path}, line ${line}: left out, as a note or total under the table.`);
  const lines = rows
    .slice(0, last + 1)
    .map(({ line, values }) => ({ line, row: { ...blank, ...values } as Record<Column, string> }));
  return {
    rows: lines.map(({ row }) => row),
    map: (read) => lines.map(({ line, row }) => within(`${path}, line ${line}`, () => read(row))),
  };
}

function claim(seen: Set<string>, name: string, what: string): string {
  if (!name || seen.has(name))
    throw new Error(name ? `There is already a ${what} “${name}”` : `The ${what} is missing`);
  seen.add(name);
  return name;
}

export async function timetableOf(options: ProgrammeFiles): Promise<Timetable> {
  const programme = await sheetOf(options.sessions, ['id', 'speakers', 'start', 'end', 'room', 'attendance', 'needs']);
  const roomList = await sheetOf(options.rooms, ['room', 'building', 'capacity'], ['features']);
  const away = options.unavailable ? await sheetOf(options.unavailable, ['speaker', 'start', 'end']) : undefined;
  const spanReader = (rows: Span[]): ((row: Span) => Span) => {
    const order = options.dates ?? orderIn(rows.flatMap(({ start, end }) => [start, end]));
    return (row) => {
      const [start, end] = [readWrittenTime(row.start, ZONE, order), readWrittenTime(row.end, ZONE, order)];
      if (end <= start) throw new Error(`It ends at ${row.end}, which is not after its start`);
      return { start, end };
    };
  };

  const closed = options.close.map(keyOf);
  const unknown = options.close.find(
    (name) => !roomList.rows.some(({ room, building }) => [room, building].map(keyOf).includes(keyOf(name))),
  );
  if (unknown !== undefined) {
    const buildings = [...new Set(roomList.rows.map(({ building }) => building))].join(', ');
    throw new Refusal(
      'invalid',
      `${options.rooms} has no building or room “${unknown}”. Its buildings are: ${buildings}.`,
    );
  }
  const [names, ids] = [new Set<string>(), new Set<string>()];
  const rooms = roomList.map(({ room, building, capacity, features }) => {
    claim(names, keyOf(room), 'room');
    const isOpen = !closed.includes(keyOf(building)) && !closed.includes(keyOf(room));
    return isOpen
      ? [{ id: room, name: room, capacity: countIn(capacity), features: featuresIn(features), busy: [] }]
      : [];
  });

  const timeOf = spanReader(programme.rows);
  const starts = [...new Set(programme.map((row) => timeOf(row).start))];
  const sessions = programme.map((row) => {
    const time = timeOf(row);
    const room = roomList.rows.find((one) => keyOf(one.room) === keyOf(row.room))?.room;
    if (row.room && !room) throw new Error(`The room “${row.room}” is not in ${options.rooms}`);
    const distance = (start: string): number => Math.abs(Date.parse(start) - Date.parse(time.start));
    return {
      id: claim(ids, row.id, 'session id'),
      ...time,
      room: room ?? null,
      people: listIn(row.speakers).map(keyOf),
      seats: countIn(row.attendance),
      needs: featuresIn(row.needs),
      starts: starts.toSorted((a, b) => distance(a) - distance(b)),
    };
  });
  const absenceOf = spanReader(away?.rows ?? []);
  const absences = away?.map((row) => {
    if (!row.speaker) throw new Error('The speaker is missing');
    return listIn(row.speaker).map((name) => ({ person: keyOf(name), name, ...absenceOf(row) }));
  });
  const speakers = new Set(sessions.flatMap(({ people }) => people));
  const strangers = new Set(absences?.flat().flatMap(({ person, name }) => (speakers.has(person) ? [] : name)));
  if (strangers.size > 0)
    warn(`${options.unavailable} names people who have no session: ${[...strangers].join(', ')}.`);
  return { sessions, rooms: rooms.flat().sort((a, b) => a.capacity - b.capacity), absences: absences?.flat() ?? [] };
}

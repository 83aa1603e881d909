import { readFile, stat } from 'node:fs/promises';
import { messageOf, Refusal } from '../../../core/errors.ts';
import type { Solution, SolverProgress, Timetable } from '../../../core/ports/solver.ts';
import { countIn, keyOf, listIn } from '../../../core/programme.ts';
import type { Span } from '../../../core/time/spans.ts';
import { type DateOrder, orderIn, readWrittenTime } from '../../../core/time/written-time.ts';
import { loadTableReader } from '../../plugins.ts';
import { solveInWorker } from '../../solver/in-worker.ts';
import { plural, show, warn } from '../output.ts';

interface Options {
  sessions: string;
  rooms: string;
  unavailable?: string;
  close: string[];
  dates?: DateOrder;
  seconds?: number;
  json?: boolean;
}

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
  // A note or a total under the table fills one cell.
  const last = rows.findLastIndex(({ values }) => needed.filter((column) => values[column]).length > 1);
  for (const { line } of rows.slice(last + 1)) warn(`${path}, line ${line}: left out, as a note under the table.`);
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

async function timetableOf(options: Options): Promise<Timetable> {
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
      ? [{ id: room, name: room, capacity: countIn(capacity), features: listIn(features).map(keyOf), busy: [] }]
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
      needs: listIn(row.needs).map(keyOf),
      starts: starts.toSorted((a, b) => distance(a) - distance(b)),
    };
  });
  const absenceOf = spanReader(away?.rows ?? []);
  const absences = away?.map((row) =>
    listIn(row.speaker).map((name) => ({ person: keyOf(name), name, ...absenceOf(row) })),
  );
  return { sessions, rooms: rooms.flat().sort((a, b) => a.capacity - b.capacity), absences: absences?.flat() ?? [] };
}

const local = (instant: string): string => instant.slice(0, 16);

const tallyInWords = ({ unplaced, retimed, changed }: SolverProgress): string =>
  `${unplaced} unplaced, ${plural(retimed, 'changed time')}, ${plural(changed, 'changed session')}`;

function inWords({ sessions }: Timetable, { placed, unplaced, optimal }: Solution): string {
  const before = new Map(sessions.map((session) => [session.id, session]));
  const moves = placed.flatMap(({ id, room, start }) => {
    const was = before.get(id);
    const isRetimed = was?.start !== start;
    if (!was || (!isRetimed && was.room === room)) return [];
    return {
      isRetimed,
      line: `${id}: ${was.room ?? 'no room'} ${local(was.start)} → ${room}${isRetimed ? ` ${local(start)}` : ''}`,
    };
  });
  const tally = {
    unplaced: unplaced.length,
    retimed: moves.filter(({ isRetimed }) => isRetimed).length,
    changed: moves.length,
  };
  return [
    ...moves.map(({ line }) => line),
    ...unplaced.map(({ id, reason, help }) => `${id} has no place. ${reason} ${help}`),
    `${tallyInWords(tally)}. ${optimal ? 'No plan is better.' : 'The time ran out, so a better plan may exist: try more --seconds.'}`,
  ].join('\n');
}

export async function replan(options: Options): Promise<void> {
  const timetable = await timetableOf(options);
  const onProgress = (progress: SolverProgress): void => {
    if (process.stderr.isTTY) process.stderr.write(`\r\u001b[KBest so far: ${tallyInWords(progress)}`);
  };
  const solution = await solveInWorker(timetable, { seconds: options.seconds, onProgress });
  if (process.stderr.isTTY) process.stderr.write('\r\u001b[K');
  const { placed, unplaced, optimal } = solution;
  const sessions = placed.map(({ start, ...place }) => ({ ...place, start: local(start) }));
  await show(options.json, { sessions, unplaced, optimal }, () => inWords(timetable, solution));
}

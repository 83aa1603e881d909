import type { Action } from '../../core/action.ts';
import { roomName } from '../../core/board.ts';
import { Refusal } from '../../core/errors.ts';
import { countIn, featuresIn, keyOf, listIn } from '../../core/programme.ts';
import { cell, nameOfRow, type Register, type Row } from '../../core/register.ts';
import type { Board, BoardItem } from '../../core/replan.ts';
import { elapsed, type Instant, later } from '../../core/time/instant.ts';
import { inZone, type Zone } from '../../core/time/local-time.ts';
import type { Span } from '../../core/time/spans.ts';
import { CLOCK, orderIn, readWrittenTime } from '../../core/time/written-time.ts';
import { type Item, isClosed, type Participant, type Turn } from './item.ts';

/** Stands in the room's cell of a session that has no place. */
const NO_ROOM = 'To be announced';

const COLUMNS = {
  id: /^(?:session )?(?:id|code|no\.?|number)$/,
  title: /^(?:title|session|talk|event|name)$/,
  speakers: /^(?:speaker|presenter|author|host)(?:s|\(s\))?$/,
  date: /^(?:date|day)$/,
  start: /^(?:starts?|begins?|from)(?: ?(?:time|at))?$/,
  end: /^(?:ends?|finish|until|to)(?: ?(?:time|at))?$/,
  room: /^(?:room|venue|location)$/,
  seats: /^(?:(?:expected )?(?:attendance|audience)|seats|size)$/,
  needs: /^(?:needs|equipment|requirements)$/,
  email: /^e?-?mail(?: address)?$/,
};
type Columns = Record<keyof typeof COLUMNS, string>;

const columnsOf = ({ columns }: Register): Columns =>
  Object.fromEntries(
    Object.entries(COLUMNS).map(([role, name]) => [
      role,
      columns.find((one) => name.test(keyOf(one).replaceAll('_', ' '))) ?? '',
    ]),
  ) as Columns;

interface Listing extends Span {
  id: string;
  row: Row;
  at: number;
}

/** The rows whose times can be read, and why the first of the others cannot. */
function listingsIn(register: Register, { context: { me } }: Turn): { listings: Listing[]; fault?: string } {
  const columns = columnsOf(register);
  if (!columns.start || !columns.end || !columns.room) return { listings: [] };
  const isClock = (text: string): boolean => CLOCK.exec(text)?.index === 0;
  const written = (row: Row, column: string): string => {
    const day = cell(row, columns.date) || cell(row, columns.start).replace(CLOCK, '').replace(/T$/, '');
    return isClock(cell(row, column)) ? `${day} ${cell(row, column)}` : cell(row, column);
  };
  const byLocale = me.locale && (me.locale.toLowerCase() === 'en-us' ? 'mdy' : 'dmy');
  const order = orderIn(register.rows.map((row) => written(row, columns.start))) ?? (byLocale || undefined);
  const [seen, faults]: [Set<string>, string[]] = [new Set(), []];
  const listings = register.rows.flatMap((row, at) => {
    const name = cell(row, columns.id) || cell(row, columns.title);
    const id = `${register.id} ${seen.has(name) ? `${name} ${at}` : name}`;
    seen.add(name);
    try {
      const [start = '', end = ''] = [columns.start, columns.end].map((one) =>
        readWrittenTime(written(row, one), me.timeZone, order),
      );
      return start < end ? { id, row, at, start, end } : [];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (cell(row, columns.start))
        faults.push(`“${name}” in “${register.name}” is left out of the plan: ${error.message}.`);
      return [];
    }
  });
  return { listings, fault: faults[0] };
}

/** Speakers' addresses, by name, from any register that lists people. A name that two people share has none. */
function addressBook(registers: Register[]): Map<string, string | undefined> {
  const book = new Map<string, string | undefined>();
  for (const register of registers) {
    const { email, speakers } = columnsOf(register);
    for (const row of register.rows.filter((one) => /^[^\s@<>,;]+@[^\s@<>,;]+$/.test(cell(one, email)))) {
      const [name, address] = [keyOf(cell(row, speakers) || nameOfRow(row)), cell(row, email).toLowerCase()];
      book.set(name, book.has(name) && book.get(name) !== address ? undefined : address);
    }
  }
  return book;
}

function seatsIn(text: string): number | undefined {
  try {
    return countIn(text);
  } catch {
    return undefined;
  }
}

interface Programmes {
  items: Item[];
  /** When speakers are in sessions that Radar cannot move: those in rooms that it does not know. */
  elsewhere: (Span & { person: string })[];
  /** What could not be read. */
  faults: string[];
}

/** The coming sessions of each programme that a closure touches. */
export async function programmeItems(turn: Turn): Promise<Programmes> {
  const { replan, context, rooms } = turn;
  const found: Programmes = { items: [], elsewhere: [], faults: [] };
  if (replan.closures.length + replan.programmes.length === 0) return found;
  const registers = await context.registers();
  const book = addressBook(registers);
  const participantOf = (name: string): Participant => {
    const email = /[^\s<]+@[^\s>]+/.exec(name)?.[0].toLowerCase() ?? book.get(keyOf(name));
    return { key: email ?? keyOf(name), name: name.replace(/\s*<.*/, '') || name, email };
  };
  const roomNamed = new Map(
    rooms.flatMap((room) => [room.name, room.email].map((name) => [keyOf(name), room] as const)),
  );

  for (const register of registers) {
    const columns = columnsOf(register);
    const { listings, fault } = listingsIn(register, turn);
    if (register.problem) found.faults.push(`“${register.name}” could not be checked. ${register.problem}`);
    if (fault) found.faults.push(fault);
    const coming = listings
      .filter(({ start }) => start > context.now)
      .map((listing) => ({ ...listing, room: roomNamed.get(keyOf(cell(listing.row, columns.room))) }));
    const isHit = coming.some((one) => isClosed(replan, one.room?.email ?? null, one));
    if (!isHit && !replan.programmes.includes(register.id)) continue;
    replan.programmes = [...new Set([...replan.programmes, register.id])];
    const starts = [...new Set(coming.map(({ start }) => start))];
    for (const { id, row, start, end, room } of coming) {
      const participants = listIn(cell(row, columns.speakers)).map(participantOf);
      const people = participants.map(({ key }) => key);
      if (!room && cell(row, columns.room) !== NO_ROOM) {
        found.elsewhere.push(...people.map((person) => ({ person, start, end })));
        continue;
      }
      const seats = seatsIn(cell(row, columns.seats));
      const displaced = !room || isClosed(replan, room.email, { start, end });
      const distance = (other: Instant): number => Math.abs(elapsed(start, other));
      found.items.push({
        ...{ id, start, end, people, participants, displaced },
        title: cell(row, columns.title) || nameOfRow(row),
        room: room?.email ?? null,
        seats: seats ?? replan.moved[id]?.seats ?? room?.capacity ?? 0,
        needs: featuresIn(cell(row, columns.needs)),
        starts: starts.toSorted((a, b) => distance(a) - distance(b)),
        row: { programme: register.id, isSized: seats !== undefined },
      });
    }
  }
  return found;
}

/** A time, written as `model` is. `day` is the cell of another time on its day. */
function writtenLike(model: string, day: string, time: Instant, zone: Zone): string {
  const local = inZone(time, zone);
  const [clock = '', hours = '', , half] = CLOCK.exec(model) ?? [];
  const hour = String(half ? local.hour % 12 || 12 : local.hour).padStart(
    half && hours[0] !== '0' ? 1 : hours.length,
    '0',
  );
  const [am, pm] = half === half?.toLowerCase() ? 'ap' : 'AP';
  const rewritten = clock
    .replace(/^\d+:\d+/, `${hour}:${String(local.minute).padStart(2, '0')}`)
    .replace(/[ap]/i, (local.hour < 12 ? am : pm) ?? '');
  if (clock && model.startsWith(clock)) return model.replace(clock, rewritten);
  const isKept = clock && CLOCK.exec(day)?.index && local.hour > 0;
  return isKept ? day.replace(CLOCK, rewritten) : local.toPlainDateTime().toString({ smallestUnit: 'minute' });
}

/** One write for each programme. New times are spelt as the file spells its own. */
export async function programmeActions(changes: BoardItem[], board: Board, turn: Turn): Promise<Action[]> {
  const { replan, context } = turn;
  if (replan.programmes.length === 0) return [];
  return (await context.registers()).flatMap((register): Action[] => {
    const [columns, { listings }] = [columnsOf(register), listingsIn(register, turn)];
    const rows = listings.flatMap(({ id, row, at, start, end }) => {
      const change = changes.find((one) => one.id === id);
      if (!change) return [];
      const { to } = change;
      const isAddress = cell(row, columns.room).includes('@');
      const after = { ...row, [columns.room]: to ? (isAddress ? to.room : roomName(board, to.room)) : NO_ROOM };
      const model = to?.start === start ? undefined : listings.find((other) => other.start === to?.start);
      if (model) {
        for (const column of [columns.date, columns.start].filter(Boolean)) after[column] = cell(model.row, column);
        const until = later(model.start, elapsed(start, end));
        after[columns.end] = writtenLike(
          cell(row, columns.end),
          cell(model.row, columns.start),
          until,
          context.me.timeZone,
        );
      }
      return { before: row, after, at };
    });
    return rows.length > 0
      ? [{ do: 'update-record', register: { id: register.id, name: register.name }, changes: rows }]
      : [];
  });
}

import type { OpenRoom, Timetable } from '../../core/ports/solver.ts';
import type { Room } from '../../core/reading.ts';
import type { Remark } from '../../core/replan.ts';
import { DAY, earliest, elapsed, later, latest } from '../../core/time/instant.ts';
import { contains, overlaps, type Span, subtract } from '../../core/time/spans.ts';
import { seatsAnswered } from './ask.ts';
import type { Item, Turn } from './item.ts';
import { hasLostRoom, meetingItems, ownMeetings, roomOf } from './meetings.ts';
import { programmeItems } from './programme.ts';
import { remarksIn } from './remarks/index.ts';
import { noteLosses } from './watch.ts';

const MAIL_SINCE = 45 * DAY;
/** Of a large organisation's rooms, those in the buildings that the user uses come first. */
const MOST_ROOMS = 100;

export const featuresOf = ({ features = [] }: Room): string[] => features.map((feature) => feature.toLowerCase());

/** Rooms' busy times, less what is being planned: the items themselves, and block bookings that hold sessions. */
async function openRooms(items: Item[], blocks: (Span & { room: string | null })[], turn: Turn): Promise<OpenRoom[]> {
  const { rooms, replan, context } = turn;
  const inUse = rooms.filter(({ email }) => items.some(({ room }) => room === email));
  const distance = (room: Room): number =>
    inUse.includes(room) ? 0 : inUse.some(({ building }) => building === room.building) ? 1 : 2;
  const isSized = rooms.some(({ capacity }) => capacity !== undefined);
  const near = rooms
    .toSorted((a, b) => distance(a) - distance(b))
    .slice(0, Math.max(MOST_ROOMS, inUse.length))
    .sort((a, b) => (a.capacity ?? 0) - (b.capacity ?? 0));
  const span = items
    .flatMap(({ start, end, starts }) =>
      [start, ...starts].map((one) => ({ start: one, end: later(one, elapsed(start, end)) })),
    )
    .reduce((all, one) => ({ start: earliest(all.start, one.start), end: latest(all.end, one.end) }));
  const calendars = await context.freeBusy(
    near.map(({ email }) => email),
    span,
  );
  return near.map((room, index) => {
    const { email: id, name, capacity = isSized ? 0 : Number.MAX_SAFE_INTEGER } = room;
    const calendar = calendars[index];
    const own = [...items, ...blocks].filter((item) => item.room === id);
    const busy = [
      ...subtract(calendar && 'busy' in calendar ? calendar.busy : [], own),
      ...replan.closures.flatMap((closure) => (closure.rooms.includes(id) ? closure.span : [])),
      ...replan.refusals.filter((refusal) => refusal.room === id),
    ];
    return { id, name, capacity, features: featuresOf(room), busy };
  });
}

/** Radar keeps a mail's sentences only for a time, and what it had read in them stands after that. */
async function hear(items: Item[], { replan, context, rooms }: Turn): Promise<Remark[]> {
  const mails = await context.mailSince(later(context.now, -MAIL_SINCE));
  const whole = mails.filter(({ trimmed }) => !trimmed);
  const scene = { items, features: [...new Set(rooms.flatMap(featuresOf))], zone: context.me.timeZone };
  return remarksIn(
    whole,
    scene,
    replan.heard.filter(({ mailId }) => !whole.some(({ id }) => id === mailId)),
  );
}

/** A pin is kept only while its time is one that the item can have. */
function pinned(item: Item, { replan, effects }: Turn): Item {
  const pin = replan.pins[item.id];
  if (!pin || pin.start === item.start || item.starts.includes(pin.start)) return { ...item, pin };
  delete replan.pins[item.id];
  effects.push({ kind: 'tell', text: `“${item.title}” is no longer pinned, because it cannot start at that time.` });
  return item;
}

/** Everything to be placed, and all that bears on it: calendars, the room list, mail and answers. */
export async function gather(turn: Turn): Promise<{ items: Item[]; timetable: Timetable }> {
  const { replan, context, rooms, effects } = turn;
  const programme = await programmeItems(turn);
  for (const text of programme.faults.filter((fault) => !replan.faults.includes(fault)))
    effects.push({ kind: 'tell', text });
  replan.faults = programme.faults;
  const all = await ownMeetings(context);
  const blocks = all.filter((entry) =>
    programme.items.some((item) => item.room === roomOf(entry) && contains(entry, item)),
  );
  const meetings = all.filter((entry) => !blocks.includes(entry));
  for (const entry of meetings.filter(hasLostRoom)) {
    const [room, { start, end }] = [roomOf(entry) ?? '', entry];
    if (!replan.refusals.some((one) => one.room === room && contains(one, entry)))
      replan.refusals.push({ room, start, end });
  }
  effects.push(...(await noteLosses(all.filter(hasLostRoom), context)));
  const found = [...programme.items, ...(await meetingItems(meetings, turn))];
  if (found.length === 0) return { items: [], timetable: { sessions: [], rooms: [], absences: [] } };

  replan.heard = await hear(found, turn);
  const remarks = [...replan.heard, ...replan.stated].filter(({ id }) => !replan.ignored.includes(id));
  const seats = await seatsAnswered(found, context);
  // A need that the room list says nothing of cannot be planned for.
  const known = new Set(rooms.flatMap(featuresOf));
  const names = new Map(found.flatMap(({ participants }) => participants).map(({ key, name }) => [key, name]));
  const absences = remarks
    .flatMap((remark) =>
      remark.kind === 'away' ? remark.spans.map((span) => ({ ...span, person: remark.person })) : [],
    )
    .concat(programme.elsewhere)
    .map((absence) => ({ ...absence, name: names.get(absence.person) }));
  const items = found.map((item) => {
    const asked = remarks.flatMap((remark) =>
      remark.kind === 'need' && remark.sessions.includes(item.id) ? remark.feature : [],
    );
    const needs = [...new Set([...item.needs, ...asked].map((need) => need.toLowerCase()))].filter((need) =>
      known.has(need),
    );
    return pinned({ ...item, needs, seats: seats.get(item.id) ?? item.seats }, turn);
  });
  const sessions = items.map(({ title, participants, displaced, caveat, entry, row, ...session }) => session);
  return { items, timetable: { sessions, rooms: await openRooms(items, blocks, turn), absences } };
}

export const absentFrom = ({ absences }: Timetable, people: string[], time: Span): string[] => [
  ...new Set(
    absences
      .filter((one) => people.includes(one.person) && overlaps(one, time))
      .map(({ name, person }) => name ?? person),
  ),
];

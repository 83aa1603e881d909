import { z } from 'zod';
import { type Availability, blocks, type CalendarEntry, OFFICE_HOURS } from '../../core/calendar.ts';
import { isMe } from '../../core/person.ts';
import type { SpecialistContext } from '../../core/specialist.ts';
import { meetingContentsSchema } from '../../core/task-contents.ts';
import { DAY, elapsed, type Instant, later, MINUTE } from '../../core/time/instant.ts';
import { instantOf, inZone } from '../../core/time/local-time.ts';
import { spansOf, wholeDay } from '../../core/time/patterns.ts';
import { contains, intersect, overlaps, type Span, subtract } from '../../core/time/spans.ts';
import { type Item, isClosed, listedInShort, type Turn } from './item.ts';

const AHEAD = 180 * DAY;
const BOOKINGS_SINCE = 180 * DAY;
const STEP = 30 * MINUTE;

const bookingSchema = meetingContentsSchema.pick({ room: true }).extend({ entry: z.object({ id: z.string() }) });
type Bookings = Map<string, z.infer<typeof bookingSchema>['room']>;

const bookingsIn = (tasks: { contents: unknown }[]): Bookings =>
  new Map(
    tasks
      .flatMap(({ contents }) => bookingSchema.safeParse(contents).data ?? [])
      .map(({ entry, room }) => [entry.id, room]),
  );

/** The entries that came of a meeting task, each with what was wanted of its room. */
export const bookedByRadar = async ({ closedTasks, now }: SpecialistContext): Promise<Bookings> =>
  bookingsIn((await closedTasks(later(now, -BOOKINGS_SINCE))).toReversed());

export const hasLostRoom = ({ roomResponse }: CalendarEntry): boolean => roomResponse?.response === 'declined';

export const roomOf = ({ room, roomResponse }: CalendarEntry): string | null => room ?? roomResponse?.room ?? null;

/** The coming meetings with rooms that the user organises, less those that a meeting task has in hand. */
export async function ownMeetings(context: SpecialistContext): Promise<CalendarEntry[]> {
  const { now, me } = context;
  const inHand = bookingsIn(await context.openTasks());
  return ((await context.calendar({ start: now, end: later(now, AHEAD) })) ?? []).filter(
    (entry) =>
      entry.status === 'confirmed' &&
      entry.start > now &&
      isMe(me, entry.organizer) &&
      roomOf(entry) !== null &&
      !inHand.has(entry.id),
  );
}

function workingWeekOf(instant: Instant, zone: string): Span {
  const day = inZone(instant, zone).startOfDay();
  const monday = day.subtract({ days: day.dayOfWeek - 1 });
  return { start: instantOf(monday), end: instantOf(monday.add({ days: 7 })) };
}

/** When everyone could come in the meeting's own week: the earliest first, and tentative times last. */
async function otherStarts(
  entry: CalendarEntry,
  people: Availability[],
  context: SpecialistContext,
): Promise<Instant[]> {
  const { me, now, settings } = context;
  const week = workingWeekOf(entry.start, me.timeZone);
  const others = ((await context.calendar(week)) ?? []).filter(
    ({ id, status }) => id !== entry.id && status !== 'cancelled',
  );
  let free = subtract([week], others.filter(blocks));
  const tentative: Span[] = others.filter(({ showAs }) => showAs === 'tentative');
  for (const person of people) {
    const { timeZone = me.timeZone, holidays } = await context.knowledge.person(person.email);
    const { busy = [], hours = { ...OFFICE_HOURS, zone: timeZone } } = 'busy' in person ? person : {};
    const [from = hours.from, until = hours.until] =
      (isMe(me, person.email) && settings.meetingHours?.split('-')) || [];
    const taken = [...subtract(busy.filter(blocks), [entry]), ...holidays.map((day) => wholeDay(day, timeZone))];
    free = subtract(intersect(free, spansOf({ ...hours, from, until }, week)), taken);
    tentative.push(...busy.filter(({ showAs }) => showAs === 'tentative'));
  }
  const length = elapsed(entry.start, entry.end);
  const times: Span[] = [];
  for (let start = week.start; start < week.end; start = later(start, STEP)) {
    const time = { start, end: later(start, length) };
    if (start > now && free.some((span) => contains(span, time))) times.push(time);
  }
  const isDoubtful = (time: Span): number => Number(tentative.some((span) => overlaps(span, time)));
  return times.sort((a, b) => isDoubtful(a) - isDoubtful(b)).map(({ start }) => start);
}

/**
 * The meetings that have lost their rooms, and the user's others in those weeks. These keep their times, and give up
 * a room only to save another meeting's time or place.
 */
export async function meetingItems(meetings: CalendarEntry[], { replan, context, rooms }: Turn): Promise<Item[]> {
  const { me } = context;
  const isLost = (entry: CalendarEntry): boolean => hasLostRoom(entry) || isClosed(replan, roomOf(entry), entry);
  const weeks = meetings.filter(isLost).map(({ start }) => workingWeekOf(start, me.timeZone));
  const booked = weeks.length > 0 ? await bookedByRadar(context) : undefined;
  const items: Item[] = [];
  for (const entry of meetings) {
    const { id, start, end, subject, attendees } = entry;
    const [displaced, week] = [isLost(entry), weeks.find((one) => overlaps(one, entry))];
    const room = rooms.find(({ email }) => email === roomOf(entry));
    // Without attendees, nothing says how many a booking is for.
    if (!week || (!displaced && (attendees.length === 0 || room?.capacity === undefined))) continue;
    const people = displaced ? await context.freeBusy([me.email, ...attendees], week) : [];
    const participants = await Promise.all(
      attendees.map(async (email) => ({
        key: email,
        email,
        name: (await context.knowledge.person(email)).name ?? email,
      })),
    );
    const unseen = participants.filter(({ key }) => people.some((one) => one.email === key && 'unknown' in one));
    const wanted = booked?.get(id);
    const seats = Math.max(attendees.length + 1, wanted?.seats ?? 0);
    items.push({
      id,
      start,
      end,
      title: subject,
      room: roomOf(entry),
      people: [me.email, ...attendees],
      participants,
      seats: displaced ? seats : Math.min(seats, room?.capacity ?? seats),
      needs: (displaced ? wanted?.features : room?.features) ?? [],
      starts: displaced ? await otherStarts(entry, people, context) : [],
      agreed: true,
      firm: !displaced,
      displaced,
      caveat:
        unseen.length > 0
          ? `Radar cannot see whether ${listedInShort(unseen.map(({ name }) => name))} can come then.`
          : undefined,
      entry,
    });
  }
  return items;
}

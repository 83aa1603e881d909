import { z } from 'zod';
import { type Availability, blocks, type CalendarEntry, OFFICE_HOURS } from '../../core/calendar.ts';
import { type Mail, participantsOf } from '../../core/mail.ts';
import type { Room } from '../../core/reading.ts';
import type { SpecialistContext } from '../../core/specialist.ts';
import type { Window } from '../../core/task-contents.ts';
import { DAY, earliest, elapsed, HOUR, later, latest, MINUTE } from '../../core/time/instant.ts';
import { instantOf, inZone } from '../../core/time/local-time.ts';
import { intersect, type Span, subtract } from '../../core/time/spans.ts';
import { guestsOf, type Meeting, type Turn } from './meeting.ts';
import { LATER_BY } from './search/relax.ts';
import { extentOf, isUnheard, type Party, type Problem, type RoomOption } from './search/slots.ts';
import { timesTurnedDown } from './steps/readings.ts';

/** Where the mail names no time, Radar looks this far ahead. */
const HORIZON = 14 * DAY;
const LONGEST_SEARCH = 35 * DAY;
/** A new series runs this many weeks, of which the first few must be free. */
export const SERIES_WEEKS = 12;
const WEEKS_CHECKED = 4;

export const USUAL_MINUTES = 'usual-meeting-minutes';

const spanOf = ({ start, end }: Span): Span => ({ start, end });

export async function lengthOf(
  meeting: Meeting,
  entry: CalendarEntry | null,
  { knowledge, settings }: SpecialistContext,
): Promise<number> {
  const given = meeting.picked ?? (meeting.minutes ? undefined : entry);
  if (given) return elapsed(given.start, given.end) / MINUTE;
  const [guest, ...others] = guestsOf(meeting);
  const usual =
    guest && others.length === 0
      ? z
          .int()
          .positive()
          .safeParse(await knowledge.value(guest, USUAL_MINUTES)).data
      : undefined;
  return meeting.minutes ?? usual ?? settings.meetingMinutes;
}

const closed =
  (minutes: number) =>
  ({ start, end, exact }: Window): Problem['windows'][number] =>
    exact || !end ? { start, end: later(start, minutes * MINUTE), exact: true } : { start, end };

/** Where to look: the user's pick, else what was last said, else the mail's own windows, else the next two weeks. */
function windowsOf(meeting: Meeting, minutes: number, from: string): Problem['windows'] {
  const said = meeting.suits?.at(-1)?.windows ?? meeting.windows;
  const windows = (meeting.picked ? [{ ...meeting.picked, exact: true }] : said)
    .map(closed(minutes))
    .filter(({ end }) => end > from);
  if (windows.length === 0) return [{ start: from, end: later(from, HORIZON) }];
  const limit = later(latest(from, extentOf(windows).start), LONGEST_SEARCH);
  return windows
    .filter(({ start }) => start < limit)
    .map((window) => (window.exact ? window : { start: latest(window.start, from), end: earliest(window.end, limit) }));
}

/** A Date header of +0000 says nothing, and one that equals the user's own offset means the user's zone. */
function zoneShownBy(mail: Mail | undefined, usersZone: string): string {
  if (!mail?.utcOffset || mail.utcOffset * 60e9 === inZone(mail.sentAt, usersZone).offsetNanoseconds) return usersZone;
  const size = Math.abs(mail.utcOffset);
  return `${mail.utcOffset < 0 ? '-' : '+'}${[Math.floor(size / 60), size % 60].map((part) => String(part).padStart(2, '0')).join(':')}`;
}

async function guestParty(
  availability: Availability,
  meeting: Meeting,
  minutes: number,
  { source, since, context }: Turn,
): Promise<Party> {
  const { email } = availability;
  const mail = source ? [source, ...since] : since;
  const profile = await context.knowledge.person(email);
  const seen = 'busy' in availability ? availability : undefined;
  const zone =
    seen?.hours?.zone ??
    profile.timeZone ??
    zoneShownBy(
      mail.findLast(({ from }) => from.email === email),
      context.me.timeZone,
    );
  const said = meeting.suits?.find((one) => one.email === email)?.windows.map(closed(minutes));
  const named = [...mail.flatMap(participantsOf), ...meeting.attendees].find(
    (person) => person.email === email && person.name,
  );
  return {
    email,
    name: profile.name ?? named?.name ?? email,
    zone,
    visible: seen !== undefined,
    // Someone who names a time knows their own day.
    hours: seen && !said ? (seen.hours ?? { ...OFFICE_HOURS, zone }) : undefined,
    stretch: meeting.stretched[email],
    holidays: said ? [] : profile.holidays,
    busy: seen?.busy.filter(blocks).map(spanOf) ?? [],
    tentative: seen?.busy.filter((span) => !blocks(span)).map(spanOf) ?? [],
    suits: said,
  };
}

/** The user, with their own limits: meeting hours and buffers. `entries` is null when their calendar cannot be seen. */
export async function userParty(
  entries: CalendarEntry[] | null,
  range: Span,
  context: SpecialistContext,
): Promise<Party> {
  const { me, settings, knowledge } = context;
  const [own] = await context.freeBusy([me.email], range);
  const working = (own && 'busy' in own && own.hours) || { ...OFFICE_HOURS, zone: me.timeZone };
  const [from = working.from, until = working.until] = settings.meetingHours?.split('-') ?? [];
  const buffer = settings.meetingBuffer * MINUTE;
  const buffered = ({ start, end, allDay }: CalendarEntry): Span =>
    allDay ? { start, end } : { start: later(start, -buffer), end: later(end, buffer) };
  const standing = entries?.filter(({ status }) => status !== 'cancelled') ?? [];
  return {
    email: me.email,
    name: me.name ?? me.email,
    zone: me.timeZone,
    visible: entries !== null,
    hours: { weekdays: working.weekdays, from, until, zone: settings.meetingHours ? me.timeZone : working.zone },
    holidays: (await knowledge.person(me.email)).holidays,
    busy: standing.filter(blocks).map(buffered),
    tentative: standing.filter(({ showAs }) => showAs === 'tentative').map(spanOf),
  };
}

/** The rooms that would do: the one asked for, then those nearby, then the smallest. */
async function roomsFor(
  meeting: Meeting,
  entry: CalendarEntry | null,
  range: Span,
  context: SpecialistContext,
): Promise<RoomOption[] | undefined> {
  const all = await context.rooms();
  if (!meeting.room || all.length === 0) return undefined;
  const { email: named, features = [] } = meeting.room;
  const seats = Math.max(meeting.room.seats ?? 0, guestsOf(meeting).length + 1);
  const near =
    all.find(({ email }) => email === named)?.building ?? (await context.knowledge.person(context.me.email)).building;
  const has = (room: Room, wanted: string): boolean =>
    room.features?.some((feature) => feature.toLowerCase().includes(wanted.toLowerCase())) ?? false;
  // A feature that no room lists is one that the room list does not record.
  const listed = features.filter((wanted) => all.some((room) => has(room, wanted)));
  const turnedDown = new Map<string, number>();
  for (const { email } of all) turnedDown.set(email, await timesTurnedDown(email, context));
  const order = (room: Room): number =>
    (room.email === named ? 0 : 1e6) +
    1e3 * (turnedDown.get(room.email) ?? 0) +
    (room.building === near ? 0 : 1e4) +
    (room.capacity ?? 999);
  const suitable = all
    .filter(
      (room) =>
        !meeting.refusedRooms.includes(room.email) &&
        (room.capacity ?? seats) >= seats &&
        listed.every((wanted) => has(room, wanted)),
    )
    .sort((a, b) => order(a) - order(b))
    .slice(0, 40);
  const availability = await context.freeBusy(
    suitable.map(({ email }) => email),
    range,
  );
  return suitable.flatMap(({ email, name }, index) => {
    const found = availability[index];
    return found && 'busy' in found
      ? [
          {
            email,
            name,
            askedFor: !entry && email === named,
            busy: subtract(found.busy, entry?.room === email ? [entry] : []),
          },
        ]
      : [];
  });
}

export interface Facts {
  problem: Problem;
  /** The meeting that is being moved. */
  entry: CalendarEntry | null;
  /** The user's own entries, or null when their calendar cannot be seen. */
  entries: CalendarEntry[] | null;
}

/** Everything that the search needs. `entry` is the meeting being moved, which stands in nobody's way. */
export async function gather(meeting: Meeting, entry: CalendarEntry | null, turn: Turn): Promise<Facts> {
  const { context } = turn;
  const { now, me } = context;
  const minutes = await lengthOf(meeting, entry, context);
  const windows = windowsOf(meeting, minutes, meeting.windows.length === 0 && entry ? latest(now, entry.start) : now);
  const weeks = meeting.weekly && !entry ? WEEKS_CHECKED : 1;
  const extent = extentOf(windows);
  const range = { start: later(extent.start, -DAY), end: later(extent.end, LATER_BY + (weeks - 1) * 7 * DAY + DAY) };

  const entries =
    (await context.calendar(range))?.filter(({ id }) => id !== entry?.id && !meeting.holds.includes(id)) ?? null;
  const user = { ...(await userParty(entries, range, context)), stretch: meeting.stretched[me.email] };
  const guests = await Promise.all(
    (await context.freeBusy(guestsOf(meeting), range)).map((one) => guestParty(one, meeting, minutes, turn)),
  );
  for (const guest of guests) {
    const [answer, asked] = [meeting.peers[guest.email], meeting.peersAsked?.about];
    if (Array.isArray(answer) && asked && !guest.suits) {
      if (guest.visible) guest.busy.push(...subtract([asked], answer));
      else guest.suits = answer;
    }
    if (entry && [entry.organizer, ...entry.attendees].includes(guest.email))
      guest.busy = subtract(guest.busy, [entry]);
  }
  // Someone asked by mail needs time to answer, as does a user who was not there to approve, unless it must be today.
  const tomorrow = instantOf(inZone(now, me.timeZone).add({ days: 1 }).startOfDay());
  const needsNotice =
    (meeting.overtaken || guests.some(isUnheard)) &&
    intersect(windows, [{ start: tomorrow, end: range.end }]).length > 0;
  const exact = windows.every((window) => window.exact);
  const problem: Problem = {
    minutes,
    zone: me.timeZone,
    notBefore: exact ? later(now, MINUTE) : needsNotice ? tomorrow : later(now, HOUR / 2),
    windows,
    only: meeting.picked ? [] : (meeting.only ?? []),
    never: meeting.picked ? [] : [...(meeting.never ?? []), ...(meeting.barred ?? [])],
    excluded: meeting.picked ? [] : [...(meeting.excluded ?? []), ...(entry && !exact ? [spanOf(entry)] : [])],
    weeks,
    // A time that the user picked is within their hours by that very fact.
    parties: meeting.roomOnly ? [] : [meeting.picked ? { ...user, hours: undefined } : user, ...guests],
    rooms: await roomsFor(meeting, entry, range, context),
  };
  return { problem, entry, entries };
}

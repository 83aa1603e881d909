import type { CalendarEntry } from '../../../core/calendar.ts';
import { isMe } from '../../../core/person.ts';
import { signed } from '../../../core/signed.ts';
import type { Effect, SpecialistContext } from '../../../core/specialist.ts';
import { DAY, elapsed, HOUR, later } from '../../../core/time/instant.ts';
import { dayInWords } from '../letters.ts';

const SHORTEST_LEAVE = 8 * HOUR;
const LOOK_BACK = 28 * DAY;
/** A series any larger is a gathering, whose people need no word from one attendee. */
const LARGEST_REGULAR = 8;
const OFTEN = 3;

/** Those whom the user has a small series with, or has met often of late. */
async function regulars(leave: CalendarEntry, { calendar, me, now }: SpecialistContext): Promise<string[]> {
  const meetings = new Map<string, number>();
  for (const { status, private: hidden, organizer, attendees, recurring, id } of (await calendar({
    start: later(now, -LOOK_BACK),
    end: leave.end,
  })) ?? []) {
    if (id === leave.id || status !== 'confirmed' || hidden || attendees.length > LARGEST_REGULAR) continue;
    for (const email of [organizer, ...attendees])
      meetings.set(email, (meetings.get(email) ?? 0) + (recurring ? OFTEN : 1));
  }
  return [...meetings].flatMap(([email, count]) => (count >= OFTEN && !isMe(me, email) ? email : []));
}

/** When the user books leave, offers to tell the people they meet regularly. It gives the days and never the reason. */
export async function offerToTell(entry: CalendarEntry, context: SpecialistContext): Promise<Effect[]> {
  const { me, isOutsider } = context;
  if (entry.showAs !== 'away' || !isMe(me, entry.organizer) || elapsed(entry.start, entry.end) < SHORTEST_LEAVE)
    return [];
  const people = await regulars(entry, context);
  const [first, last] = [dayInWords(entry.start, me.timeZone), dayInWords(later(entry.end, -1), me.timeZone)];
  const days = first === last ? `on ${first}` : `from ${first} to ${last}`;
  const text = signed(
    [],
    [`A quick note to say that I'll be away ${days}. If you need anything from me before then, just let me know.`],
    context,
  );
  // Outsiders each get their own, so that none learns of another.
  const groups = [
    people.filter((email) => !isOutsider(email)),
    ...people.filter(isOutsider).map((email) => [email]),
  ].filter((to) => to.length > 0);
  const actions = groups.map((to) => ({ do: 'send' as const, mail: { to, cc: [], subject: `Away ${days}`, text } }));
  const askBecause = 'You have booked time off, and you meet these people regularly.';
  return actions.length > 0 ? [{ kind: 'act', key: `leave:${entry.id}`, actions, expires: entry.end, askBecause }] : [];
}

import type { CalendarEntry } from '../../../core/calendar.ts';
import { isOwn } from '../../../core/mail.ts';
import type { Window } from '../../../core/task-contents.ts';
import { type Meeting, meetingSchema, type Step, type Turn } from '../meeting.ts';
import { clausesOf, type Offer } from '../replies/clauses.ts';
import { readReply, refusedIn } from '../replies/index.ts';
import { inOfferedWeek } from '../replies/windows.ts';

// A mail that follows a booking is read against that booking, and against the times that were offered before it.

/** What Radar has booked for an earlier mail of this thread. */
export async function bookedInThread({ task, context }: Turn): Promise<{ entry: CalendarEntry; offer: Offer }[]> {
  const booked = [];
  for (const { type, sourceId, contents } of await context.threadTasks()) {
    const other = type === 'meeting' && sourceId !== task.sourceId ? meetingSchema.safeParse(contents).data : undefined;
    const entry = other?.stage === 'booked' && other.entry && (await context.entry(other.entry.id));
    if (entry && entry.status === 'confirmed')
      booked.push({ entry, offer: { times: other.offered, zone: other.offeredIn ?? context.me.timeZone } });
  }
  return booked;
}

/** "I can't make Wednesday after all. Can we find another time?" asks for a move, and not for a second meeting. */
export const noticeSecondThoughts: Step = async ({ action, entriesBefore }, turn) => {
  const { source } = turn;
  if (action !== 'arrange' || entriesBefore || !source) return undefined;
  const refused = (await bookedInThread(turn)).find(
    ({ entry, offer }) => refusedIn(source, { ...offer, times: [entry] }).length > 0,
  );
  return refused && { change: { action: 'move', existing: { start: refused.entry.start, exact: true } } };
};

/** Where a move is to: "the first option instead" is one that was offered, and "Friday" is in the meeting's own week. */
export function inTheLightOf(
  entry: CalendarEntry,
  offer: Offer | undefined,
  meeting: Meeting,
  { source, context }: Turn,
): Pick<Meeting, 'windows' | 'suits'> {
  const { windows, suits } = meeting;
  if (!source || meeting.action !== 'move') return { windows, suits };
  const reply = offer && readReply(source, offer);
  const taken = reply?.says === 'these' ? reply.times.filter(({ start }) => start !== entry.start) : [];
  if (taken.length > 0) {
    const exact = taken.map(({ start }) => ({ start, exact: true }));
    return { windows: exact, suits: isOwn(source) ? [] : [{ email: source.from.email, windows: exact }] };
  }
  if (meeting.existing && !offer) return { windows, suits };
  const inItsWeek = (some: Window[]): Window[] =>
    inOfferedWeek(some, source.sentences.flatMap(clausesOf), { times: [entry], zone: context.me.timeZone });
  return { windows: inItsWeek(windows), suits: suits?.map((one) => ({ ...one, windows: inItsWeek(one.windows) })) };
}

import { z } from 'zod';
import type { CalendarEntry } from '../../../core/calendar.ts';
import { isMe } from '../../../core/person.ts';
import { isPlanAtWork } from '../../../core/replan.ts';
import type { Effect, SpecialistContext, Trigger } from '../../../core/specialist.ts';
import { DAY, later } from '../../../core/time/instant.ts';
import { bookedByRadar } from '../bookings.ts';
import { learnFromCalendar } from '../learning.ts';
import { meetingSchema } from '../meeting.ts';
import { aboutEntry } from '../steps/target.ts';
import { offerToTell } from './leave.ts';

const STUDIED = 'calendar-studied';
const LOST_ROOMS = 'lost-rooms';
const STAYS = 'stays:';
const PAST = 90 * DAY;

/** Once only, so that what the user has had Radar forget stays forgotten. */
async function studyPast(context: SpecialistContext): Promise<Effect[]> {
  const past = (await context.recall(STUDIED))
    ? null
    : await context.calendar({ start: later(context.now, -PAST), end: context.now });
  return past?.length
    ? [...(await learnFromCalendar(past, context)), { kind: 'remember', key: STUDIED, value: true }]
    : [];
}

/** Starts a task to find another room for one of the user's meetings whose room has declined. */
async function replaceRoom(entry: CalendarEntry | null, context: SpecialistContext): Promise<Effect[]> {
  if (entry?.roomResponse?.response !== 'declined' || !isMe(context.me, entry.organizer)) return [];
  const { roomResponse, organizer, id, subject, start } = entry;
  const loss = `${id} ${roomResponse.room}`;
  const known = z.array(z.string()).safeParse(await context.recall(LOST_ROOMS)).data ?? [];
  // A planner that is at work takes on every meeting that loses its room.
  const inHand = (await context.openTasks()).some(
    (task) => isPlanAtWork(task) || meetingSchema.safeParse(task.contents).data?.entry?.id === id,
  );
  if (inHand || known.includes(loss)) return [];
  const room = { ...(await bookedByRadar(context))[id]?.room, email: roomResponse.room };
  const contents = {
    ...aboutEntry(entry, { room }, organizer),
    action: 'move',
    roomOnly: true,
    windows: [{ start, exact: true }],
    refusedRooms: [room.email],
  };
  return [
    {
      kind: 'start',
      task: { type: 'meeting', description: `Find another room for “${subject}”`, due: start, contents },
    },
    { kind: 'remember', key: LOST_ROOMS, value: [...known.slice(-200), loss] },
  ];
}

/** A meeting is expected to stay as it was booked. If it goes, that is somebody's decision; if only its room does, it needs another. */
async function checkThatItStays(
  id: string,
  entry: CalendarEntry | null,
  context: SpecialistContext,
): Promise<Effect[]> {
  const stays = { kind: 'expect', key: STAYS + id, of: 'calendar' } as const;
  if (entry?.status === 'confirmed') {
    if ((await replaceRoom(entry, context)).length === 0) return [];
    return [{ ...stays, what: `“${entry.subject}” to keep its room`, saw: 'refusal', remedies: ['another-way'] }];
  }
  if (!(id in (await bookedByRadar(context)))) return [];
  return [{ ...stays, what: 'a meeting that it booked to stay in your calendar', saw: 'change', remedies: ['revise'] }];
}

/** What the specialist notices with no task to prompt it. */
export async function watchCalendar(trigger: Trigger, context: SpecialistContext): Promise<Effect[]> {
  if (trigger.kind === 'started') return studyPast(context);
  if (trigger.kind === 'overdue') {
    const entry = trigger.remedy === 'another-way' ? await context.entry(trigger.key.slice(STAYS.length)) : null;
    return [...(await replaceRoom(entry, context)), { kind: 'withdraw', key: trigger.key }];
  }
  if (trigger.kind !== 'event') return [];
  const [id, change] = [String(trigger.event.details.entry), trigger.event.details.change];
  const entry = change === 'removed' ? null : await context.entry(id);
  const failed = await checkThatItStays(id, entry, context);
  if (entry?.status !== 'confirmed') return [{ kind: 'withdraw', key: `leave:${id}` }, ...failed];
  // Leave whose days have changed must not be announced with the old ones.
  const outdated: Effect[] = change === 'changed' ? [{ kind: 'withdraw', key: `leave:${id}` }] : [];
  const offer = entry.recurring ? [] : await offerToTell(entry, context);
  return [...outdated, ...offer, ...failed];
}

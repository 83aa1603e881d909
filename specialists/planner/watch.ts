import { z } from 'zod';
import type { CalendarEntry } from '../../core/calendar.ts';
import { isPlanAtWork, PLAN } from '../../core/replan.ts';
import type { Effect, SpecialistContext, Trigger } from '../../core/specialist.ts';
import { listedInShort } from './item.ts';
import { bookedByRadar, hasLostRoom, ownMeetings, roomOf } from './meetings.ts';

const LOSSES = 'losses';
const REMEMBERED = 1000;

const lossOf = (entry: CalendarEntry): string => `${entry.id} ${roomOf(entry)}`;

const knownLosses = async ({ recall }: SpecialistContext): Promise<string[]> =>
  z.array(z.string()).safeParse(await recall(LOSSES)).data ?? [];

/** Losses that a plan has taken on start no other, however that plan ends. */
export async function noteLosses(entries: CalendarEntry[], context: SpecialistContext): Promise<Effect[]> {
  const known = await knownLosses(context);
  const fresh = entries.map(lossOf).filter((loss) => !known.includes(loss));
  return fresh.length > 0 ? [{ kind: 'remember', key: LOSSES, value: [...known, ...fresh].slice(-REMEMBERED) }] : [];
}

/** Starts a plan when rooms decline the user's meetings. A lone meeting that Radar booked is left to its scheduler. */
export async function watchRooms(trigger: Trigger, context: SpecialistContext): Promise<Effect[]> {
  if (trigger.kind !== 'event' || trigger.event.details.change !== 'changed') return [];
  const changed = await context.entry(String(trigger.event.details.entry));
  if (!changed || !hasLostRoom(changed) || (await context.openTasks()).some(isPlanAtWork)) return [];
  const known = await knownLosses(context);
  const lost = (await ownMeetings(context)).filter((entry) => hasLostRoom(entry) && !known.includes(lossOf(entry)));
  const [first] = lost;
  if (!first || (lost.length === 1 && (await bookedByRadar(context)).has(first.id))) return [];
  const gone = (await context.rooms()).filter(({ email }) => lost.some((entry) => roomOf(entry) === email));
  const description =
    lost.length === 1
      ? `Find another room for “${first.subject}”`
      : `Find rooms for ${lost.length} meetings${gone.length > 0 ? ` that lost ${listedInShort(gone.map(({ name }) => name))}` : ''}`;
  return [
    { kind: 'start', task: { type: PLAN, description, due: first.start, contents: {} } },
    ...(await noteLosses(lost, context)),
  ];
}

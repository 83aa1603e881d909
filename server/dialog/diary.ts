import { blocks, type CalendarEntry, OFFICE_HOURS } from '../../core/calendar.ts';
import { PortFailure } from '../../core/ports/failure.ts';
import { elapsed, type Instant, later, MINUTE } from '../../core/time/instant.ts';
import type { Radar } from '../radar.ts';
import type { Space } from '../space.ts';
import type { User } from '../store/users.ts';
import { type Diary, LOOK_AHEAD, NEAR_MEETING } from './moments.ts';

type Calendar = Pick<Diary, 'engaged' | 'hours'>;

/** Open pages ask every minute and after each change, and the calendar need not be read that often. */
const KEPT_FOR = 5 * MINUTE;
type Looks = Map<string, { at: Instant; calendar: Promise<Calendar> }>;
const lastLooks = new WeakMap<Radar, Looks>();

/** Focus time counts even when it is shown as free, so that colleagues can book over it. */
const isFocusTime = ({ subject, attendees }: CalendarEntry): boolean =>
  attendees.length === 0 && /\bfocus\b/i.test(subject);

function engages(entry: CalendarEntry): boolean {
  if (entry.status === 'cancelled') return false;
  if (blocks(entry)) return true;
  return !entry.allDay && entry.status === 'confirmed' && (entry.showAs === 'tentative' || isFocusTime(entry));
}

async function lookAtCalendar(space: Space, { email, timeZone }: User): Promise<Calendar> {
  const span = { start: later(space.now, -NEAR_MEETING), end: later(space.now, LOOK_AHEAD) };
  const usual = { ...OFFICE_HOURS, zone: timeZone };
  const orNull = (error: unknown): null | Promise<never> =>
    error instanceof PortFailure ? null : Promise.reject(error);
  const connector = await space.connector().catch(orNull);
  const entries = connector && (connector.calendar ? await connector.calendar.entries(span).catch(orNull) : []);
  const [own] = (await connector?.freeBusy?.of([email], span).catch(orNull)) ?? [];
  return {
    hours: (own && 'hours' in own && own.hours) || usual,
    // A calendar that cannot be read is not an empty one.
    engaged: entries
      ?.filter(engages)
      .map(({ start, end, attendees }) => ({ start, end, meeting: attendees.length > 0 })) ?? [
      { ...span, meeting: false },
    ],
  };
}

/** It calls the connector, so it must not be used inside a transaction. */
export async function readDiary(space: Space, user: User, { fresh }: { fresh: boolean }): Promise<Diary> {
  const looks: Looks = lastLooks.get(space.radar) ?? new Map();
  lastLooks.set(space.radar, looks);
  let look = looks.get(user.id);
  if (fresh || !look || elapsed(look.at, space.now) >= KEPT_FOR) {
    look = { at: space.now, calendar: lookAtCalendar(space, user) };
    looks.set(user.id, look);
  }
  return { ...(await look.calendar), quietHours: user.settings.quietHours, zone: user.timeZone };
}

import { createHash } from 'node:crypto';
import type { CalendarEntry } from '../../core/calendar.ts';
import { PortFailure } from '../../core/ports/failure.ts';
import { DAY, type Instant, later } from '../../core/time/instant.ts';
import { byRadar, type Commit, type Space, type Transaction } from '../space.ts';
import type { Slot } from '../store/memory.ts';

const AHEAD = 60 * DAY;
/** Calendars change less often than mail comes, so they are read on every fifth poll's time. */
const POLLS_BETWEEN = 5;

/** What each coming entry looked like, by id. `until` is how far ahead that look went. */
type Seen = { until: Instant; entries: Record<string, { end: Instant; digest: string }> };
const SEEN: Slot<Seen | null> = { key: 'calendar.seen', initial: null };

const digestOf = ({ start, end, attendees, room, roomResponse, showAs, status }: CalendarEntry): string =>
  createHash('sha256')
    .update(JSON.stringify([start, end, attendees, room, roomResponse, showAs, status]))
    .digest('base64url')
    .slice(0, 12);

export async function requestCalendarCheck(tx: Transaction, at: Instant = tx.now): Promise<void> {
  await tx.work.add({ key: 'calendar', job: { kind: 'calendar' }, lane: 'mail', runAt: at });
}

function changesIn(entries: CalendarEntry[], seen: Seen, now: Instant): [id: string, change: string][] {
  const present = new Set(entries.map(({ id }) => id));
  // An entry that only came into view, or only passed, has not changed.
  const added = entries.filter(({ id, start }) => !seen.entries[id] && start < seen.until);
  const changed = entries.filter(
    (entry) => seen.entries[entry.id] && seen.entries[entry.id]?.digest !== digestOf(entry),
  );
  const removed = Object.entries(seen.entries).filter(([id, { end }]) => !present.has(id) && end > now);
  return [
    ...added.map(({ id }): [string, string] => [id, 'added']),
    ...changed.map(({ id }): [string, string] => [id, 'changed']),
    ...removed.map(([id]): [string, string] => [id, 'removed']),
  ];
}

/** Notices what has changed in the user's calendar, whoever changed it, and records `calendar.changed` for each entry. */
export async function checkCalendar(space: Space): Promise<Commit> {
  const { calendar, pollEvery } = await space.connector();
  if (!calendar) return async () => {};
  const [now, until] = [space.now, later(space.now, AHEAD)];
  const again: Commit = async (tx) => {
    if (pollEvery) await requestCalendarCheck(tx, later(tx.now, POLLS_BETWEEN * pollEvery));
  };
  // The mail sync fails in the same way, and it is the one that tells the user.
  const entries = await calendar
    .entries({ start: now, end: until })
    .catch((error) => (error instanceof PortFailure ? null : Promise.reject(error)));
  if (!entries) return again;

  return async (tx) => {
    const seen = await tx.memory.get(SEEN);
    for (const [entry, change] of seen ? changesIn(entries, seen, now) : [])
      await tx.record('calendar.changed', byRadar(), null, { entry, change });
    await tx.memory.set(SEEN, {
      until,
      entries: Object.fromEntries(entries.map((entry) => [entry.id, { end: entry.end, digest: digestOf(entry) }])),
    });
    await again(tx);
  };
}

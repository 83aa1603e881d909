import { resolve } from 'node:path';
import { digest } from '../../../core/digest.ts';
import type { Damaged } from '../../../core/message.ts';
import { type Identity, isMe } from '../../../core/person.ts';
import { isDamaged } from '../../../core/ports/export.ts';
import type { Storage } from '../../../core/ports/storage.ts';
import { DAY, type Instant, later } from '../../../core/time/instant.ts';
import { intersect, merge, overlaps, type Span, subtract } from '../../../core/time/spans.ts';
import { readCalendar } from '../../files/calendars.ts';
import type { Occurrence } from '../../formats/calendar-file.ts';
import { emptyState, type LocalEvent, seriesOf, uidOf } from '../state.ts';
import { knownTime, type Saved, SavedCalendar } from './saved.ts';

/** Series are written out from this far back, which is what Radar learns from, to this far ahead. */
const PAST = 90 * DAY;
const AHEAD = 400 * DAY;

const GAPS = 'gaps';

export const keptTime = (now: Instant): Span => ({ start: later(now, -PAST), end: later(now, AHEAD) });

export function eventOf(occurrence: Occurrence, calendar: string, me: Identity, seriesId: string): LocalEvent {
  const { uid, due, start, end, subject, room, showAs, allDay, sequence } = occurrence;
  const own = (email: string): string => (isMe(me, email) ? me.email : email);
  const organizer = own(occurrence.organizer ?? me.email);
  // Someone who was invited through a list is not named.
  const invited = new Set([...occurrence.attendees.map(({ email }) => own(email)), me.email]);
  const declined = occurrence.attendees.some(({ email, response }) => isMe(me, email) && response === 'declined');
  return {
    id: due ? `${seriesId}@${due}` : seriesId,
    start,
    end,
    subject,
    organizer,
    attendees: [...invited].filter((email) => email !== organizer),
    room,
    showAs,
    private: occurrence.private,
    status: occurrence.cancelled ? 'cancelled' : 'confirmed',
    zone: me.timeZone,
    except: [],
    responses: declined ? { [me.email]: 'declined' } : {},
    loaded: { calendar, uid, allDay },
    sequence,
  };
}

/** Time that no file speaks for stands as an entry, so that it is never taken for free. */
function gapsIn(saved: Saved, me: Identity, now: Instant): LocalEvent[] {
  return subtract([{ start: now, end: later(now, 100 * AHEAD) }], knownTime(saved)).map((gap, index) => {
    const blank = { organizer: null, attendees: [], room: null, private: true, cancelled: false, sequence: 0 };
    const id = `${GAPS}-${index}`;
    const subject = 'Not covered by your calendar file';
    return eventOf({ ...gap, ...blank, uid: id, subject, showAs: 'busy', allDay: true }, GAPS, me, id);
  });
}

export interface Loaded {
  /** How many occurrences the files hold in the time that Radar keeps. Null if none of the files could be read. */
  entries: number | null;
  /** Until when the calendar is known. */
  until?: Instant;
  damaged: Damaged[];
}

/** Loads calendar files. Each takes the place of what it gave before, and of any other copy of its events. */
export function loadCalendars(paths: string[], storage: Storage, me: Identity & { id: string }, now: Instant): Loaded {
  const store = new SavedCalendar(storage, me.id);
  const saved = store.read() ?? { covers: {}, state: emptyState() };
  const within = keptTime(now);
  // An event keeps its id, also when Radar booked it and it now comes back from Outlook.
  const ids = new Map(saved.state.events.map((event) => [uidOf(event), seriesOf(event.id).seriesId]));
  const idOf = (uid: string): string => ids.get(uid) ?? digest(uid);

  const damaged: Damaged[] = [];
  const fresh = new Map<string, LocalEvent>();
  let earlier = saved.state.events.filter(({ loaded }) => loaded?.calendar !== GAPS);
  for (const path of paths) {
    const file = readCalendar(path, me.timeZone, within);
    if (isDamaged(file)) {
      damaged.push(file);
      continue;
    }
    const calendar = file.id ?? resolve(path);
    const [covered = { start: now, end: now }] = intersect([file.covers ?? within], [within]);
    saved.covers[calendar] = { ...covered, clipped: file.covers !== undefined };
    const uids = new Set(file.occurrences.map(({ uid }) => uid));
    earlier = earlier.filter(
      (event) => !uids.has(uidOf(event)) && !(event.loaded?.calendar === calendar && overlaps(event, covered)),
    );
    for (const occurrence of file.occurrences) {
      const event = eventOf(occurrence, calendar, me, idOf(occurrence.uid));
      if (occurrence.sequence >= (fresh.get(event.id)?.sequence ?? 0)) fresh.set(event.id, event);
    }
  }
  if (damaged.length === paths.length) return { entries: null, damaged };

  saved.state.events = [...earlier, ...fresh.values(), ...gapsIn(saved, me, now)];
  store.write(saved);
  const entries = [...fresh.values()].filter(({ status }) => status === 'confirmed').length;
  return { entries, until: merge(knownTime(saved)).at(-1)?.end, damaged };
}

import type { CalendarEntry } from '../../../core/calendar.ts';
import { bareSubject } from '../../../core/message.ts';
import { DAY, elapsed, later, latest } from '../../../core/time/instant.ts';
import { spokenTime } from '../../../core/time/local-time.ts';
import { overlaps } from '../../../core/time/spans.ts';
import { bookedByRadar } from '../bookings.ts';
import { finish, guestsOf, KEYS, type Meeting, type Step, type Turn } from '../meeting.ts';
import { resemblance } from '../wording.ts';

const LOOK_AHEAD = 45 * DAY;
/** A wish to meet that names no time is old after this. */
const SHELF_LIFE = 21 * DAY;

const lastWindowEnd = ({ windows, suits = [] }: Meeting): string =>
  [...windows, ...suits.flatMap((one) => one.windows)].map(({ start, end }) => end ?? start).reduce(latest, '');

/** Is this entry the meeting that the task is about? */
function isTheMeeting(entry: CalendarEntry, meeting: Meeting, isNew: boolean, { source }: Turn): boolean {
  const spoken = [...meeting.windows, ...(meeting.suits ?? []).flatMap(({ windows }) => windows)];
  const inWindow = spoken.some(({ start, end }) => overlaps(entry, { start, end: end ?? later(start, 1) }));
  const alike = resemblance(entry.subject, `${meeting.topic ?? ''} ${bareSubject(source?.subject ?? '')}`);
  if (isNew)
    return alike >= 0.5 || ((inWindow || spoken.length === 0) && (!entry.recurring || meeting.weekly === true));
  if (entry.recurring && !meeting.weekly) return false;
  const atSpokenTime = [...spoken.filter(({ exact }) => exact), ...meeting.offered].some(
    ({ start }) => start === entry.start,
  );
  return spoken.length === 0 ? alike === 1 : (inWindow && alike > 0.5) || (atSpokenTime && meeting.heard.length > 0);
}

/** If the people have settled it themselves, or a colleague's Radar has, there is nothing left to do. */
export const noticeSettled: Step = async (meeting, turn) => {
  const { context, task } = turn;
  if (meeting.action !== 'arrange' || meeting.stage === 'booked') return undefined;
  const guests = guestsOf(meeting);
  const counterparts = guests.includes(task.originator) ? [task.originator] : guests;
  const entries = (await context.calendar({ start: context.now, end: later(context.now, LOOK_AHEAD) })) ?? [];
  const together = entries.filter(
    ({ status, organizer, attendees }) =>
      status === 'confirmed' && counterparts.some((email) => email === organizer || attendees.includes(email)),
  );
  const before = meeting.entriesBefore ?? [...new Set(together.map(({ uid }) => uid))];
  const others = await bookedByRadar(context);
  const found = together.find(
    (entry) => !others[entry.id] && isTheMeeting(entry, meeting, !before.includes(entry.uid), turn),
  );
  return found
    ? finish('COMPLETED', `It is in your calendar for ${spokenTime(found.start, context.me.timeZone)}`)
    : { change: { entriesBefore: before } };
};

/** Closes a task whose time has gone by. Radar starts nothing because of mail that is long past. */
export const lapse: Step = (meeting, { context: { now, asOf }, source, since, task }) => {
  const lastWord = since.at(-1) ?? source;
  const underWay = meeting.stage === 'booked' || meeting.letters > 0 || meeting.picked;
  if (!lastWord || (underWay && meeting.stage !== 'left')) return undefined;
  const end =
    (meeting.action === 'cancel' ? (meeting.existing?.end ?? meeting.existing?.start) : lastWindowEnd(meeting)) ||
    later(lastWord.sentAt, SHELF_LIFE);
  if (end <= asOf) return finish('CANCELLED', 'The time for it has passed');
  const isOld = end <= now || (lastWord.backlog && !task.typedByUser.length && elapsed(lastWord.sentAt, now) > 3 * DAY);
  const effects = end > now ? [{ kind: 'wake', key: KEYS.lapse, at: end } as const] : [];
  return isOld ? { effects, progress: 'From older mail, so Radar has left it alone', rest: true } : { effects };
};

import type { CalendarEntry } from '../../../core/calendar.ts';
import type { Mail } from '../../../core/mail.ts';
import { bareSubject } from '../../../core/message.ts';
import { isMe, nameOf } from '../../../core/person.ts';
import type { Task } from '../../../core/task.ts';
import { DAY, elapsed, later, latest } from '../../../core/time/instant.ts';
import { spokenTime } from '../../../core/time/local-time.ts';
import { overlaps } from '../../../core/time/spans.ts';
import { bookedByRadar } from '../bookings.ts';
import { finish, guestsOf, KEYS, type Meeting, meetingSchema, type Step, type Turn } from '../meeting.ts';
import { resemblance } from '../wording.ts';

export const INVITED = 'invitation.read';

const LOOK_AHEAD = 45 * DAY;
/** A wish to meet that names no time is old after this. */
const SHELF_LIFE = 21 * DAY;

const lastWindowEnd = ({ windows, suits = [] }: Meeting): string =>
  [...windows, ...suits.flatMap((one) => one.windows)].map(({ start, end }) => end ?? start).reduce(latest, '');

/** How an entry came to be in the calendar: before the task, since then by someone's hand, or by Radar for this thread. */
type Origin = 'earlier' | 'new' | 'this-thread';

type Arranged = Pick<CalendarEntry, 'start' | 'end' | 'subject' | 'organizer' | 'attendees' | 'recurring'>;

/** Is this entry the meeting that the task is about? */
function isTheMeeting(entry: Arranged, origin: Origin, meeting: Meeting, { source, context }: Turn): boolean {
  const spoken = [...meeting.windows, ...(meeting.suits ?? []).flatMap(({ windows }) => windows)];
  const inWindow = spoken.some(({ start, end }) => overlaps(entry, { start, end: end ?? later(start, 1) }));
  const couldBe = inWindow || spoken.length === 0;
  const atSpokenTime = [...spoken.filter(({ exact }) => exact), ...meeting.offered].some(
    ({ start }) => start === entry.start,
  );
  const alike = resemblance(entry.subject, `${meeting.topic ?? ''} ${bareSubject(source?.subject ?? '')}`);
  const isOtherSeries = entry.recurring && !meeting.weekly;
  switch (origin) {
    case 'this-thread':
      return atSpokenTime || (couldBe && (!meeting.topic || resemblance(entry.subject, meeting.topic) >= 0.5));
    case 'new': {
      const hasOthers = [entry.organizer, ...entry.attendees].some(
        (email) => !isMe(context.me, email) && !guestsOf(meeting).includes(email),
      );
      return alike >= 0.5 || atSpokenTime || (couldBe && !isOtherSeries && !hasOthers);
    }
    case 'earlier':
      if (isOtherSeries) return false;
      return spoken.length === 0
        ? alike === 1
        : (inWindow && alike > 0.5) || (atSpokenTime && meeting.heard.length > 0);
  }
}

/** The task has booked this entry, or is in the middle of doing so. */
function isBookedFor({ type, contents }: Task, entry: CalendarEntry): boolean {
  const other = type === 'meeting' ? meetingSchema.safeParse(contents).data : undefined;
  return other?.entry?.id === entry.id || other?.booking === `${entry.start} ${entry.subject}`;
}

/** If the people have settled it themselves, or a colleague's Radar has, there is nothing left to do. */
export const noticeSettled: Step = async (meeting, turn) => {
  const { context, task } = turn;
  if (meeting.action !== 'arrange' || meeting.entry) return undefined;
  const guests = guestsOf(meeting);
  const counterparts = guests.includes(task.originator) ? [task.originator] : guests;
  const entries = (await context.calendar({ start: context.now, end: later(context.now, LOOK_AHEAD) })) ?? [];
  const together = entries.filter(
    ({ status, organizer, attendees }) =>
      status === 'confirmed' && counterparts.some((email) => email === organizer || attendees.includes(email)),
  );
  const before = meeting.entriesBefore ?? [...new Set(together.map(({ uid }) => uid))];
  if (together.length === 0) return { change: { entriesBefore: before } };

  const booked = await bookedByRadar(context);
  const [inThread, open] = [await context.threadTasks(), await context.openTasks()];
  const found = together.find((entry) => {
    const isItsTask = (other: Task): boolean => other.id !== task.id && isBookedFor(other, entry);
    const sibling = inThread.find(isItsTask);
    // One mail can ask for two meetings.
    if (sibling) return sibling.sourceId !== task.sourceId && isTheMeeting(entry, 'this-thread', meeting, turn);
    const isNew = !before.includes(entry.uid) && !booked[entry.id] && !open.some(isItsTask);
    return isTheMeeting(entry, isNew ? 'new' : 'earlier', meeting, turn);
  });
  return found
    ? finish('COMPLETED', `It is in your calendar for ${spokenTime(found.start, context.me.timeZone)}`)
    : { change: { entriesBefore: before } };
};

/** The mail that may hold an invitation: the one that has just come or, at the first turn, all since the task's own. */
async function newMail({ entriesBefore }: Meeting, { trigger, source, context }: Turn): Promise<Mail[]> {
  if (!source || source.backlog) return [];
  if (!entriesBefore) return context.mailSince(source.sentAt);
  const id = trigger.kind === 'event' && trigger.event.type === INVITED && trigger.event.cause.message;
  return [(id && (await context.mail(id))) || []].flat();
}

/** An invitation mostly starts a thread of its own, and not every mailbox puts it in the calendar. */
export const noticeInvitation: Step = async (meeting, turn) => {
  const { context, task } = turn;
  if (meeting.action !== 'arrange' || meeting.entry) return undefined;
  for (const { id, invitation, from, forged } of await newMail(meeting, turn)) {
    if (invitation?.method !== 'request' || forged || !guestsOf(meeting).includes(from.email)) continue;
    const { uid, subject, start, end, attendees } = invitation;
    if (!start || !end || start < context.now) continue;
    // An update to a meeting that stands in the calendar is judged there.
    if (
      (await context.calendar({ start, end }))?.some((entry) => entry.uid === uid) ||
      meeting.entriesBefore?.includes(uid)
    )
      continue;
    const people = { organizer: from.email, attendees: attendees.map(({ email }) => email) };
    const hasRival = (await context.openTasks()).some(
      (other) => other.id !== task.id && other.type === 'meeting' && other.originator === task.originator,
    );
    // With two meetings to arrange with someone, only its name can say which this is.
    if (hasRival && resemblance(meeting.topic ?? '', subject) < 0.5) continue;
    if (isTheMeeting({ subject, start, end, ...people, recurring: false }, 'new', meeting, turn))
      return finish(
        'COMPLETED',
        `${nameOf(from)} sent an invitation for ${spokenTime(start, context.me.timeZone)}`,
        id,
      );
  }
  return undefined;
};

/** Closes a task whose time has gone by. Radar starts nothing because of mail that is long past. */
export const lapse: Step = (meeting, { context: { now, asOf }, source, since, task }) => {
  const lastWord = since.at(-1) ?? source;
  const underWay = meeting.stage === 'booked' || meeting.letters > 0 || meeting.picked;
  // An offer that was left as a draft is never followed up.
  const isDraft = meeting.stage === 'offered' && meeting.letters > 0 && !meeting.offeredByUser && !meeting.awaited;
  const lastOffered = meeting.offered.map(({ end }) => end).reduce(latest, '');
  if (isDraft && lastOffered > now) return { effects: [{ kind: 'wake', key: KEYS.lapse, at: lastOffered }] };
  if (isDraft && lastOffered) return finish('CANCELLED', 'The offered times have passed');
  if (!lastWord || (underWay && (meeting.stage !== 'left' || meeting.question))) return undefined;
  const end =
    (meeting.action === 'cancel' ? (meeting.existing?.end ?? meeting.existing?.start) : lastWindowEnd(meeting)) ||
    later(lastWord.sentAt, SHELF_LIFE);
  if (end <= asOf) return finish('CANCELLED', 'The time for it has passed');
  const isOld = end <= now || (lastWord.backlog && !task.typedByUser.length && elapsed(lastWord.sentAt, now) > 3 * DAY);
  const effects = end > now ? [{ kind: 'wake', key: KEYS.lapse, at: end } as const] : [];
  return isOld ? { effects, progress: 'From older mail, so Radar has left it alone', rest: true } : { effects };
};

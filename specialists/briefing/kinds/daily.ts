import type { Briefing } from '../../../core/briefing.ts';
import type { CalendarEntry } from '../../../core/calendar.ts';
import { isDelicate } from '../../../core/delicate.ts';
import type { SpecialistContext } from '../../../core/specialist.ts';
import { DAY, elapsed, type Instant, later, latest } from '../../../core/time/instant.ts';
import { instantOf, inZone } from '../../../core/time/local-time.ts';
import { counted } from '../../../core/wording.ts';
import { diaryOf, namesOf, othersIn } from '../diary.ts';
import type { Draft, DraftLine } from '../draft.ts';
import { type Item, isUnconfirmed, itemsSince } from '../items.ts';
import { dealer, taskSection } from '../task-lines.ts';
import { dayOf, hourOf, namesInShort, noteOf } from '../wording.ts';
import { deedsSection, questionsSection, unreadSection } from './radar.ts';

const ONE_SCREEN = 20;
const LONGEST_LOOK_BACK = 7 * DAY;
const STANDS_STILL = 'This is the day of the newest mail that was imported.';

/** The user had it on their list, and did not close it themselves. */
const endedUnseen = ({ task, closed }: Item): boolean =>
  task.specialist !== null && (closed?.by === 'others' || closed?.by === 'radar');

/** News is what came after the last briefing of an earlier day, or else since this time on the last working day. */
function newsSince(earlier: Briefing[], midnight: Instant, { asOf, me }: SpecialistContext): Instant {
  const last = earlier.find((briefing) => briefing.asOf < midnight);
  if (last) return latest(last.asOf, later(asOf, -LONGEST_LOOK_BACK));
  const today = inZone(asOf, me.timeZone);
  return instantOf(today.subtract({ days: { 1: 3, 7: 2 }[today.dayOfWeek] ?? 1 }));
}

async function entryLine(entry: CalendarEntry, open: Item[], context: SpecialistContext): Promise<DraftLine> {
  const { id, subject, start, end, allDay } = entry;
  const zone = context.me.timeZone;
  const when = allDay ? 'All day' : `${hourOf(start, zone)}–${hourOf(end, zone)}`;
  const source = { kind: 'entry', id } as const;
  if (entry.private) return { id, text: 'Private appointment', note: when, source, private: true };
  const others = othersIn(entry, context);
  const shared = open.filter(({ people }) => people.some((email) => others.includes(email))).length;
  const note = noteOf(
    when,
    others.length > 0 && `with ${namesInShort(await namesOf(others, context))}`,
    shared > 0 && `${counted(shared, 'task')} open with them`,
  );
  return { id, text: subject || '(no subject)', note, source, private: isDelicate(subject) };
}

export async function draftDaily(earlier: Briefing[], context: SpecialistContext): Promise<Draft> {
  const { asOf, now, me } = context;
  const today = inZone(asOf, me.timeZone).startOfDay();
  const [midnight, tomorrow] = [instantOf(today), instantOf(today.add({ days: 1 }))];
  const since = newsSince(earlier, midnight, context);
  const { open, closed } = await itemsSince(since, context);
  const { entries, remarks } = await diaryOf({ start: asOf, end: tomorrow }, context);
  const meetings = (entries ?? []).filter(({ showAs }) => showAs !== 'free');

  const isDue = ({ task: { due } }: Item): boolean => due !== null && due < tomorrow;
  const isNew = ({ openedAt }: Item): boolean => openedAt >= since;
  const hasNews = ({ heardAt = '', postponed }: Item): boolean => heardAt >= since || (postponed?.at ?? '') >= since;
  const flagged = (item: Item): Partial<DraftLine> => ({
    note: item.closed
      ? ''
      : (isNew(item) && item.task.due && 'new') || ((item.heardAt ?? '') >= since && 'has a reply') || '',
  });
  const awake = open.filter((item) => !item.task.snoozedUntil);
  const take = dealer(awake.filter((item) => !isUnconfirmed(item)));
  const section = (id: string, title: string, items: Item[], essential = false) =>
    taskSection({ id, title, essential }, items, context, flagged);

  // What can still be done in time comes before what is long overdue.
  const due = take((item) => isDue(item) && item.task.type !== 'waiting').sort(
    (a, b) => Math.abs(elapsed(asOf, a.task.due ?? asOf)) - Math.abs(elapsed(asOf, b.task.due ?? asOf)),
  );
  const changed = [...take(hasNews), ...closed.filter(endedUnseen)];
  return {
    title: 'Daily briefing',
    about: today.toPlainDate().toLocaleString('en-GB', { dateStyle: 'full' }).replace(',', ''),
    remarks: asOf < now && dayOf(asOf, me.timeZone) !== dayOf(now, me.timeZone) ? [...remarks, STANDS_STILL] : remarks,
    readers: [me.email],
    room: ONE_SCREEN,
    ifEmpty: 'Nothing is due, promised or awaited.',
    sections: [
      section('due', 'Due', due, true),
      {
        id: 'meetings',
        title: 'Meetings',
        lines: await Promise.all(meetings.map((one) => entryLine(one, awake, context))),
      },
      section('changed', 'Changed', changed),
      section(
        'promised',
        'You promised',
        take(({ task }) => task.type === 'commitment'),
      ),
      section(
        'asked',
        'Asked of you',
        take(({ task }) => task.type !== 'waiting'),
      ),
      section('awaited', 'You are waiting for', take()),
      await questionsSection(open, context),
      await deedsSection(later(now, -elapsed(since, asOf)), [...open, ...closed], context),
      await unreadSection(since, context),
    ],
  };
}

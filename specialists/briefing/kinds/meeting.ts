import type { WishOf } from '../../../core/briefing.ts';
import { Refusal } from '../../../core/errors.ts';
import type { SpecialistContext } from '../../../core/specialist.ts';
import { DAY, later, MINUTE } from '../../../core/time/instant.ts';
import { spokenTime } from '../../../core/time/local-time.ts';
import { diaryOf, isMeeting, namesOf, othersIn } from '../diary.ts';
import type { Draft } from '../draft.ts';
import { type Item, itemsSince } from '../items.ts';
import { dealer, taskSection } from '../task-lines.ts';
import { dayOf, namesInShort, oneLine } from '../wording.ts';

const AHEAD_DAYS = 30;
const LOOK_BACK = 90 * DAY;
/** Someone who is walking in late still wants this meeting's briefing. */
const JUST_BEGUN = 10 * MINUTE;
const ROOM = 24;

export async function draftMeeting({ entryId }: WishOf<'meeting'>, context: SpecialistContext): Promise<Draft> {
  const { asOf, me } = context;
  const { entries, remarks } = await diaryOf(
    { start: later(asOf, -LOOK_BACK), end: later(asOf, AHEAD_DAYS * DAY) },
    context,
  );
  const meetings = (entries ?? []).filter((one) => isMeeting(one, context));
  const entry = entryId
    ? entries?.find(({ id }) => id === entryId)
    : meetings.find(({ start, end }) => start > later(asOf, -JUST_BEGUN) && end > asOf);
  if (entryId && entries && !entry) throw new Refusal('not-found', 'That meeting is no longer in your calendar.');
  const draft = { title: 'Before your next meeting', remarks, readers: [me.email], room: ROOM, sections: [] };
  if (!entry) {
    const ifEmpty = entries ? `You meet nobody in the next ${AHEAD_DAYS} days.` : 'Radar cannot see your calendar.';
    return { ...draft, about: `As of ${spokenTime(asOf, me.timeZone)}`, ifEmpty };
  }

  const others = othersIn(entry, context);
  // Last time is when at least half of these people were there.
  const last = meetings.findLast(
    (one) =>
      one.end <= asOf &&
      one.id !== entry.id &&
      2 * othersIn(one, context).filter((email) => others.includes(email)).length >= others.length,
  );
  const { open, closed } = await itemsSince(last?.end ?? asOf, context);
  const isShared = ({ people }: Item): boolean => people.some((email) => others.includes(email));
  const take = dealer(open.filter(isShared));
  const section = (id: string, title: string, items: Item[]) =>
    taskSection({ id, title }, items, context, ({ openedAt, closed: ended }) => ({
      note: last && !ended && openedAt >= last.end ? 'new since you last met' : '',
    }));
  const company = others.length > 0 && !entry.private ? `, with ${namesInShort(await namesOf(others, context))}` : '';
  return {
    ...draft,
    title: entry.private ? 'Before a private appointment' : `Before “${oneLine(entry.subject, 120) || 'your meeting'}”`,
    about: `${spokenTime(entry.start, me.timeZone)}${company}`,
    ifEmpty: 'Nothing is open with them.',
    sections: [
      section(
        'owed',
        'You owe them',
        take(({ task }) => task.type !== 'waiting' && task.type !== 'meeting'),
      ),
      section(
        'awaited',
        'They owe you',
        take(({ task }) => task.type === 'waiting'),
      ),
      section('arranging', 'Being arranged', take()),
      ...(last
        ? [section('settled', `Settled since you met on ${dayOf(last.start, me.timeZone)}`, closed.filter(isShared))]
        : []),
    ],
  };
}

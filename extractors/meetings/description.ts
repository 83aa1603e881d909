import type { MeetingContents } from '../../core/task-contents.ts';
import { inZone, spokenTime, WEEKDAYS, type Zone } from '../../core/time/local-time.ts';
import { shortName } from '../people/names.ts';
import { isSeveralDays } from './stretches.ts';
import type { Topic } from './topic.ts';

const UNITS = [
  ['week', 7 * 24 * 60],
  ['day', 24 * 60],
  ['hour', 60],
] as const;

/** "Fred", "Fred and Melinda", "Fred and 3 others". */
function company(attendees: MeetingContents['attendees']): string {
  const [first = '', ...others] = attendees.map(({ name = '', email }) =>
    email ? shortName({ name, email }, '') : name.replace(/^my /, 'your '),
  );
  if (others.length === 0) return first;
  return others.length > 2
    ? `${first} and ${others.length} others`
    : `${[first, ...others.slice(0, -1)].join(', ')} and ${others.at(-1)}`;
}

/** "1 hour later", "15 minutes earlier". */
function spokenShift(minutes: number): string {
  const [unit, size] = UNITS.find(([, length]) => minutes % length === 0) ?? ['minute', 1];
  const count = Math.abs(minutes) / size;
  return `${count} ${unit}${count === 1 ? '' : 's'} ${minutes > 0 ? 'later' : 'earlier'}`;
}

/** "Meet Fred about the renewal", "Move the roadmap sync to Wednesday". */
export function describe(
  { action, attendees, windows, existing, shift }: MeetingContents,
  topic: Topic | undefined,
  zone: Zone,
): string {
  const who = company(attendees);
  const withWhom = who && ` with ${who}`;
  const about = topic && !topic.isName ? ` about ${topic.isSubjectLine ? `“${topic.words}”` : topic.words}` : '';
  if (action === 'arrange')
    return topic?.isName ? `Arrange ${topic.words}${withWhom}` : `${who ? `Meet ${who}` : 'Arrange a meeting'}${about}`;
  const meeting = topic?.isName ? topic.words : `the meeting${withWhom}${about}`;
  if (action === 'cancel') return `Cancel ${meeting}`;
  if (shift && windows.length === 0) return `Move ${meeting} ${spokenShift(shift)}`;
  const [only, ...others] = windows;
  if (
    only?.exact &&
    others.length === 0 &&
    existing &&
    inZone(existing.start, zone).dayOfYear === inZone(only.start, zone).dayOfYear
  ) {
    return `Move ${meeting} to ${spokenTime(only.start, zone)}`;
  }
  const day =
    only &&
    others.length === 0 &&
    !isSeveralDays(only) &&
    WEEKDAYS[inZone(only.exact ? only.start : middleOf(only), zone).dayOfWeek - 1];
  return `Move ${meeting}${day ? ` to ${day}` : ''}`;
}

/** The writer's Wednesday may begin on the user's Tuesday. */
const middleOf = ({ start, end = start }: MeetingContents['windows'][number]): string =>
  new Date((Date.parse(start) + Date.parse(end)) / 2).toISOString();

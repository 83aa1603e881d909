import type { Effect, Specialist } from '../../core/specialist.ts';
import type { MeetingContents } from '../../core/task-contents.ts';
import type { Instant } from '../../core/time/instant.ts';
import { KEYS, type Meeting } from './meeting.ts';

export const RECIPE = [
  { step: 'choose', gloss: 'Choose how to go on', by: 'user' },
  { step: 'offer', gloss: 'Offer times' },
  { step: 'await', gloss: 'Agree on a time', by: 'others' },
  { step: 'place', gloss: 'Change the calendar' },
  { step: 'room', gloss: 'Have the room accept', by: 'others' },
  { step: 'yourself', gloss: 'Deal with it yourself', by: 'user' },
] as const satisfies Specialist['recipe'];

/** What people have said stays true however the meeting is gone about. */
export const ANSWERS: (keyof Meeting)[] = [
  'heard',
  'excused',
  'suits',
  'attendees',
  'minutes',
  'letters',
  'only',
  'never',
  'barred',
  'excluded',
];

/** The step that a turn has led to, or nothing if it is still the same. */
export function stepAfter(
  { stage, question }: Meeting,
  effects: Effect[],
): (typeof RECIPE)[number]['step'] | undefined {
  if (effects.some(({ kind }) => kind === 'finish')) return undefined;
  if (question) return 'choose';
  if (stage !== 'planning') return ({ offered: 'await', booked: 'room', left: 'yourself' } as const)[stage];
  const [first] = effects.flatMap((effect) =>
    effect.kind === 'act' && effect.key === KEYS.plan ? effect.actions : [],
  );
  return first && (first.do === 'send' ? 'offer' : 'place');
}

/** The same people, length and room, at the same hour of a later week. */
export function replay(
  { topic, attendees, minutes, location, room, online, entry }: Meeting,
  shift: (instant: Instant) => Instant,
): MeetingContents {
  const windows = entry ? [{ start: shift(entry.start), exact: true }] : [];
  return { action: 'arrange', topic, attendees, minutes, location, room, online, windows };
}

import { inZone, spokenTime } from '../../../core/time/local-time.ts';
import { overlaps } from '../../../core/time/spans.ts';
import { listed } from '../../../core/wording.ts';
import { isUnheard, type Party, type Problem, type Slot, weekly } from './slots.ts';
import { type Field, likedAbout, liking, type Taste, traitsIn } from './taste.ts';

/** Hours outside an ordinary day, for those whose own working hours Radar cannot see. */
function hoursOutside({ start, end }: Slot, party: Party): number {
  if (!isUnheard(party)) return 0;
  const { hour, minute } = inZone(start, party.zone);
  const from = hour + minute / 60;
  return Math.max(0, 9 - from, from + (Date.parse(end) - Date.parse(start)) / 3.6e6 - 18);
}

export const fieldOf = (slots: Slot[], { minutes, zone, parties: [user] }: Problem): Field => ({
  starts: slots.map(({ start }) => start),
  minutes,
  zone,
  busy: user?.busy ?? [],
});

/** The best first. A tentative entry is a last resort; with nothing learned, earlier is better. */
export function rank(slots: Slot[], problem: Problem, taste: Taste): Slot[] {
  const traitsOf = traitsIn(fieldOf(slots, problem));
  const scoreOf = (slot: Slot): number =>
    (taste.weights.length > 0 ? liking(taste, traitsOf(slot.start)) : 0) -
    10_000 * slot.tentativeFor.length +
    1000 * Number(slot.room?.askedFor ?? false) -
    100 * problem.parties.reduce((sum, party) => sum + hoursOutside(slot, party), 0);
  return slots
    .map((slot) => ({ slot, score: scoreOf(slot) }))
    .sort((a, b) => b.score - a.score)
    .map(({ slot }) => slot);
}

/** A few of the best that are really different: on other days where possible, and never overlapping. */
export function shortList(ranked: Slot[], count: number, zone: string): Slot[] {
  const dayOf = ({ start }: Slot): number => inZone(start, zone).dayOfYear;
  const picked: Slot[] = [];
  const isNewDay = (slot: Slot): boolean =>
    slot.tentativeFor.length === 0 && picked.every((other) => dayOf(other) !== dayOf(slot));
  for (const isWanted of [isNewDay, () => true]) {
    for (const slot of ranked) {
      if (picked.length === count) break;
      if (!picked.some((other) => overlaps(other, slot)) && isWanted(slot)) picked.push(slot);
    }
  }
  return picked;
}

/** When a series' local time first shifts for someone, and for whom it ever does. */
export function clockShift(slot: Slot, problem: Problem, weeks: number): string | undefined {
  const starts = weekly(slot.start, { ...problem, weeks }).map(({ start }) => start);
  const isShifted = (start: string, { zone }: Party): boolean =>
    !inZone(start, zone).toPlainTime().equals(inZone(slot.start, zone).toPlainTime());
  const shifting = problem.parties.filter((party) => starts.some((start) => isShifted(start, party)));
  const first = starts.find((start) => shifting.some((party) => isShifted(start, party)));
  if (!first) return undefined;
  const [day] = spokenTime(first, problem.zone).split(',');
  return `From ${day}, clock changes shift the local time for ${listed(shifting.map(({ name }) => name))}`;
}

/** Why a time is suggested, and what to know about it. `weeks` is the length of a series. */
export function whyThen(slot: Slot, slots: Slot[], problem: Problem, taste: Taste, weeks = 1): string {
  const { parties, windows } = problem;
  const names = (some: Party[]): string => listed(some.map((party) => (party === parties[0] ? 'you' : party.name)));
  const liked = likedAbout(taste, traitsIn(fieldOf([slot], problem))(slot.start));
  const unseen = parties.filter(isUnheard);
  const others = unseen.filter((party) => party !== parties[0]);
  const calendars = [
    others.length < unseen.length && 'your calendar',
    others.length > 0 && `the calendar of ${names(others)}`,
  ];
  const standing =
    (windows.some(({ exact, start }) => exact && start === slot.start) && 'It is the time that was asked for') ||
    (slots.length === 1 && 'It is the only time that fits') ||
    (liked.length > 0 && `You tend to choose ${liked.join(', ')}`) ||
    (slot === slots[0] ? 'It is the earliest time that fits' : 'It fits');
  return [
    standing,
    slot.tentativeFor.length > 0 && `Something tentative stands then for ${names(slot.tentativeFor)}`,
    unseen.length > 0 && `Radar cannot see ${calendars.filter(Boolean).join(' or ')}`,
    slot.room && `${slot.room.name} is free`,
    weeks > 1 && clockShift(slot, problem, weeks),
  ]
    .flatMap((sentence) => (sentence ? `${sentence}.` : []))
    .join(' ');
}

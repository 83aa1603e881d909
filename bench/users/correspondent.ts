import { Random } from '../random.ts';

/** Hours since midnight on the Monday of week 0. */
export type Hour = number;
const DAY = 24;
const WEEK = 7 * DAY;
const WORKING_DAY = { start: 9, end: 17 };
/** An answer settles a request if it comes no later than this after the asking. */
export const HORIZON = 6 * WEEK;
const WEEKS = 30;
const SHIFT = WORKING_DAY.end - WORKING_DAY.start;

export type Kind = 'quick' | 'slow' | 'away' | 'silent';

export interface Request {
  askedAt: Hour;
  /** Sent at once. It settles nothing. */
  autoReply?: { backAt: Hour };
  /** When they answer, which may be past the horizon, or null for never. Reminders are in order of time. */
  answerAt(reminders: number[]): number | null;
  /**
   * For the score only. A reminder is needless if they were away when it came, or if, given only the reminders before
   * it, they had answered or would have answered within the horizon: even if it hurries them. One to somebody at work
   * who has forgotten is not needless, even if it fails, so report the number of reminders sent too.
   */
  isNeedless(reminders: number[], index: number): boolean;
}

export interface Correspondent {
  /** For the score only. */
  kind: Kind;
  /** In order of asking. One may still be open when the next is asked. */
  requests: Request[];
}

type Range = [least: number, most: number];

/** Working days to an answer, the chance of forgetting, and the chance that a first reminder brings it back to mind. */
const TEMPERS: { kind: Kind; people: number; days: Range; forgets: Range; heeds: Range }[] = [
  { kind: 'quick', people: 3, days: [0.2, 1], forgets: [0.04, 0.12], heeds: [0.8, 0.95] },
  { kind: 'slow', people: 3, days: [4, 8], forgets: [0.04, 0.12], heeds: [0.65, 0.9] },
  { kind: 'away', people: 3, days: [1, 2.5], forgets: [0.05, 0.15], heeds: [0.7, 0.9] },
  { kind: 'silent', people: 2, days: [1.5, 4], forgets: [0.45, 0.7], heeds: [0.5, 0.8] },
  { kind: 'silent', people: 1, days: [2, 6], forgets: [0.8, 0.95], heeds: [0.03, 0.15] },
];

interface Stretch {
  start: Hour;
  end: Hour;
}

interface Habits {
  days: number;
  forgets: number;
  heeds: number;
  /** The share of its force that a reminder keeps for each earlier one about the same request. */
  patience: number;
  /** How far delays scatter, on a log scale. */
  scatter: number;
  /** How much mail they get through, by weekday from Monday. */
  weekdays: number[];
  /** The log of the factor by which delays grow over all the weeks. */
  drift: number;
  change: { at: Hour; factor: number };
  busy: Stretch[];
  absences: (Stretch & { announced: boolean })[];
}

const during = <Item extends Stretch>(stretches: Item[], at: Hour): Item | undefined =>
  stretches.find(({ start, end }) => start <= at && at < end);
/** When the given working day starts, counting working days from 0. */
const morning = (day: number): Hour => Math.floor(day / 5) * WEEK + (day % 5) * DAY + WORKING_DAY.start;
const normal = (random: Random): number =>
  Math.sqrt(-2 * Math.log(1 - random.next())) * Math.cos(2 * Math.PI * random.next());

/** One stretch of one to three weeks in each of `count` equal parts of the run. */
function stretches(random: Random, count: number): Stretch[] {
  const part = Math.floor((5 * WEEKS) / count);
  return Array.from({ length: count }, (_, index) => {
    const length = random.integer(5, 15);
    const first = index * part + random.integer(0, part - length - 1);
    return { start: morning(first), end: morning(first + length) };
  });
}

function habitsOf(random: Random, temper: (typeof TEMPERS)[number]): Habits {
  return {
    days: random.between(...temper.days),
    forgets: random.between(...temper.forgets),
    heeds: random.between(...temper.heeds),
    patience: random.between(0.4, 0.85),
    scatter: temper.kind === 'slow' ? random.between(0.15, 0.35) : random.between(0.4, 0.8),
    weekdays: Array.from({ length: 5 }, () => random.pick([0.3, 1, 1, 1, 1.7])),
    drift: random.chance(0.5) ? random.between(-0.5, 0.5) : 0,
    change: { at: random.between(8, 22) * WEEK, factor: random.chance(0.3) ? random.pick([0.5, 2]) : 1 },
    busy: stretches(random, random.integer(1, 3)),
    absences: stretches(random, temper.kind === 'away' ? random.integer(3, 4) : 0).map((stretch) => ({
      ...stretch,
      announced: random.chance(0.8),
    })),
  };
}

/** When so many ordinary working days, begun at `from`, are over: they pass only while the person is at work. */
function afterWorking(habits: Habits, from: Hour, days: number): Hour {
  let left = days * SHIFT;
  for (let day = 5 * Math.floor(from / WEEK); ; day++) {
    const start = Math.max(from, morning(day));
    const hours = morning(day) + SHIFT - start;
    if (hours <= 0 || during(habits.absences, start)) continue;
    const speed = (habits.weekdays[day % 5] ?? 1) * (during(habits.busy, start) ? 0.55 : 1);
    if (left < hours * speed) return start + left / speed;
    left -= hours * speed;
  }
}

function request(seed: string, habits: Habits, askedAt: Hour): Request {
  const random = new Random(seed);
  const absence = during(habits.absences, askedAt);
  const size = random.pick([0.6, 1, 1, 1, 1.7]);
  const pace =
    Math.exp((habits.drift * askedAt) / (WEEKS * WEEK)) * (askedAt < habits.change.at ? 1 : habits.change.factor);
  const days = habits.days * size * pace * Math.exp(habits.scatter * normal(random));
  const onFriday = askedAt % WEEK >= 4 * DAY;
  const strain = (absence ? 2.5 : 1) * (during(habits.busy, askedAt) ? 1.6 : 1) * (onFriday ? 1.3 : 1);
  const forgotten = !random.chance((1 - habits.forgets) ** strain);
  const unprompted = forgotten ? Infinity : afterWorking(habits, askedAt, days);

  const prompted = (at: Hour, index: number, previous: Hour): Hour => {
    // Drawn by the reminder's place and not its time, so that every policy has the same luck.
    const luck = new Random(`${seed}/reminder/${index}`);
    // Somebody who has it in hand is seldom hurried, and a reminder on the heels of the last mail counts for less.
    const force = (forgotten ? 1 : 0.35) * habits.patience ** index * Math.min(1, (at - previous) / (2 * DAY));
    const buried = during(habits.absences, at) ? 0.4 : 1;
    if (!luck.chance(habits.heeds * force * buried)) return Infinity;
    return afterWorking(habits, at, 0.1 + days * luck.between(0.15, 0.6));
  };
  const answer = (reminders: Hour[]): Hour =>
    reminders.reduce(
      (due, at, index) => (at < due ? Math.min(due, prompted(at, index, reminders[index - 1] ?? askedAt)) : due),
      unprompted,
    );

  return {
    askedAt,
    ...(absence?.announced ? { autoReply: { backAt: absence.end } } : {}),
    answerAt(reminders) {
      const at = answer(reminders);
      return at === Infinity ? null : at;
    },
    isNeedless(reminders, index) {
      const at = reminders[index];
      if (at === undefined) throw new RangeError(`There is no reminder ${index} among ${reminders.length}.`);
      if (during(habits.absences, at)) return true;
      return answer(reminders.slice(0, index)) <= Math.max(at, askedAt + HORIZON);
    },
  };
}

/** Twelve made-up people whom the user asks for things by mail. The figures are assumptions, fitted to no data. */
export function correspondents(seed: number): Correspondent[] {
  const tempers = TEMPERS.flatMap((temper) => Array.from({ length: temper.people }, () => temper));
  return new Random(`correspondents/${seed}`).shuffled(tempers).map((temper, person) => {
    const name = `correspondents/${seed}/${person}`;
    const random = new Random(name);
    const habits = habitsOf(random, temper);
    const requests = Array.from(
      { length: random.integer(22, 28) },
      () => morning(random.integer(0, 5 * WEEKS - 1)) + random.between(0, SHIFT),
    )
      .sort((a, b) => a - b)
      .map((askedAt, index) => request(`${name}/request/${index}`, habits, askedAt));
    return { kind: temper.kind, requests };
  });
}

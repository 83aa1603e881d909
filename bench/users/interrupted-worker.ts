import { Random } from '../random.ts';

/** Minutes since midnight on the Monday of week 0, on the user's own clock. */
export type Minute = number;
export const DAY = 24 * 60;
export const WEEK = 7 * DAY;
const WORKING_DAY = { start: 9 * 60, end: 17 * 60 };

export interface Entry {
  kind: 'meeting' | 'focus';
  start: Minute;
  end: Minute;
}

export interface ArrivingQuestion {
  id: string;
  arrives: Minute;
  /** It is missed unless it is answered by then. */
  deadline: Minute | null;
}

export interface WorkingWeek {
  /** What Radar can see in their calendar. */
  calendar: Entry[];
  /** In order of arrival. A deadline may fall in the next week. */
  questions: ArrivingQuestion[];
  /** When they open the review queue by themselves and answer all that is in it. Not for Radar to foresee. */
  looks: Minute[];
}

export interface Reaction {
  /** For the score only: Radar sees no more than `response`. */
  unwelcome: boolean;
  /** `ignores` is no sign at all: the question stays in the queue. */
  response: 'answers' | 'puts-off' | 'ignores';
}

interface Habits {
  /** By weekday from Monday: the hours, in minutes after midnight, in which they want to be left alone. */
  closed: { start: number; end: number }[][];
  /** The chance that a question during a meeting is unwelcome. */
  mindsInMeetings: number;
  /** Minutes before a meeting in which they are preparing for it. */
  preparation: number;
  /** Minutes after midnight around which they tend to open the queue. */
  lookTimes: number[];
}

const WEEKDAYS = [0, 1, 2, 3, 4];

function habits(random: Random): Habits {
  const stretch = (least: number, most: number): { start: number; end: number } => {
    const length = 30 * random.integer(least, most);
    const start = WORKING_DAY.start + 30 * random.integer(0, (WORKING_DAY.end - WORKING_DAY.start - length) / 30);
    return { start, end: start + length };
  };
  const daily = [stretch(3, 6), ...(random.chance(0.5) ? [stretch(1, 2)] : [])];
  return {
    closed: WEEKDAYS.map(() => [
      ...(random.chance(0.85) ? daily : []),
      ...(random.chance(0.35) ? [stretch(4, 8)] : []),
    ]),
    mindsInMeetings: random.between(0.6, 0.95),
    preparation: random.pick([0, 0, 10, 20]),
    lookTimes: Array.from({ length: random.integer(1, 2) }, () => random.integer(9 * 60 + 30, 16 * 60 + 30)),
  };
}

function entries(random: Random, midnight: Minute): Entry[] {
  const kinds = Array.from({ length: random.integer(1, 5) }, (): Entry['kind'] => 'meeting');
  if (random.chance(0.3)) kinds.unshift('focus');
  const day: Entry[] = [];
  for (const kind of kinds) {
    const length = kind === 'focus' ? 120 : random.pick([30, 30, 60, 60, 90]);
    const latest = (WORKING_DAY.end - WORKING_DAY.start - length) / 30;
    const start = midnight + WORKING_DAY.start + 30 * random.integer(0, latest);
    if (day.every((other) => other.end <= start || start + length <= other.start)) {
      day.push({ kind, start, end: start + length });
    }
  }
  return day.sort((a, b) => a.start - b.start);
}

function arrivals(random: Random, midnight: Minute): ArrivingQuestion[] {
  return Array.from({ length: random.integer(3, 9) }, (_, index) => {
    const offHours = random.chance(0.12);
    const arrives = midnight + (offHours ? random.integer(6 * 60, 22 * 60) : random.integer(9 * 60, 17 * 60 - 1));
    const notice = random.pick([45, 120, 240, DAY, 2 * DAY, 3 * DAY]);
    return { id: `${midnight / DAY}-${index}`, arrives, deadline: random.chance(0.3) ? arrives + notice : null };
  }).sort((a, b) => a.arrives - b.arrives);
}

/**
 * A made-up person whom Radar has questions for. Walk through `week(n)` in time: hand Radar each question as it
 * arrives, call `react(minute)` whenever Radar interrupts (once for a batch), and empty the queue at each of `looks`.
 * Count the unwelcome reactions, and the questions not answered by their deadline. The same minute always gets the same
 * reaction, so that two policies meet the same person.
 */
export class InterruptedWorker {
  private readonly habits: Habits;
  private readonly weeks = new Map<number, WorkingWeek>();

  constructor(private readonly seed: number) {
    this.habits = habits(new Random(`worker/${seed}`));
  }

  /** Weeks count from 0. */
  week(index: number): WorkingWeek {
    const known = this.weeks.get(index);
    if (known) return known;
    const random = new Random(`worker/${this.seed}/week/${index}`);
    const midnights = WEEKDAYS.map((weekday) => index * WEEK + weekday * DAY);
    const week = {
      calendar: midnights.flatMap((midnight) => entries(random, midnight)),
      questions: midnights.flatMap((midnight) => arrivals(random, midnight)),
      looks: midnights
        .flatMap((midnight) => this.habits.lookTimes.map((time) => midnight + time + random.integer(-30, 30)))
        .filter(() => random.chance(0.7))
        .sort((a, b) => a - b),
    };
    this.weeks.set(index, week);
    return week;
  }

  react(minute: Minute): Reaction {
    // A mood lasts a quarter of an hour, so asking again a minute later gains nothing.
    const random = new Random(`worker/${this.seed}/mood/${Math.floor(minute / 15)}`);
    const unwelcome = random.chance(this.chanceOfMinding(minute));
    const [answers, putsOff] = unwelcome ? [0.25, 0.5] : [0.88, 0.05];
    const draw = random.next();
    if (draw < answers) return { unwelcome, response: 'answers' };
    return { unwelcome, response: draw < answers + putsOff ? 'puts-off' : 'ignores' };
  }

  private chanceOfMinding(minute: Minute): number {
    const time = minute % DAY;
    const closed = this.habits.closed[Math.floor((minute % WEEK) / DAY)];
    if (!closed || time < WORKING_DAY.start || time >= WORKING_DAY.end) return 0.9;
    const { calendar } = this.week(Math.floor(minute / WEEK));
    const current = calendar.find(({ start, end }) => start <= minute && minute < end);
    if (current) return current.kind === 'focus' ? 0.95 : this.habits.mindsInMeetings;
    if (closed.some(({ start, end }) => start <= time && time < end)) return 0.85;
    const preparing = calendar.some(
      ({ kind, start }) => kind === 'meeting' && minute < start && start - minute <= this.habits.preparation,
    );
    return preparing ? 0.7 : 0.08;
  }
}

import { Random } from '../random.ts';

/** A stretch of one working day, on the user's own clock. */
export interface Stretch {
  /** 1 is Monday and 5 is Friday. */
  weekday: number;
  /** Minutes after midnight. */
  start: number;
  end: number;
}

export interface MeetingWeek {
  /** The user's own meetings. */
  own: Stretch[];
  /** The meetings of the colleague who asks to meet. */
  colleague: Stretch[];
  /** How long the new meeting is. */
  minutes: number;
}

export const WEEKDAYS = [1, 2, 3, 4, 5];
const WORKING_DAY = { start: 9 * 60, end: 17 * 60 };
const STEP = 30;
/** How much a choice wavers, beside tastes that are worth up to 1 each. */
const NOISE = 0.08;

const overlaps = (a: Stretch, b: Stretch): boolean => a.weekday === b.weekday && a.start < b.end && b.start < a.end;

function calendar(random: Random): Stretch[] {
  const meetings: Stretch[] = [];
  for (const weekday of WEEKDAYS) {
    for (let left = random.integer(2, 6); left > 0; left--) {
      const length = random.pick([30, 60, 60, 90, 120]);
      const start = WORKING_DAY.start + STEP * random.integer(0, (WORKING_DAY.end - WORKING_DAY.start - length) / STEP);
      const meeting = { weekday, start, end: start + length };
      if (!meetings.some((other) => overlaps(other, meeting))) meetings.push(meeting);
    }
  }
  return meetings;
}

/** The times, on the hour or half hour, at which both are free. */
function freeTimes({ own, colleague, minutes }: MeetingWeek): Stretch[] {
  const times: Stretch[] = [];
  for (const weekday of WEEKDAYS) {
    for (let start = WORKING_DAY.start; start + minutes <= WORKING_DAY.end; start += STEP) {
      times.push({ weekday, start, end: start + minutes });
    }
  }
  return times.filter((time) => ![...own, ...colleague].some((meeting) => overlaps(meeting, time)));
}

type Taste = (time: Stretch, own: Stretch[]) => number;

/** Everyone has a best hour and better days. Each of the other tastes belongs to only some people. */
function tastes(random: Random): Taste[] {
  const bestMinute = random.between(9 * 60, 16.5 * 60);
  const width = random.between(60, 150);
  const dayWorth = WEEKDAYS.map(() => random.between(0, 0.5));
  const impatience = random.between(0, 0.08);
  const lunch = { start: random.pick([720, 750, 780]), dislike: random.between(0.3, 0.9) };
  const backToBack = random.between(-0.4, 0.4);
  const keptFree = { weekday: random.pick(WEEKDAYS), morning: random.chance(0.5) };
  const crowdedDay = random.between(0.02, 0.08);
  const occasional: [number, Taste][] = [
    [0.6, ({ start, end }) => (start < lunch.start + 60 && end > lunch.start ? -lunch.dislike : 0)],
    [
      0.5,
      ({ weekday, start, end }, own) =>
        own.some((other) => other.weekday === weekday && (other.end === start || other.start === end)) ? backToBack : 0,
    ],
    [0.4, ({ weekday, start }) => (weekday === keptFree.weekday && start < 720 === keptFree.morning ? -0.8 : 0)],
    [0.3, ({ start }) => (start % 60 === 0 ? 0.15 : 0)],
    [0.3, ({ weekday }, own) => -crowdedDay * own.filter((other) => other.weekday === weekday).length],
  ];
  return [
    ({ start }) => Math.exp(-(((start - bestMinute) / width) ** 2) / 2),
    ({ weekday }) => (dayWorth[weekday - 1] ?? 0) - impatience * weekday,
    ...occasional.filter(([share]) => random.chance(share)).map(([, taste]) => taste),
  ];
}

/**
 * A made-up person with hidden preferences for meeting times. Take `week(n)`, let Radar suggest a time in it, then
 * teach Radar what they `choose`, or check the suggestion against their `threeBest`.
 */
export class MeetingChooser {
  private readonly tastes: Taste[];

  constructor(private readonly seed: number) {
    this.tastes = tastes(new Random(`chooser/${seed}`));
  }

  /** Always with ten free times or more, so that three of them are not most of them. */
  week(index: number): MeetingWeek {
    const random = new Random(`chooser/${this.seed}/week/${index}`);
    for (;;) {
      const week = { own: calendar(random), colleague: calendar(random), minutes: random.pick([30, 30, 60]) };
      if (freeTimes(week).length >= 10) return week;
    }
  }

  /** What they pick from all the free times of that week: not always their best. */
  choose(index: number): Stretch {
    const random = new Random(`chooser/${this.seed}/choice/${index}`);
    const [chosen] = this.ordered(index, () => -NOISE * Math.log(-Math.log(random.between(1e-9, 1))));
    if (!chosen) throw new Error('The week has no free time.');
    return chosen;
  }

  threeBest(index: number): Stretch[] {
    return this.ordered(index, () => 0).slice(0, 3);
  }

  private ordered(index: number, whim: () => number): Stretch[] {
    const week = this.week(index);
    return freeTimes(week)
      .map((time) => ({ time, worth: this.tastes.reduce((total, taste) => total + taste(time, week.own), whim()) }))
      .sort((a, b) => b.worth - a.worth)
      .map(({ time }) => time);
  }
}

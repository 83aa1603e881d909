import { DAY, type Instant, later, MINUTE } from '../core/time/instant.ts';
import type { Span } from '../core/time/spans.ts';
import { choiceOf, sampled } from '../specialists/scheduling/learning.ts';
import { fieldOf, rank } from '../specialists/scheduling/search/rank.ts';
import { findSlots, type Party, type Problem } from '../specialists/scheduling/search/slots.ts';
import { NO_TASTE, type Taste, withChoices } from '../specialists/scheduling/search/taste.ts';
import type { Benchmark } from './benchmark.ts';
import { percent, sum } from './statistics.ts';
import { MeetingChooser, type Stretch, WEEKDAYS } from './users/meeting-chooser.ts';

const CHOICES = 10;
const TEST_WEEKS = 20;
const TARGET = 0.8;
const ZONE = 'UTC';
const FIRST_MONDAY = '2027-01-04T00:00:00.000Z';

const mondayOf = (week: number): Instant => later(FIRST_MONDAY, week * 7 * DAY);

function spanOf({ weekday, start, end }: Stretch, week: number): Span {
  const midnight = later(mondayOf(week), (weekday - 1) * DAY);
  return { start: later(midnight, start * MINUTE), end: later(midnight, end * MINUTE) };
}

function problemOf(user: MeetingChooser, week: number): Problem {
  const { own, colleague, minutes } = user.week(week);
  const parties = [own, colleague].map(
    (meetings, index): Party => ({
      email: `person${index}@firm.example`,
      name: `Person ${index}`,
      zone: ZONE,
      visible: true,
      hours: { weekdays: WEEKDAYS, from: '09:00', until: '17:00', zone: ZONE },
      holidays: [],
      busy: meetings.map((meeting) => spanOf(meeting, week)),
      tentative: [],
    }),
  );
  const windows = [{ start: mondayOf(week), end: mondayOf(week + 1) }];
  return {
    minutes,
    zone: ZONE,
    notBefore: mondayOf(week),
    windows,
    only: [],
    never: [],
    excluded: [],
    weeks: 1,
    parties,
  };
}

/** Each week Radar suggests a time, and the user approves it or picks another. */
export function tasteAfterChoices(user: MeetingChooser, choices: number): Taste {
  let taste = NO_TASTE;
  for (let week = 0; week < choices; week += 1) {
    const problem = problemOf(user, week);
    const slots = findSlots(problem);
    const { start } = spanOf(user.choose(week), week);
    const picked = start !== rank(slots, problem, taste)[0]?.start;
    taste = withChoices(taste, [choiceOf(start, sampled(fieldOf(slots, problem)), picked)]);
  }
  return taste;
}

/** The share of later weeks in which the first suggestion is one of the user's three best. */
function hitRate(user: MeetingChooser, taste: Taste): number {
  const hits = Array.from({ length: TEST_WEEKS }, (_, index) => CHOICES + index).filter((week) => {
    const problem = problemOf(user, week);
    const [first] = rank(findSlots(problem), problem, taste);
    return user.threeBest(week).some((best) => spanOf(best, week).start === first?.start);
  });
  return hits.length / TEST_WEEKS;
}

export const benchmark: Benchmark = {
  about: "a simulation: how often the first suggested time is one of a made-up user's three best",
  async *run({ firstSeed, seeds }) {
    const users = Array.from({ length: seeds }, (_, index) => new MeetingChooser(firstSeed + index));
    const trained = users.map((user) => hitRate(user, tasteAfterChoices(user, CHOICES)));
    const mean = sum(trained) / seeds;
    const margin = (1.96 * Math.sqrt(sum(trained.map((rate) => (rate - mean) ** 2)))) / seeds;
    yield { name: `seeds ${firstSeed} to ${firstSeed + seeds - 1}`, value: `${TEST_WEEKS} weeks each` };
    yield { name: 'untrained', value: percent(sum(users.map((user) => hitRate(user, NO_TASTE))) / seeds) };
    yield {
      name: `after ${CHOICES} choices`,
      value: `${percent(mean)} (95% interval: ${percent(mean - margin)} to ${percent(mean + margin)})`,
      target: { text: `at least ${percent(TARGET)}`, met: mean >= TARGET },
    };
    yield { name: 'users below that', value: `${trained.filter((rate) => rate < TARGET).length} of ${seeds}` };
  },
};

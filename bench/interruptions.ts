import { type Instant, later, MINUTE } from '../core/time/instant.ts';
import { afterResponse, type Habits } from '../server/dialog/habits.ts';
import type { Diary } from '../server/dialog/moments.ts';
import { mayPrompt, nextPrompt, type Pending } from '../server/dialog/timing.ts';
import type { Benchmark } from './benchmark.ts';
import { Random } from './random.ts';
import { median, percent, quantile, sum } from './statistics.ts';
import { type ArrivingQuestion, DAY, InterruptedWorker, type Minute, WEEK } from './users/interrupted-worker.ts';

const WEEKS = 8;
const MONDAY = '2027-03-01T00:00:00.000Z';
const HOURS = { weekdays: [1, 2, 3, 4, 5], from: '09:00', until: '17:00', zone: 'UTC' };
const RESPONSES = { answers: 'answered', 'puts-off': 'put-off', ignores: 'ignored' } as const;
/** A page asks every minute. Here Radar decides on each arrival, at the moment that it chose, and this often. */
const DECIDE_EVERY = { usually: 60, nearDeadline: 5 };
const NEAR = 4 * 60;
const RESAMPLES = 1000;

const ARMS = ['at once', 'rules alone', 'learned'] as const;
type Arm = (typeof ARMS)[number];

interface Score {
  prompts: number;
  unwelcome: number;
  missed: number;
  /** Minutes from each question to its answer. */
  waits: number[];
}

const instant = (minute: Minute): Instant => later(MONDAY, minute * MINUTE);
const minuteOf = (at: Instant): Minute => (Date.parse(at) - Date.parse(MONDAY)) / MINUTE;

/** In every arm, a user who answers a prompt or opens the queue answers all that is open. */
function play(seed: number, arm: Arm): Score {
  const user = new InterruptedWorker(seed);
  // One more week, without new questions, in which the last deadlines fall.
  const weeks = Array.from({ length: WEEKS + 1 }, (_, index) => user.week(index));
  const calendar = weeks.flatMap((week) => week.calendar);
  const arrivals = weeks.slice(0, WEEKS).flatMap((week) => week.questions);
  const looks = new Set(weeks.flatMap((week) => week.looks));
  const score: Score = { prompts: 0, unwelcome: 0, missed: 0, waits: [] };
  let open: (ArrivingQuestion & Pick<Pending, 'prompted'>)[] = [];
  let habits: Habits = {};
  let lastPromptAt: Instant | null = null;
  let chosen = 0;

  function answerAll(minute: Minute): void {
    score.missed += open.filter(({ deadline }) => deadline !== null && deadline < minute).length;
    score.waits.push(...open.map(({ arrives }) => minute - arrives));
    open = [];
  }

  function interrupt(minute: Minute): keyof typeof RESPONSES {
    const { unwelcome, response } = user.react(minute);
    score.prompts += 1;
    score.unwelcome += Number(unwelcome);
    if (response === 'answers') answerAll(minute);
    return response;
  }

  function decide(minute: Minute): void {
    const now = instant(minute);
    const engaged = calendar
      .filter(({ start, end }) => end > minute - DAY && start < minute + 5 * DAY)
      .map(({ kind, start, end }) => ({ start: instant(start), end: instant(end), meeting: kind === 'meeting' }));
    const diary: Diary = { engaged, hours: HOURS, zone: 'UTC' };
    const pending = open
      .map(({ id, arrives, deadline, prompted }) => ({
        id,
        prompted,
        raisedAt: instant(arrives),
        deadline: deadline !== null && deadline > minute ? instant(deadline) : null,
      }))
      .filter((item) => mayPrompt(item, now));
    const next = nextPrompt({ now, pending, lastPromptAt, diary, habits });
    chosen = next ? minuteOf(next.at) : 0;
    if (next?.at !== now) return;
    lastPromptAt = now;
    for (const question of open.filter(({ id }) => next.ids.includes(id)))
      question.prompted = { times: (question.prompted?.times ?? 0) + 1, at: now };
    const response = RESPONSES[interrupt(minute)];
    if (arm === 'learned' && next.free) habits = afterResponse(habits, next.traits, response);
  }

  const end = (WEEKS + 1) * WEEK;
  for (let minute = 0; minute < end; minute += 1) {
    const before = open.length;
    while (arrivals[0] && arrivals[0].arrives <= minute) open.push(...arrivals.splice(0, 1));
    const arrived = open.length > before;
    if (looks.has(minute)) answerAll(minute);
    if (open.length === 0) continue;
    if (arm === 'at once') {
      if (arrived) interrupt(minute);
      continue;
    }
    const near = open.some(({ deadline }) => deadline !== null && deadline > minute && deadline < minute + NEAR);
    if (arrived || minute === chosen || minute % DECIDE_EVERY[near ? 'nearDeadline' : 'usually'] === 0) decide(minute);
  }
  answerAll(end);
  return score;
}

type User = Record<Arm, Score>;

const total = (users: User[], arm: Arm, count: Exclude<keyof Score, 'waits'>): number =>
  sum(users.map((user) => user[arm][count]));

const fewer = (users: User[]): number =>
  1 - total(users, 'learned', 'unwelcome') / total(users, 'at once', 'unwelcome');

export const benchmark: Benchmark = {
  about: `a simulation of made-up users, each asked questions for ${WEEKS} weeks`,
  async *run({ firstSeed, seeds }) {
    const users = Array.from({ length: seeds }, (_, index): User => {
      const seed = firstSeed + index;
      return {
        'at once': play(seed, 'at once'),
        'rules alone': play(seed, 'rules alone'),
        learned: play(seed, 'learned'),
      };
    });
    const each = (figure: (arm: Arm) => number): string => ARMS.map((arm) => figure(arm).toFixed(1)).join(', ');
    yield { name: `per user, seeds ${firstSeed} to ${firstSeed + seeds - 1}`, value: ARMS.join(', ') };
    yield { name: 'interruptions', value: each((arm) => total(users, arm, 'prompts') / seeds) };
    yield { name: '  unwelcome', value: each((arm) => total(users, arm, 'unwelcome') / seeds) };
    yield {
      name: 'median hours to an answer',
      value: each((arm) => median(users.flatMap((user) => user[arm].waits)) / 60),
    };
    yield {
      name: 'missed deadlines',
      value: each((arm) => total(users, arm, 'missed') / seeds),
      target: {
        text: 'no more than at once',
        met: total(users, 'learned', 'missed') <= total(users, 'at once', 'missed'),
      },
    };
    const worse = users.filter((user) => user.learned.missed > user['at once'].missed);
    yield { name: 'users who miss more than at once', value: `${worse.length} of ${seeds}` };
    const random = new Random('bootstrap');
    const resampled = Array.from({ length: RESAMPLES }, () => fewer(users.map(() => random.pick(users))));
    const [low, high] = [0.025, 0.975].map((share) => percent(quantile(resampled, share)));
    yield {
      name: 'fewer unwelcome interruptions',
      value: `${percent(fewer(users))} (95% interval: ${low} to ${high})`,
      target: { text: 'at least half', met: fewer(users) >= 0.5 },
    };
  },
};

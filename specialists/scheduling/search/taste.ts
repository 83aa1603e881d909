import { z } from 'zod';
import { DAY, elapsed, type Instant } from '../../../core/time/instant.ts';
import { inZone } from '../../../core/time/local-time.ts';

/** What a user's liking for a start can hang on: its weekday, its local hour, and the days since the first possible start. */
const traitsSchema = z.tuple([z.number(), z.number(), z.number()]);
export type Traits = z.infer<typeof traitsSchema>;

/** `weight` is how much a choice says: taking a time that Radar proposed says less than picking another. */
const choiceSchema = z.object({ chosen: traitsSchema, others: z.array(traitsSchema), weight: z.number() });
export type Choice = z.infer<typeof choiceSchema>;

export const tasteSchema = z.object({ choices: z.array(choiceSchema), weights: z.array(z.number()) });
export type Taste = z.infer<typeof tasteSchema>;

export const NO_TASTE: Taste = { choices: [], weights: [] };

const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];
const HOURS = Array.from({ length: 13 }, (_, index) => 7 + index);
const REMEMBERED = 60;
const PRIOR_VARIANCE = 2;
const ROUNDS = 150;

export function traitsOf(start: Instant, first: Instant, zone: string): Traits {
  const { dayOfWeek, hour, minute } = inZone(start, zone);
  return [dayOfWeek, hour + minute / 60, Math.round(elapsed(first, start) / DAY)];
}

/** Each hour is a smooth bump, so that liking 10:00 says something of 10:30. */
const featuresOf = ([weekday, hour, days]: Traits): number[] => [
  ...WEEKDAYS.map((_, index) => Number(index + 1 === weekday)),
  ...HOURS.map((centre) => Math.exp(-((hour - centre) ** 2) / 2)),
  days / 7,
];

const dot = (features: number[], weights: number[]): number =>
  features.reduce((sum, value, index) => sum + value * (weights[index] ?? 0), 0);

export const liking = ({ weights }: Taste, traits: Traits): number => dot(featuresOf(traits), weights);

/** Fits a conditional logit: each choice should be the likeliest of the times that were possible. */
export function withChoices(taste: Taste, added: Choice[]): Taste {
  const choices = [...taste.choices, ...added].slice(-REMEMBERED);
  const cases = choices.map(({ chosen, others, weight }) => ({ weight, options: [chosen, ...others].map(featuresOf) }));
  const rate = 2 / (2 + cases.reduce((sum, { weight }) => sum + weight, 0));
  let weights = featuresOf([0, 0, 0]).map(() => 0);
  for (let round = 0; round < ROUNDS; round += 1) {
    const slope = weights.map((weight) => -weight / PRIOR_VARIANCE);
    for (const { weight, options } of cases) {
      const odds = options.map((features) => Math.exp(dot(features, weights)));
      const total = odds.reduce((sum, value) => sum + value);
      for (const [at, features] of options.entries()) {
        const surprise = weight * (Number(at === 0) - (odds[at] ?? 0) / total);
        for (const [index, value] of features.entries()) slope[index] = (slope[index] ?? 0) + surprise * value;
      }
    }
    weights = weights.map((weight, index) => weight + rate * (slope[index] ?? 0));
  }
  return { choices, weights };
}

const NOTICEABLE = 0.4;

/** What the user seems to like about a start, as in "Tuesdays" and "around 10:00". */
export function likedAbout({ weights }: Taste, traits: Traits): string[] {
  const [weekday, hour] = traits;
  const ofDay = weights[weekday - 1] ?? 0;
  const ofHour = liking({ ...NO_TASTE, weights }, [0, hour, 0]);
  return [
    ofDay > NOTICEABLE && `${WEEKDAYS[weekday - 1]}s`,
    ofHour > NOTICEABLE && `around ${Math.round(hour)}:00`,
  ].flatMap((words) => words || []);
}

export function tasteInWords(taste: Taste): string {
  const week = [1, 2, 3, 4, 5].flatMap((weekday) => HOURS.map((hour): Traits => [weekday, hour, 0]));
  const best = week.reduce((a, b) => (liking(taste, b) > liking(taste, a) ? b : a));
  const liked = likedAbout(taste, best).join(', ');
  return liked
    ? `You like to meet ${liked.startsWith('around') ? liked : `on ${liked}`}`
    : 'You have shown no favourite time to meet yet';
}

import { z } from 'zod';
import { instantSchema } from '../../core/time/instant.ts';

/** One wait for a person, in working days. */
export const waitSchema = z.object({
  at: instantSchema,
  days: z.number(),
  remindedAfter: z.number().optional(),
  unanswered: z.boolean().optional(),
});
export type Wait = z.infer<typeof waitSchema>;

export interface Pace {
  /** The working days within which four in five of their answers come. */
  usual: number;
  /** The odds that an answer is still on its way after so many silent days. */
  odds(days: number): number;
}

const FEWEST_WAITS = 2;
const REMEMBERED = 24;
/** Each wait counts this much of the one after it, since people drift. */
const FADING = 0.92;
/** Below this, an answer is just "at once". */
const SHORTEST = 0.05;
const SURPRISE = 0.05;

/** A way that a person might be: log-logistic delays, and a share of asks that they forget. */
interface Habit {
  median: number;
  steadiness: number;
  forgets: number;
  weight: number;
}

const FORGETFULNESS = [
  { forgets: 0.05, share: 0.45 },
  { forgets: 0.15, share: 0.3 },
  { forgets: 0.4, share: 0.15 },
  { forgets: 0.75, share: 0.1 },
];

const HABITS: Habit[] = Array.from({ length: 16 }, (_, step) => 0.1 * Math.SQRT2 ** step).flatMap((median) =>
  [1.5, 2.5, 4].flatMap((steadiness) =>
    FORGETFULNESS.map(({ forgets, share }) => ({ median, steadiness, forgets, weight: share })),
  ),
);

const slowerThan = (days: number, { median, steadiness }: Habit): number =>
  1 / (1 + (Math.max(days, SHORTEST) / median) ** steadiness);

function density(days: number, habit: Habit): number {
  const slower = slowerThan(days, habit);
  return (habit.steadiness * slower * (1 - slower)) / Math.max(days, SHORTEST);
}

/** An answer after a reminder was either coming anyway, or was forgotten and begun at the reminder. */
function likelihood({ days, remindedAfter, unanswered }: Wait, habit: Habit): number {
  const { forgets } = habit;
  if (unanswered) return forgets + (1 - forgets) * slowerThan(days, habit);
  const prompted = remindedAfter === undefined ? 0 : forgets * density(days - remindedAfter, habit);
  return (1 - forgets) * density(days, habit) + prompted;
}

/** Gives the mean of anything over the habits that the waits leave likely. */
function posterior(waits: Wait[]): (value: (habit: Habit) => number) => number {
  const weights = HABITS.map((habit) =>
    waits.reduce(
      (weight, wait, index) => weight * likelihood(wait, habit) ** (FADING ** (waits.length - 1 - index)),
      habit.weight,
    ),
  );
  const total = weights.reduce((a, b) => a + b);
  return (value) => HABITS.reduce((mean, habit, index) => mean + ((weights[index] ?? 0) / total) * value(habit), 0);
}

export function paceOf(waits: Wait[]): Pace | undefined {
  if (waits.length < FEWEST_WAITS) return undefined;
  const mean = posterior(waits);
  return {
    usual: Math.exp(mean(({ median, steadiness }) => Math.log(median * 4 ** (1 / steadiness)))),
    odds: (days) => mean((habit) => (1 - habit.forgets) * slowerThan(days, habit)) / mean(({ forgets }) => forgets),
  };
}

/**
 * One odd wait means that the expectation was a little wrong, and only shifts it. Two in a row on the same side
 * mean that the person has changed, and the waits before them are dropped.
 */
export function withWait(waits: Wait[], wait: Wait): { waits: Wait[]; changed?: 'slower' | 'quicker' } {
  const all = [...waits.filter(({ at }) => at !== wait.at), wait].slice(-REMEMBERED);
  const [before, newest] = [all.slice(0, -2), all.slice(-2)];
  if (before.length < 2 * FEWEST_WAITS || newest.some((one) => one.unanswered || one.remindedAfter !== undefined))
    return { waits: all };
  const mean = posterior(before);
  const rarity = newest.map(({ days }) => mean((habit) => slowerThan(days, habit)));
  if (rarity.every((share) => share < SURPRISE)) return { waits: newest, changed: 'slower' };
  return rarity.every((share) => share > 1 - SURPRISE) ? { waits: newest, changed: 'quicker' } : { waits: all };
}

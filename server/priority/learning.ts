import { chance } from '../../core/chance.ts';
import { DAY } from '../../core/time/instant.ts';
import type { Case } from './cases.ts';
import { usualLeaning } from './usual.ts';

/** How the user treats matters that have one trait. */
export interface Habit {
  /** How far it moves the log-odds that they deal with one promptly, beyond what is usual. */
  weight: number;
  seen: number;
  dealtWith: number;
  /** The median of the milliseconds that they took, when they did. */
  usually: number | null;
}
export type Habits = Record<string, Habit>;

/** Fewer cases than these say nothing about the user. */
const LEAST = { cases: 8, dealtWith: 3, ofATrait: 3 };
/** How hard weights are pulled to nothing: one over the variance of their prior. */
const DOUBT = 4;
const ROUNDS = 30;
const FAINTEST = 0.05;

/** An answer at once counts in full, and a slow one down to a third. */
const promptness = (took: number | null): number => (took === null ? 0 : (1 + 2 * 0.5 ** (took / DAY)) / 3);

interface Row {
  took: number | null;
  target: number;
  odds: number;
}

/** One Newton step on one weight, with the others held. */
function improve(term: { rows: Row[]; weight: number }, doubt: number): void {
  let [slope, curve] = [-doubt * term.weight, doubt];
  for (const { target, odds } of term.rows) {
    const expected = chance(odds);
    slope += target - expected;
    curve += expected * (1 - expected);
  }
  const step = Math.max(-1, Math.min(1, slope / curve));
  term.weight += step;
  for (const row of term.rows) row.odds += step;
}

function habitOf({ rows, weight }: { rows: Row[]; weight: number }): Habit {
  const times = rows.flatMap(({ took }) => took ?? []).sort((a, b) => a - b);
  return { weight, seen: rows.length, dealtWith: times.length, usually: times[times.length >> 1] ?? null };
}

/** Logistic regression with a Gaussian prior, from a matter's traits to how promptly the user dealt with it. */
export function learnHabits(cases: readonly Pick<Case, 'traits' | 'took'>[]): Habits {
  if (cases.length < LEAST.cases || cases.filter(({ took }) => took !== null).length < LEAST.dealtWith) return {};
  const all = { rows: [] as Row[], weight: 0 };
  const byTrait = new Map<string, Row[]>();
  for (const { traits, took } of cases) {
    const row = { took, target: promptness(took), odds: usualLeaning(traits) };
    all.rows.push(row);
    for (const trait of traits) if (!byTrait.get(trait)?.push(row)) byTrait.set(trait, [row]);
  }
  const terms = [...byTrait]
    .filter(([, rows]) => rows.length >= LEAST.ofATrait && rows.length < cases.length)
    .map(([trait, rows]) => ({ trait, rows, weight: 0 }));

  for (let round = 0; round < ROUNDS; round += 1) {
    improve(all, 0.01);
    for (const term of terms) improve(term, DOUBT);
  }
  return Object.fromEntries(
    terms.filter(({ weight }) => Math.abs(weight) >= FAINTEST).map((term) => [term.trait, habitOf(term)]),
  );
}

/** Above 0, the user deals with such matters more promptly than is usual. */
export const leaningTo = (traits: readonly string[], habits: Habits): number =>
  traits.reduce((sum, trait) => sum + (habits[trait]?.weight ?? 0), 0);

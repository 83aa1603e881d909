import { createRequire } from 'node:module';
import type { Highs } from 'highs';
import { SOLVER_LIMITS, type Solver, type SolverProgress, type Timetable } from '../../core/ports/solver.ts';
import { type Choice, checkSize, choicesIn } from './choices.ts';
import { whyUnplaced } from './explain.ts';
import { choose, type Relaxation, relax } from './program.ts';

/** Costs are whole numbers, so this is far below any difference that counts. */
const TOLERANCE = 1e-3;
/** How many more of a session's choices each round of pricing lets in. */
const ENTERING = 12;
const TIDYING_SECONDS = 3;

// Its types describe the CommonJS build, so that is the one to load.
const loadHighs = (): Promise<Highs> => createRequire(import.meta.url)('highs')();

let loading: Promise<Highs> | undefined;

const costOf = ({ cost }: Choice): number => cost;
const total = (plan: Choice[]): number => plan.reduce((sum, { cost }) => sum + cost, 0);

/** A plan at once, in case the time runs out: the cheapest choices first. */
function greedy(choices: Choice[][]): Choice[] {
  const [plan, used]: [Choice[], Set<number>] = [[], new Set()];
  for (const choice of choices.flat().sort((a, b) => a.cost - b.cost || a.dislike - b.dislike)) {
    if (plan[choice.session] || choice.uses.some((use) => used.has(use))) continue;
    plan[choice.session] = choice;
    for (const use of choice.uses) used.add(use);
  }
  return plan;
}

/** The relaxation over all choices, reached by letting in only those that would improve it. */
function relaxAll(highs: Highs, choices: Choice[][], first: Choice[], left: () => number): Relaxation | undefined {
  const active = new Set(first);
  while (left() > 0) {
    const relaxed = relax(highs, [...active], choices.length, left());
    if (!relaxed) break;
    const entering = choices.flatMap((ofSession) =>
      ofSession
        .map((choice) => ({ choice, regret: relaxed.regret(choice) }))
        .filter(({ choice, regret }) => regret < -TOLERANCE / choices.length && !active.has(choice))
        .sort((a, b) => a.regret - b.regret)
        .slice(0, ENTERING),
    );
    if (entering.length === 0) return relaxed;
    for (const { choice } of entering) active.add(choice);
  }
  return undefined;
}

function tally({ sessions }: Timetable, plan: Choice[]): SolverProgress {
  const count = (holds: (choice: Choice) => unknown): number => plan.filter(holds).length;
  return {
    unplaced: count(({ place }) => !place),
    retimed: count(({ place, session }) => place && place.start !== sessions[session]?.start),
    changed: count(({ place, cost }) => place && cost > 0),
  };
}

/**
 * Solves on this thread. The relaxation gives a bound, and each choice's regret. A plan that beats the known one holds
 * no choice whose regret is more than the gap, so the search widens only until it has covered those.
 */
export const solveHere: Solver = async (timetable, { seconds = SOLVER_LIMITS.seconds, onProgress } = {}) => {
  const deadline = performance.now() + seconds * 1000;
  const left = (): number => Math.max(0, (deadline - performance.now()) / 1000);
  checkSize(timetable);
  const { sessions } = timetable;
  if (sessions.length === 0) return { placed: [], unplaced: [], optimal: true };
  loading ??= loadHighs();
  const highs = await loading;
  const choices = choicesIn(timetable);
  const all = choices.flat();
  const onBetter = (plan: Choice[]): void => onProgress?.(tally(timetable, plan));
  let plan = greedy(choices);
  onBetter(plan);

  const onTime = all.filter(({ place, session }) => !place || place.start === sessions[session]?.start);
  const relaxed = relaxAll(highs, choices, [...plan, ...onTime], left);
  let optimal = false;
  for (let searched = -1; relaxed && !optimal; ) {
    const gap = total(plan) - 1 - relaxed.bound + TOLERANCE;
    optimal = gap < 0 || gap <= searched;
    if (optimal || left() === 0) break;
    const reach = searched < 0 ? TOLERANCE : Math.min(gap, Math.max(searched * sessions.length, sessions.length + 2));
    const among = all.filter((choice) => relaxed.regret(choice) <= reach);
    const found = choose(highs, among, { known: plan, seconds: left(), weigh: costOf, onBetter });
    plan = found.plan;
    if (!found.proven) break;
    searched = reach;
  }

  if (left() > 0) {
    const asGood = all.filter(({ session, cost }) => cost === plan[session]?.cost);
    const tidying = Math.min(left(), TIDYING_SECONDS);
    plan = choose(highs, asGood, { known: plan, seconds: tidying, weigh: ({ dislike }) => dislike }).plan;
  }
  const placed = sessions.flatMap(({ id }, index) => {
    const place = plan[index]?.place;
    return place ? { id, ...place } : [];
  });
  const unplaced = sessions.flatMap((session, index) =>
    plan[index]?.place ? [] : { id: session.id, ...whyUnplaced(session, timetable) },
  );
  return { placed, unplaced, optimal };
};

/** One choice: the features of each option, the chosen one first. */
export interface Case {
  options: number[][];
  weight: number;
}

const MOST_ROUNDS = 80;
const FIRST_STEP = 0.02;
const FLAT = 1e-4;

export const dot = (a: number[], b: number[]): number =>
  a.reduce((sum, value, index) => sum + value * (b[index] ?? 0), 0);

const plus = (a: number[], times: number, b: number[]): number[] =>
  a.map((value, index) => value + times * (b[index] ?? 0));

function slopeAt(weights: number[], cases: Case[]): number[] {
  let slope = weights.map((weight) => -weight);
  for (const { weight, options } of cases) {
    const scores = options.map((features) => dot(features, weights));
    const highest = Math.max(...scores);
    const odds = scores.map((score) => Math.exp(score - highest));
    const total = odds.reduce((sum, value) => sum + value);
    for (const [at, features] of options.entries()) {
      slope = plus(slope, weight * (Number(at === 0) - (odds[at] ?? 0) / total), features);
    }
  }
  return slope;
}

/** A conditional logit with a standard normal prior: the weights under which the choices are likeliest. */
export function fitChoices(cases: Case[]): number[] {
  let weights = cases[0]?.options[0]?.map(() => 0) ?? [];
  let slope = slopeAt(weights, cases);
  let step = FIRST_STEP;
  for (let round = 0; round < MOST_ROUNDS && dot(slope, slope) > FLAT; round += 1) {
    weights = plus(weights, step, slope);
    const next = slopeAt(weights, cases);
    // Barzilai and Borwein's step size, taken from how much the slope has just bent.
    const bend = plus(slope, -1, next);
    step *= dot(slope, bend) / dot(bend, bend);
    slope = next;
  }
  return weights;
}

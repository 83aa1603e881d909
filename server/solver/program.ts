import type { Highs, ModelData } from 'highs';
import type { Choice } from './choices.ts';

type Weigh = (choice: Choice) => number;

/** A row for each session, which takes one choice, and then one for each thing that two sessions could want. */
function programOf(choices: Choice[], sessions: number, weigh: Weigh): { data: ModelData; rowOf: Map<number, number> } {
  const [wantedBy, rowOf] = [new Map<number, number>(), new Map<number, number>()];
  for (const { session, uses } of choices) {
    for (const use of uses) {
      if ((wantedBy.get(use) ?? session) !== session && !rowOf.has(use)) rowOf.set(use, sessions + rowOf.size);
      wantedBy.set(use, session);
    }
  }
  const [starts, indices]: [number[], number[]] = [[0], []];
  for (const { session, uses } of choices) {
    indices.push(session, ...uses.flatMap((use) => rowOf.get(use) ?? []));
    starts.push(indices.length);
  }
  const [numCols, numRows] = [choices.length, sessions + rowOf.size];
  const filled = (length: number, value: number): Float64Array => new Float64Array(length).fill(value);
  const data: ModelData = {
    numCols,
    numRows,
    colCost: choices.map(weigh),
    colLower: filled(numCols, 0),
    colUpper: filled(numCols, Number.POSITIVE_INFINITY),
    rowLower: filled(numRows, Number.NEGATIVE_INFINITY).fill(1, 0, sessions),
    rowUpper: filled(numRows, 1),
    matrix: { format: 'csc', numRows, numCols, starts, indices, values: filled(indices.length, 1) },
  };
  return { data, rowOf };
}

export interface Relaxation {
  /** No plan made of these choices costs less. */
  bound: number;
  /** How much above the bound a plan is, at least, if it holds this choice. */
  regret(choice: Choice): number;
}

/** Solves as if a session could be split between places. Undefined if the time runs out. */
export function relax(highs: Highs, choices: Choice[], sessions: number, seconds: number): Relaxation | undefined {
  const { data, rowOf } = programOf(choices, sessions, ({ cost }) => cost);
  return highs.withModel(data, (model) => {
    model.options.set({ output_flag: false, time_limit: seconds });
    model.run();
    if (model.getModelStatus() !== highs.constants.modelStatus.optimal) return undefined;
    const { rowDual } = model.getSolution();
    const priceOf = (row?: number): number => (row === undefined ? 0 : (rowDual[row] ?? 0));
    return {
      bound: model.getObjectiveValue(),
      regret: ({ cost, session, uses }: Choice) =>
        uses.reduce((left, use) => left - priceOf(rowOf.get(use)), cost - priceOf(session)),
    };
  });
}

export interface Search {
  /** A plan to beat, with a choice for each session in order. */
  known: Choice[];
  seconds: number;
  weigh: Weigh;
  onBetter?(plan: Choice[]): void;
}

/** The best plan that these choices and the known plan's allow, and whether that is proven. */
export function choose(
  highs: Highs,
  among: Choice[],
  { known, seconds, weigh, onBetter }: Search,
): { plan: Choice[]; proven: boolean } {
  const choices = [...new Set([...known, ...among])];
  const { data } = programOf(choices, known.length, weigh);
  const { variableType, callbackType, modelStatus } = highs.constants;
  const integrality = new Int32Array(choices.length).fill(variableType.integer);
  const planIn = (values: ArrayLike<number> = []): Choice[] =>
    choices.filter((_, index) => (values[index] ?? 0) > 0.5).sort((a, b) => a.session - b.session);
  return highs.withModel({ ...data, integrality }, (model) => {
    model.options.set({ output_flag: false, time_limit: seconds, mip_rel_gap: 0 });
    model.setSolution({ colValue: new Float64Array(choices.length).fill(1, 0, known.length) });
    model.run({ [callbackType.mipImprovingSolution]: ({ data }) => void onBetter?.(planIn(data.mip_solution)) });
    const plan = planIn(model.getSolution().colValue);
    return {
      plan: plan.length === known.length ? plan : known,
      proven: model.getModelStatus() === modelStatus.optimal,
    };
  });
}

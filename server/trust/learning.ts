/** What the user made of one proposal. */
export interface Judgement {
  taskId: string;
  /** The extractors' own confidence, before anything learned. */
  confidence: number;
  features: string[];
  kept: boolean;
}

/** By feature: how far it moves the log-odds of a proposal, and the answers that this rests on. */
export type Lessons = Record<string, { weight: number; kept: number; dismissed: number }>;

/** A feature counts only once this many answers agree, so that one mistaken click silences nobody. */
const AGREEING_ANSWERS = 2;
/** The variance of each kind of weight before any answer. There are many words, so each is trusted less. */
const PRIOR_VARIANCE: Record<string, number> = { sender: 4, type: 2, word: 1.5 };
/** However sure the extractors are, taste can still outweigh them. */
const SUREST = 0.97;
const ROUNDS = 12;

const logOdds = (confidence: number): number => {
  const bounded = Math.min(SUREST, Math.max(1 - SUREST, confidence));
  return Math.log(bounded / (1 - bounded));
};
const chance = (odds: number): number => 1 / (1 + Math.exp(-odds));

/** Logistic regression on top of the extractors' log-odds, fitted one weight at a time by Newton's method. */
export function learn(judgements: readonly Judgement[]): Lessons {
  const cases = new Map<string, { kept: boolean; odds: number }[]>();
  for (const { confidence, features, kept } of judgements) {
    const one = { kept, odds: logOdds(confidence) };
    for (const feature of features) {
      if (!cases.get(feature)?.push(one)) cases.set(feature, [one]);
    }
  }
  const terms = [...cases]
    .map(([feature, seen]) => {
      const kept = seen.filter((one) => one.kept).length;
      return { feature, seen, lesson: { weight: 0, kept, dismissed: seen.length - kept } };
    })
    .filter(({ lesson }) => Math.max(lesson.kept, lesson.dismissed) >= AGREEING_ANSWERS);

  for (let round = 0; round < ROUNDS; round += 1) {
    for (const { feature, seen, lesson } of terms) {
      const precision = 1 / (PRIOR_VARIANCE[feature.slice(0, feature.indexOf(':'))] ?? 1);
      let [slope, curvature] = [-lesson.weight * precision, precision];
      for (const { kept, odds } of seen) {
        const expected = chance(odds);
        slope += Number(kept) - expected;
        curvature += expected * (1 - expected);
      }
      const lowest = lesson.dismissed >= AGREEING_ANSWERS ? Number.NEGATIVE_INFINITY : 0;
      const step = Math.max(lowest - lesson.weight, Math.max(-1, Math.min(1, slope / curvature)));
      lesson.weight += step;
      for (const one of seen) one.odds += step;
    }
  }
  return Object.fromEntries(
    terms.filter(({ lesson }) => Math.abs(lesson.weight) >= 0.1).map(({ feature, lesson }) => [feature, lesson]),
  );
}

/** The confidence for this user. With nothing learned about these features it is unchanged. */
export function adapt(confidence: number, features: readonly string[], lessons: Lessons): number {
  const shift = features.reduce((sum, feature) => sum + (lessons[feature]?.weight ?? 0), 0);
  if (shift === 0) return confidence;
  const moved = chance(logOdds(confidence) + shift);
  return shift > 0 ? Math.max(confidence, moved) : Math.min(confidence, moved);
}

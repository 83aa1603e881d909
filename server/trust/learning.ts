import { chance } from '../../core/chance.ts';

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
/** Before any answer, the odds that a user dislikes a given sender, type or word. Nearly every word is harmless. */
const ODDS_OF_DISLIKE: Record<string, number> = { sender: 0.12, type: 0.04, word: 0.03 };
/** A liking, which makes even faint asks into tasks, is rarer than a dislike by this much. */
const RARITY_OF_LIKING = 0.3;
/** How far each moves the log-odds. */
const DISLIKE = -6;
const LIKING = 3;
/** A dislike gains its strength by steps, so that Radar asks about a sender before it falls silent. */
const PER_DISMISSAL = -1.5;
const MISTAKEN_CLICKS = 0.05;
/** However sure the extractors are, taste can still outweigh them. */
const SUREST = 0.97;
const ROUNDS = 6;
/** Part steps let features that explain the same answers compete, whichever of them comes first. */
const STEP = 0.6;

const logOdds = (confidence: number): number => {
  const bounded = Math.min(SUREST, Math.max(1 - SUREST, confidence));
  return Math.log(bounded / (1 - bounded));
};

/** An answer, with the log-odds that the lessons so far give its task. */
interface Case {
  kept: boolean;
  odds: number;
}

function logLikelihood(cases: readonly Case[], shift: number): number {
  return cases.reduce((sum, { kept, odds }) => {
    const keeps = MISTAKEN_CLICKS + (1 - 2 * MISTAKEN_CLICKS) * chance(odds + shift);
    return sum + Math.log(kept ? keeps : 1 - keeps);
  }, 0);
}

/** The mean of the weights for indifference, dislike and liking, each by how well it explains the answers. */
function expectedWeight(feature: string, cases: readonly Case[], lesson: Lessons[string]): number {
  const prior = ODDS_OF_DISLIKE[feature.slice(0, feature.indexOf(':'))] ?? 0;
  const tastes = [
    { weight: 0, odds: 1 },
    {
      weight: Math.max(DISLIKE, PER_DISMISSAL * lesson.dismissed),
      odds: lesson.dismissed >= AGREEING_ANSWERS ? prior : 0,
    },
    { weight: LIKING, odds: lesson.kept >= AGREEING_ANSWERS ? prior * RARITY_OF_LIKING : 0 },
  ].map(({ weight, odds }) => ({ weight, fit: Math.log(odds) + logLikelihood(cases, weight - lesson.weight) }));
  const best = Math.max(...tastes.map(({ fit }) => fit));
  const total = tastes.reduce((sum, { fit }) => sum + Math.exp(fit - best), 0);
  return tastes.reduce((sum, { weight, fit }) => sum + (weight * Math.exp(fit - best)) / total, 0);
}

/**
 * Logistic regression on top of the extractors' log-odds, with a spike-and-slab prior: a user has a few strong tastes,
 * so the blame for a dismissal goes to the feature that explains it best and is not spread over innocent words.
 */
export function learn(judgements: readonly Judgement[]): Lessons {
  const cases = new Map<string, Case[]>();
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
      const step = STEP * (expectedWeight(feature, seen, lesson) - lesson.weight);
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

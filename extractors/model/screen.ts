import { type Tokenized, tokenCount, WINDOW_TOKENS } from './windows.ts';

// The layout of screen.bin: see training/radar_training/screen.py.
const PAIR_MULTIPLIER = 30_529;
const STEPS_PER_LOGIT = 16;

const PLAINLY_NOTHING = 0.03;
export const MOST_TOKENS = 4 * WINDOW_TOKENS;

/** A rough chance that a sentence does anything at all, from a regression over its tokens and their pairs. */
export function roughChance(weights: Int8Array, tokens: readonly number[]): number {
  const weight = (feature: number): number => weights[feature % weights.length] ?? 0;
  // The separator that ends a sentence also stands before its first token, so index -1 is right there.
  const pair = (token: number, at: number): number => (tokens.at(at - 1) ?? 0) * PAIR_MULTIPLIER + token;
  const sum = tokens.reduce((total, token, at) => total + weight(token) + weight(pair(token, at)), 0);
  return 1 / (1 + Math.exp(-sum / STEPS_PER_LOGIT));
}

/**
 * The sentences worth the encoder's time, in order: all those of a short message, and the likeliest of a long one.
 * `isWhole` is false when one that might do something had to be left out.
 */
export function screen(
  sentences: readonly Tokenized[],
  chanceOf: (tokens: readonly number[]) => number,
): { chosen: readonly Tokenized[]; isWhole: boolean } {
  if (tokenCount(sentences) <= WINDOW_TOKENS) return { chosen: sentences, isWhole: true };
  const likeliestFirst = sentences
    .map((one) => ({ ...one, chance: chanceOf(one.tokens) }))
    .filter(({ chance }) => chance > PLAINLY_NOTHING)
    .sort((a, b) => b.chance - a.chance);
  let used = 0;
  const chosen = likeliestFirst.filter(({ tokens }) => {
    used += tokens.length;
    return used <= MOST_TOKENS;
  });
  return { chosen: chosen.sort((a, b) => a.sentence - b.sentence), isWhole: used <= MOST_TOKENS };
}

/**
 * What most people do, as log-odds of an answer beside an ask made of them alone. Learning starts from these, since a
 * few dozen answers are too few to start from nothing. They were set by judgement.
 */
const USUAL: Record<string, { weight: number; words?: string }> = {
  'audience:few': { weight: -0.4 },
  'audience:copied': { weight: -0.8, words: 'You were only copied' },
  'audience:many': { weight: -1.3, words: 'It went to many people' },
  'audience:list': { weight: -1.5, words: 'It came through a list' },
  'type:none': { weight: -0.6 },
  'holds:name': { weight: 0.4 },
  'thread:joined': { weight: 0.3 },
  'contact:often': { weight: 0.3, words: 'You often write to them' },
  'contact:never': { weight: -0.3 },
};

const weightOf = (trait: string): number => USUAL[trait]?.weight ?? 0;

export const usualLeaning = (traits: readonly string[]): number =>
  traits.reduce((sum, trait) => sum + weightOf(trait), 0);

/** What is worth saying of the traits that pull up (1) or down (-1). */
export const usualReason = (traits: readonly string[], direction: number): string | undefined =>
  traits.flatMap((trait) => (direction * weightOf(trait) > 0 && USUAL[trait]?.words) || [])[0];

/** The mail was not meant for the user in particular. */
export const isBroadcast = (traits: readonly string[]): boolean =>
  traits.includes('audience:many') || traits.includes('audience:list');

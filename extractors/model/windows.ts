// The model was trained on exactly these sizes: see training/radar_training/windows.py.
export const SUBJECT_TOKENS = 10;
export const SENTENCE_TOKENS = 64;
export const WINDOW_TOKENS = 160;

/** A sentence as the model reads it: its place in the message, and its tokens with the closing separator. */
export interface Tokenized {
  sentence: number;
  tokens: number[];
}

export const tokenCount = (sentences: readonly Tokenized[]): number =>
  sentences.reduce((sum, { tokens }) => sum + tokens.length, 0);

/** A long sentence keeps its start and its end, where asks mostly stand. */
export const clip = (tokens: number[]): number[] =>
  tokens.length <= SENTENCE_TOKENS
    ? tokens
    : [...tokens.slice(0, SENTENCE_TOKENS / 2), ...tokens.slice(-SENTENCE_TOKENS / 2)];

/** Runs of neighbouring sentences that one pass reads together, so that each is seen in its context. */
export function toWindows(sentences: readonly Tokenized[]): Tokenized[][] {
  const windows: Tokenized[][] = [];
  for (const sentence of sentences) {
    const last = windows.at(-1);
    if (last && tokenCount(last) + sentence.tokens.length <= WINDOW_TOKENS) last.push(sentence);
    else windows.push([sentence]);
  }
  return windows;
}

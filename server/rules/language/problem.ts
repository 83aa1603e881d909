/** Something wrong in the text of rules, at an offset in it. */
export class Problem extends Error {
  constructor(
    message: string,
    readonly offset: number,
    readonly length = 1,
  ) {
    super(message);
  }
}

/** Edits that turn one word into the other, a swap of neighbours counting as one. */
function distance(a: string, b: string): number {
  let [older, last] = [[] as number[], Array.from({ length: b.length + 1 }, (_, index) => index)];
  for (let i = 1; i <= a.length; i += 1) {
    const row = [i];
    for (let j = 1; j <= b.length; j += 1) {
      const swap = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? (older[j - 2] ?? i) + 1 : Infinity;
      row.push(
        Math.min((last[j] ?? 0) + 1, (row[j - 1] ?? 0) + 1, (last[j - 1] ?? 0) + Number(a[i - 1] !== b[j - 1]), swap),
      );
    }
    [older, last] = [last, row];
  }
  return last[b.length] ?? 0;
}

/** The known word that this one is probably a slip for. */
export function nearest(text: string, known: Iterable<string>): string | undefined {
  let [best, least]: [string | undefined, number] = [undefined, text.length > 5 ? 3 : 2];
  for (const candidate of known) {
    const edits = Math.abs(candidate.length - text.length) < least ? distance(text, candidate) : least;
    if (edits < least) [best, least] = [candidate, edits];
  }
  return best;
}

export const didYouMean = (known: string | undefined): string => (known ? ` Did you mean “${known}”?` : '');

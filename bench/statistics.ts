export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** By nearest rank, so it is always a value that was measured. */
export const quantile = (values: readonly number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(share * values.length) - 1)] ?? Number.NaN;

export const median = (values: readonly number[]): number => quantile(values, 0.5);

export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

/** One after the other, so that they don't compete for the cores. */
export async function repeated<Result>(times: number, once: (index: number) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  while (results.length < times) results.push(await once(results.length));
  return results;
}

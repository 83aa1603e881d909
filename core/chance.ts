/** The probability that log-odds stand for. */
export const chance = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

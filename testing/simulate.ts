import { play } from '../server/simulate/play.ts';
import type { UserReport } from '../server/simulate/report.ts';
import { parseScenario, readScenario } from '../server/simulate/scenario.ts';

/** By the label of each `report` step, then by user. */
export type Reports = Record<string, Record<string, UserReport>>;

/**
 * Plays a scenario, given as an object or as the path of a file, through the real server. `plugIns` are installed
 * first. Any fault of theirs fails it, with their own error.
 */
export async function simulate(
  scenario: object | string,
  { plugIns = [] }: { plugIns?: string[] } = {},
): Promise<Reports> {
  const parsed = typeof scenario === 'string' ? await readScenario(scenario) : parseScenario(scenario);
  const reports: Reports = {};
  for await (const { report, users } of play(parsed, plugIns)) reports[report] = users;
  return reports;
}

import { messageOf } from '../../core/errors.ts';
import { reportOn, type UserReport } from './report.ts';
import type { Scenario } from './scenario.ts';
import { Simulation } from './simulation.ts';

export interface Report {
  report: string;
  users: Record<string, UserReport>;
}

/** Plays the steps in order, and gives a report wherever one is asked for. */
export async function* play(scenario: Scenario, plugIns: string[] = []): AsyncGenerator<Report> {
  const simulation = await Simulation.open(scenario, {}, plugIns);
  try {
    for (const [index, step] of scenario.steps.entries()) {
      try {
        await step.play(simulation);
        await simulation.settle();
      } catch (error) {
        throw new Error(`step ${index + 1}: ${messageOf(error)}`, { cause: error });
      }
      if (step.report !== undefined) yield { report: step.report, users: await reportOn(simulation) };
    }
  } finally {
    await simulation.close();
  }
}

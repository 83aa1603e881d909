import type { Outcome, Specialist, SpecialistContext, Trigger } from './specialist.ts';
import type { Contents, Task } from './task.ts';
import { instantOf, inZone, type Zone } from './time/local-time.ts';

// What runs beside a specialist's own code: in the server for a built-in one, and in a plug-in's process for the rest.

type Code = Omit<Specialist, 'name'>;

/** Either the outcome, or the fields of the contents that the specialist cannot use. */
export type TurnResult = { outcome: Outcome } | { unusable: string[] };

export interface Occasion {
  weeks: number;
  zone: Zone;
}

const contentsOf = ({ upgrades = [], contents }: Code, task: Task): ReturnType<Code['contents']['safeParse']> =>
  contents.safeParse(upgrades.slice(task.contentsVersion).reduce((older, upgrade) => upgrade(older), task.contents));

export async function runTurn(
  specialist: Code,
  task: Task,
  trigger: Trigger,
  context: SpecialistContext,
): Promise<TurnResult> {
  const parsed = contentsOf(specialist, task);
  if (!parsed.success) return { unusable: parsed.error.issues.map(({ path }) => path.join('.')) };
  const outcome = await specialist.run({ ...task, contents: parsed.data }, trigger, context);
  return { outcome: { ...outcome, contents: outcome.contents ?? parsed.data } };
}

export const shiftTo =
  ({ weeks, zone }: Occasion) =>
  (instant: string): string =>
    instantOf(inZone(instant, zone).add({ weeks }));

/** The contents for doing a finished task again, in the specialist's newest version. */
export function runReplay(specialist: Code, task: Task, occasion: Occasion): Contents {
  const parsed = contentsOf(specialist, task);
  return (parsed.success && specialist.replay?.(parsed.data, shiftTo(occasion))) || {};
}

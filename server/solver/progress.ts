import pLimit from 'p-limit';
import type { Solution, SolverProgress, Timetable } from '../../core/ports/solver.ts';
import type { Space } from '../space.ts';
import type { Slot } from '../store/memory.ts';

/** How far the solver has got. It is stored, since another process may be the one that is asked. */
export const SOLVING: Slot<SolverProgress | null> = { key: 'solver.progress', initial: null };

export function solveWithProgress({ radar, userId }: Space, timetable: Timetable): Promise<Solution> {
  const inTurn = pLimit(1);
  const note = (progress: SolverProgress | null): Promise<void> =>
    inTurn(() => radar.store.write(userId, ({ memory }) => memory.set(SOLVING, progress))).catch(() => {});
  return radar.solver(timetable, { onProgress: note }).finally(() => note(null));
}

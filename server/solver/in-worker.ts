import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import {
  SOLVER_LIMITS,
  type Solution,
  type Solver,
  type SolverProgress,
  type Timetable,
} from '../../core/ports/solver.ts';
import { checkSize } from './choices.ts';

export type Job = { timetable: Timetable; seconds: number };
export type Word = { progress: SolverProgress } | { solution: Solution };

/** HiGHS looks at the clock only between its steps. A worker that is this late is stopped. */
const OVERTIME_SECONDS = 60;

const inTurn = pLimit(2);

/** Solves on a thread of its own, so that the server goes on answering. The thread and its memory go when it is done. */
export const solveInWorker: Solver = async (timetable, { seconds = SOLVER_LIMITS.seconds, onProgress } = {}) => {
  checkSize(timetable);
  return inTurn(() => {
    const workerData: Job = { timetable, seconds };
    const worker = new Worker(new URL('./worker.js', import.meta.url), { workerData });
    const overtime = setTimeout(() => worker.terminate(), (seconds + OVERTIME_SECONDS) * 1000);
    return new Promise<Solution>((resolve, reject) => {
      worker.on('message', (word: Word) => ('solution' in word ? resolve(word.solution) : onProgress?.(word.progress)));
      worker.on('error', reject);
      worker.on('exit', () => reject(new Error('The solver was stopped before it had a plan.')));
    }).finally(() => {
      clearTimeout(overtime);
      return worker.terminate();
    });
  });
};

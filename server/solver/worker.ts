import { parentPort, workerData } from 'node:worker_threads';
import type { Job, Word } from './in-worker.ts';
import { solveHere } from './solve.ts';

const { timetable, seconds }: Job = workerData;
const say = (word: Word): void => parentPort?.postMessage(word);

say({ solution: await solveHere(timetable, { seconds, onProgress: (progress) => say({ progress }) }) });

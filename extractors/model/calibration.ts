import { z } from 'zod';
import { readWeights } from './weights.ts';

const Calibration = z.object({ slope: z.number().positive(), intercept: z.number() });
let fitted: z.infer<typeof Calibration> | undefined;

/** From the model's chance that a sentence asks for something to the chance that the task is real (Platt scaling). */
export function calibrate(chance: number): number {
  fitted ??= Calibration.parse(JSON.parse(readWeights('calibration.json').toString()));
  const bounded = Math.min(Math.max(chance, 0), 1);
  return 1 / (1 + Math.exp(-fitted.intercept) * ((1 - bounded) / bounded) ** fitted.slope);
}

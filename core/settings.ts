import { z } from 'zod';
import { autonomySchema, DEFAULT_AUTONOMY } from './autonomy.ts';

const probability = z.number().min(0).max(1);
const threshold = z.union([probability, z.literal('always')]);
export type Threshold = z.infer<typeof threshold>;

/** Each user's own settings. An unknown key is an error, so that a misspelt one is never silently ignored. */
export const settingsSchema = z.strictObject({
  /** Below this confidence a task waits for the user. */
  threshold: threshold.default(0.9),
  /** Below this no task is made. */
  floor: probability.default(0.5),
  /** The same two, for one task type. */
  byType: z
    .record(z.string(), z.strictObject({ threshold: threshold.optional(), floor: probability.optional() }))
    .default({}),
  /** What Radar may do in the user's name: never, after asking, or by itself. */
  autonomy: autonomySchema(DEFAULT_AUTONOMY),
  /** Whether the user's answers adjust later confidences. */
  learning: z.boolean().default(true),
});
export type Settings = z.infer<typeof settingsSchema>;

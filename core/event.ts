import { z } from 'zod';
import { instantSchema } from './time/instant.ts';

/** What lay behind an event, as it stood when the decision was made. */
export const causeSchema = z.object({
  /** The number of the event that led to this one. */
  event: z.int().optional(),
  /** Radar's id of the message that led to it. */
  message: z.string().optional(),
  /** `read` is the extractors' own confidence, before anything learned. */
  score: z
    .object({
      confidence: z.number(),
      threshold: z.union([z.number(), z.literal('always')]),
      floor: z.number().optional(),
      read: z.number().optional(),
    })
    .optional(),
  /** The setting or policy that decided it, by name. */
  setting: z.string().optional(),
});
export type Cause = z.infer<typeof causeSchema>;

/** An entry in a user's log. It holds ids, states and numbers, and never text from mail. */
export const eventSchema = z.object({
  /** Counts from 1 for each user, without gaps. */
  number: z.int(),
  at: instantSchema,
  /** Such as `task.created`. */
  type: z.string(),
  /** `user`, `radar`, or a specialist's name. */
  actor: z.string(),
  /** The goal that it serves. */
  taskId: z.string().nullable(),
  cause: causeSchema,
  details: z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null(), z.array(z.string())])),
});
export type LogEvent = z.infer<typeof eventSchema>;

import { z } from 'zod';
import { rowChangeSchema, rowSchema } from '../../core/register.ts';

export const recordUpdateSchema = z.looseObject({
  /** What the user has said is meant, in answer to questions. */
  chosen: z.object({ register: z.string(), row: rowSchema, column: z.string() }).partial().default({}),
  /** The rows that the open question offers, in its order. */
  offered: z.array(rowSchema).optional(),
  /** The best that Radar has made of the mail, which the form starts from. */
  draft: z.object({ register: z.string(), change: rowChangeSchema.optional() }).optional(),
  /** The draft is with the gate. */
  proposed: z.boolean().optional(),
  /** Radar saw by itself that the mail concerns a register, so nobody has confirmed the task. */
  spotted: z.boolean().optional(),
});
export type RecordUpdate = z.infer<typeof recordUpdateSchema>;

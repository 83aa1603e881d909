import { z } from 'zod';
import { instantSchema } from './time/instant.ts';

export const choiceSchema = z.object({ id: z.string(), label: z.string() });
export type Choice = z.infer<typeof choiceSchema>;

/** Any question can be refused with this, whatever its choices. */
export const REFUSE = 'no';

export const questionSchema = z.object({
  id: z.string(),
  kind: z.enum(['confirm-task', 'approve-action', 'choose', 'fix-contents']),
  taskId: z.string().nullable(),
  text: z.string(),
  /** The first is never destructive. */
  choices: z.array(choiceSchema),
  askedAt: instantSchema,
  /** For `approve-action`: the plan that it asks leave for. */
  planId: z.string().optional(),
});
export type Question = z.infer<typeof questionSchema>;

/** Something told to the user that needs no answer. */
export const noticeSchema = z.object({
  id: z.string(),
  at: instantSchema,
  taskId: z.string().nullable(),
  text: z.string(),
  seen: z.boolean(),
  /** It does not wait for a good moment. */
  urgent: z.boolean().optional(),
});
export type Notice = z.infer<typeof noticeSchema>;

import { z } from 'zod';
import { instantSchema } from './time/instant.ts';

export const AUDIT_KINDS = ['policy', 'access', 'action', 'account', 'plug-in'] as const;

/** An entry in the organisation's audit log. Like an event, it never holds text from mail or from a task. */
export const auditEntrySchema = z.object({
  at: instantSchema,
  kind: z.enum(AUDIT_KINDS),
  /** Such as `applied`, `read` or `send`. */
  what: z.string(),
  /** A user's id, `radar`, or words for an admin who is no user. */
  actor: z.string(),
  /** The id of the user whom it concerns. */
  subject: z.string().nullable(),
  details: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
});
export type AuditEntry = z.infer<typeof auditEntrySchema>;

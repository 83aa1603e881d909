import { z } from 'zod';
import { AUDIT_KINDS, auditEntrySchema } from '../audit.ts';
import { policySchema } from '../policy.ts';
import { instantSchema } from '../time/instant.ts';
import type { RouteTable } from './route.ts';

// Every route under `/admin` is for admins alone, and its handler is given no user's space.

const effect = z.object({
  /** A line for each key that differs from the policy in force. */
  changes: z.array(z.string()),
  /** What that would mean for the users and their queued work, in words. */
  effects: z.array(z.string()),
  /** What is allowed, but may be a slip. */
  warnings: z.array(z.string()),
});
export type PolicyEffect = z.infer<typeof effect>;

const policyState = z.object({
  version: z.int(),
  policy: policySchema,
  yaml: z.string(),
  /** Newest first. */
  versions: z.array(
    z.object({
      version: z.int(),
      at: instantSchema,
      by: z.string(),
      changes: z.array(z.string()),
      policy: policySchema,
    }),
  ),
  specialists: z.array(z.object({ name: z.string(), title: z.string() })),
});
export type PolicyState = z.infer<typeof policyState>;

/** How Radar's machinery stands for one user. It says nothing of their work, by which staff could be ranked. */
const userHealth = z.object({
  id: z.string(),
  email: z.string(),
  name: z.string().optional(),
  state: z.enum(['served', 'failing', 'left-out', 'disabled', 'disabled-in-directory']),
  problem: z.string().nullable(),
  lastReadAt: instantSchema.nullable(),
  queued: z.int(),
  retrying: z.int(),
  /** What Radar could not do, for each job that it has given up on. */
  stuck: z.array(z.string()),
  hold: z.object({ reason: z.string(), since: instantSchema }).nullable(),
});
export type UserHealth = z.infer<typeof userHealth>;

const health = z.object({
  paused: z.boolean(),
  /** Such as a secret that is about to expire. */
  alerts: z.array(z.string()),
  totals: z.object({ messages: z.int(), notAnalysed: z.int(), openTasks: z.int(), waitingActions: z.int() }),
  users: z.array(userHealth),
});
export type ServerHealth = z.infer<typeof health>;

const receipt = z.object({
  id: z.string(),
  email: z.string(),
  at: instantSchema,
  /** Rows by table, and files. */
  deleted: z.record(z.string(), z.int()),
  remains: z.array(z.string()),
});
export type Receipt = z.infer<typeof receipt>;

const auditQuery = z.object({
  kind: z.enum(AUDIT_KINDS).optional(),
  /** The address or id of the user whom the entries concern. */
  user: z.string().max(320).optional(),
  since: instantSchema.optional(),
  until: instantSchema.optional(),
});
export type AuditQuery = z.infer<typeof auditQuery>;

const done = z.object({});

export const adminRoutes = {
  'GET /admin/me': { summary: 'Whether the caller is an admin: anyone else is refused', reply: done },
  'GET /admin/health': { summary: 'Sync state, queues and failures for each user, and totals for all', reply: health },
  'GET /admin/policy': { summary: 'The policy in force, and its earlier versions', reply: policyState },
  'POST /admin/policy/preview': {
    summary: 'What a policy would change, without applying it',
    body: z.strictObject({ policy: policySchema }),
    reply: effect,
  },
  'PUT /admin/policy': {
    summary: 'Apply a policy, unless the version that it is based on has been replaced',
    body: z.strictObject({ policy: policySchema, basedOn: z.int() }),
    reply: z.object({ version: z.int() }),
  },
  'PUT /admin/pause': {
    summary: 'Pause or resume all outward action',
    body: z.strictObject({ paused: z.boolean() }),
    reply: z.object({ version: z.int() }),
  },
  'GET /admin/audit': {
    summary: 'The audit log, newest first, with users by their addresses',
    query: auditQuery.extend({
      offset: z.coerce.number<number>().int().min(0).max(1e9).default(0),
      limit: z.coerce.number<number>().int().min(1).max(1000).default(100),
    }),
    reply: z.object({ entries: z.array(auditEntrySchema) }),
  },
  'GET /admin/audit/export': {
    summary: 'The audit log as the text of a CSV or JSON file',
    query: auditQuery.extend({ format: z.enum(['csv', 'json']).default('csv') }),
    reply: z.object({ text: z.string() }),
  },
  'PUT /admin/users/:id/disabled': {
    summary: 'Stop or resume all work for a user',
    body: z.strictObject({ disabled: z.boolean() }),
    reply: done,
  },
  'PUT /admin/users/:id/hold': {
    summary: 'Place a legal hold on a user, or with null lift it',
    body: z.strictObject({ reason: z.string().trim().min(1).max(200).nullable() }),
    reply: done,
  },
  'POST /admin/users/:id/erase': {
    summary: 'Erase all that is held about a user, whose address must be given too',
    body: z.strictObject({ email: z.string().trim().toLowerCase() }),
    reply: receipt,
  },
} as const satisfies RouteTable;

import { z } from 'zod';
import { grantSchema, rightSchema } from '../access.ts';
import { userPolicySchema } from '../policy.ts';
import { instantSchema } from '../time/instant.ts';
import type { RouteTable } from './route.ts';

const someone = z.object({ email: z.string(), name: z.string().optional(), may: z.array(rightSchema) });

const access = z.object({
  grants: z.array(grantSchema),
  /** Whom the grants come to today, beyond what every colleague may do. */
  holders: z.array(someone),
  /** The groups that the user has made, which a grant can name. */
  groups: z.array(z.string()),
  /** The latest uses of the grants, and refusals. */
  uses: z.array(z.object({ at: instantSchema, by: z.string(), right: rightSchema, allowed: z.boolean() })),
});
export type Access = z.infer<typeof access>;

const sharer = someone.extend({ id: z.string() });
export type Sharer = z.infer<typeof sharer>;

const sharedTask = z.object({
  id: z.string(),
  version: z.int(),
  title: z.string(),
  due: instantSchema.nullable(),
  unconfirmed: z.boolean(),
});
export type SharedTask = z.infer<typeof sharedTask>;

export const accessRoutes = {
  'GET /policy': { summary: "The organisation's policy as it binds the user", reply: userPolicySchema },
  'GET /access': { summary: 'What the user lets others do, and who has done so', reply: access },
  'PUT /access': {
    summary: "Replace the user's access policy",
    body: z.strictObject({ grants: z.array(grantSchema).max(100) }),
    reply: access,
  },
  'GET /export': {
    summary: 'Everything that Radar holds about the user, by table',
    reply: z.record(z.string(), z.array(z.unknown())),
  },
  'GET /shared': { summary: 'Colleagues who let the user see tasks', reply: z.object({ people: z.array(sharer) }) },
  'GET /shared/:id/tasks': {
    summary: "The titles of a colleague's open tasks, as far as they allow",
    reply: z.object({ tasks: z.array(sharedTask) }),
  },
  'POST /shared/:id/confirm': {
    summary: "As a colleague's delegate, confirm or dismiss a task that waits for them",
    body: z.strictObject({ taskId: z.string().max(100), version: z.int(), keep: z.boolean() }),
    reply: z.object({}),
  },
} as const satisfies RouteTable;

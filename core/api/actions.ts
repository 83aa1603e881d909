import { z } from 'zod';
import { actionSchema, planSchema, planStepSchema } from '../action.ts';
import type { RouteTable } from './route.ts';

const planView = planSchema.extend({
  /** `preview` says in words what the step will do. */
  steps: z.array(planStepSchema.extend({ preview: z.string() })),
});
export type PlanView = z.infer<typeof planView>;

export const actionRoutes = {
  'GET /plans': {
    summary: 'What Radar is about to do or asks leave for; with a task, all that it did or tried for that task',
    query: z.object({ taskId: z.string().optional() }),
    reply: z.object({ plans: z.array(planView) }),
  },
  'GET /plans/:id': { summary: 'One plan of actions', reply: planView },
  'POST /plans/:id/approve': {
    summary: "Approve a plan as it stands, or with its steps' actions edited. For a by-hand plan: say that it was done",
    body: z.strictObject({ actions: z.array(actionSchema).optional() }),
    reply: planView,
  },
  'POST /plans/:id/refuse': {
    summary: 'Refuse a plan, or call off an automatic one before it starts',
    reply: planView,
  },
} as const satisfies RouteTable;

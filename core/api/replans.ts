import { z } from 'zod';
import { replanRequestSchema } from '../replan.ts';
import { taskSchema } from '../task.ts';
import type { RouteTable } from './route.ts';

/** A replanning is a task of type `plan`, so `POST /tasks` starts one, and `:id` is the task's. */
export const replanRoutes = {
  'GET /replans/rooms': {
    summary: 'The rooms that can be closed',
    reply: z.object({
      rooms: z.array(z.object({ email: z.string(), name: z.string(), building: z.string().optional() })),
    }),
  },
  'POST /replans/:id': {
    summary: 'Close rooms, pin a session, or state or set aside a constraint, and solve again',
    body: z.object({ request: replanRequestSchema }),
    reply: taskSchema,
  },
  'GET /solver': {
    summary: "The solver's best plan so far, or null when it is not at work for you",
    reply: z.object({
      progress: z.object({ unplaced: z.int(), retimed: z.int(), changed: z.int() }).nullable(),
    }),
  },
} as const satisfies RouteTable;

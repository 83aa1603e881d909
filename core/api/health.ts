import { z } from 'zod';
import { instantSchema } from '../time/instant.ts';
import type { RouteTable } from './route.ts';

const about = { taskId: z.string().nullable(), task: z.string().nullable() };

const watched = z.object({
  ...about,
  id: z.string(),
  /** Completes "Radar expects …". */
  what: z.string(),
  /** Once it has failed: the likeliest cause, and what has been tried, the latest last. */
  cause: z.string().nullable(),
  tried: z.array(z.object({ at: instantSchema, text: z.string() })),
  /** When Radar will look again. Null while the next move is somebody else's. */
  nextAt: instantSchema.nullable(),
});
export type WatchedView = z.infer<typeof watched>;

const health = z.object({
  overdue: z.array(watched),
  awaited: z.array(watched),
  /** What failed in the last two weeks, newest first. */
  noticed: z.array(z.object({ ...about, event: z.int(), at: instantSchema, text: z.string() })),
  remedies: z.array(z.object({ id: z.string(), about: z.string(), tried: z.int(), worked: z.int() })),
});
export type Health = z.infer<typeof health>;

export const healthRoutes = {
  'GET /health': { summary: 'What is overdue, what Radar is trying, and what has worked', reply: health },
  'DELETE /health/remedies/:id': { summary: 'Forget how well a remedy has worked', reply: z.object({}) },
  'GET /tasks/:id/readings': {
    summary: 'What Radar took a name or a room in this task to mean',
    reply: z.object({ readings: z.array(z.object({ id: z.string(), what: z.string(), objection: z.string() })) }),
  },
  'POST /readings/:id/reject': { summary: 'Say that a reading is wrong', reply: z.object({}) },
} as const satisfies RouteTable;

import { z } from 'zod';
import { briefingSchema, editSchema, keptWishSchema, recipientsSchema } from '../briefing.ts';
import type { RouteTable } from './route.ts';

const briefingView = briefingSchema.extend({
  /** The plan that is to mail it, until that has ended. */
  planId: z.string().optional(),
});
export type BriefingView = z.infer<typeof briefingView>;

export const briefingRoutes = {
  'GET /current-briefing': {
    summary: 'The daily briefing as of now, or that for a meeting (without `entryId`, the next). It is not stored',
    query: z.object({ kind: z.enum(['daily', 'meeting']).default('daily'), entryId: z.string().max(2000).optional() }),
    reply: briefingSchema,
  },
  'GET /messages/:id/catch-up': {
    summary: "The key sentences, decisions and open asks of a message's thread",
    reply: briefingSchema,
  },
  'GET /briefings': {
    summary: "The last 30 days' briefings, newest first",
    reply: z.object({
      briefings: z.array(
        briefingSchema.pick({ id: true, kind: true, at: true, title: true, about: true, scheduled: true }),
      ),
    }),
  },
  'POST /briefings': { summary: 'Make a daily, meeting or status briefing', body: keptWishSchema, reply: briefingView },
  'GET /briefings/:id': { summary: 'One briefing', reply: briefingView },
  'PATCH /briefings/:id': {
    summary: 'Keep, cut, reword or move one line. Radar learns from it',
    body: editSchema,
    reply: briefingView,
  },
  'POST /briefings/:id/send': {
    summary: 'Mail a briefing, as the autonomy of "send" allows',
    body: z.strictObject({ to: recipientsSchema }),
    reply: briefingView,
  },
} as const satisfies RouteTable;

import { z } from 'zod';
import { personSchema } from '../person.ts';
import { spanSchema } from '../time/spans.ts';
import type { RouteTable } from './route.ts';

const calendarRow = spanSchema.extend({
  id: z.string(),
  subject: z.string(),
  /** Everyone but the user, and the room, by name where Radar knows one. */
  people: z.array(z.string()),
  room: z.string().nullable(),
  showAs: z.enum(['free', 'tentative', 'busy', 'away']),
  status: z.enum(['confirmed', 'hold', 'cancelled']),
  allDay: z.boolean(),
});
export type CalendarRow = z.infer<typeof calendarRow>;

const awaitedReply = z.object({
  /** The mail that the user sent, and who got it. */
  id: z.string(),
  people: z.array(personSchema),
  suggestions: z.array(z.string()),
});
export type AwaitedReply = z.infer<typeof awaitedReply>;

/** For the mailboxes that have no Outlook behind them: the sample, and imported files. */
export const localRoutes = {
  'GET /calendar': {
    summary: "The next three weeks of the user's calendar, or null when Radar cannot see it",
    reply: z.object({ entries: z.array(calendarRow).nullable() }),
  },
  'GET /outbox': {
    summary: 'The folder where mail and invitations are saved in place of being sent, if they are',
    reply: z.object({ folder: z.string().nullable() }),
  },
  'GET /sample/replies/:id': {
    summary: "In the sample: the user's mail that can be answered, which is this one or the last of its thread",
    reply: z.object({ awaited: awaitedReply.nullable() }),
  },
  'POST /sample/replies/:id': {
    summary: "In the sample: answer the user's mail as one of the people who got it",
    body: z.strictObject({ from: z.string().toLowerCase().max(320), text: z.string().trim().min(1).max(10_000) }),
    reply: z.object({}),
  },
} as const satisfies RouteTable;

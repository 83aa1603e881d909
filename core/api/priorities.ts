import { z } from 'zod';
import type { RouteTable } from './route.ts';

const habit = z.object({
  id: z.string(),
  /** The kind of mail, such as "mail from your team". */
  about: z.string(),
  /** Above 0, its tasks rank higher. */
  weight: z.number(),
  seen: z.int(),
  /** Of those seen: how many the user answered, passed on or finished within a week. */
  dealtWith: z.int(),
  usualMinutes: z.int().nullable(),
});
export type HabitView = z.infer<typeof habit>;

export const priorityRoutes = {
  'GET /priorities/habits': {
    summary: 'What Radar has learned of which mail the user deals with first, the strongest first',
    reply: z.object({ habits: z.array(habit) }),
  },
  'DELETE /priorities/habits/:id': {
    summary: 'Forget a habit, so that only new mail can teach it again',
    reply: z.object({}),
  },
} as const satisfies RouteTable;

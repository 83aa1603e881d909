import { z } from 'zod';
import { filledInSchema } from '../interactive-letter.ts';
import { taskSchema } from '../task.ts';
import type { RouteTable } from './route.ts';

/** A letter is a task, so `POST /tasks` starts one, and `:id` is the task's. */
export const letterRoutes = {
  'GET /letters/:id/csv': { summary: "A letter's answers as CSV", reply: z.object({ csv: z.string() }) },
  'POST /letters/:id/answers': {
    summary: "Fill in a colleague's form or, with `email`, one person's row of your own letter",
    body: filledInSchema,
    reply: taskSchema,
  },
} as const satisfies RouteTable;

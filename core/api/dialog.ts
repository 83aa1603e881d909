import { z } from 'zod';
import { noticeSchema, questionSchema } from '../dialog.ts';
import { taskSchema } from '../task.ts';
import { instantSchema } from '../time/instant.ts';
import type { RouteTable } from './route.ts';

const questions = z.array(questionSchema.extend({ task: taskSchema.nullable() }));

const prompt = z.object({
  id: z.string(),
  /** The first few, the most worthwhile first, and how many there are. */
  questions,
  questionCount: z.int(),
  /** The first few, urgent ones first, and how many there are. */
  notices: z.array(noticeSchema),
  noticeCount: z.int(),
  /** The nearest time by which one of the questions needs its answer. */
  deadline: instantSchema.nullable(),
});
export type Prompt = z.infer<typeof prompt>;

export const dialogRoutes = {
  'GET /review': {
    summary: 'The questions put forward today, or with show=all every open one, the most worthwhile first',
    query: z.object({
      show: z.enum(['forward', 'all']).default('forward'),
      limit: z.coerce.number<number>().int().min(1).max(500).default(100),
    }),
    reply: z.object({ questions, total: z.int(), heldBack: z.int() }),
  },
  'GET /prompt': {
    summary: 'The prompt that is up, and whether a page should raise one',
    reply: z.object({ prompt: prompt.nullable(), due: z.enum(['urgent', 'deadline', 'good-moment']).nullable() }),
  },
  'POST /prompt': { summary: 'Raise the prompt that is due, as the user can see it now', reply: z.object({}) },
  'POST /prompt/:id/reply': {
    summary: 'Take a prompt up, or put it off. Radar learns from both',
    body: z.strictObject({ reply: z.enum(['answered', 'put-off']) }),
    reply: z.object({}),
  },
} as const satisfies RouteTable;
export type PromptState = z.infer<(typeof dialogRoutes)['GET /prompt']['reply']>;

import { z } from 'zod';
import { taskSchema } from '../task.ts';
import { instantSchema } from '../time/instant.ts';
import type { RouteTable } from './route.ts';
import { correctionSchema } from './tasks.ts';

const act = z.object({
  /** For `GET /why/:id`. */
  id: z.string(),
  at: instantSchema,
  by: z.enum(['user', 'radar', 'other']),
  text: z.string(),
  /** How it bears on its segment's goal. */
  bearing: z.enum(['achieves', 'step', 'recipe', 'who', 'parameter', 'interruption']),
  /** How many options it left, where that changed. */
  options: z.int().optional(),
  mailId: z.string().optional(),
});
export type Act = z.infer<typeof act>;

export const TRANSFORMATIONS = ['stop', 'undo', 'retry', 'revisit', 'replay'] as const;
export type Transformation = (typeof TRANSFORMATIONS)[number];

const segment = z.object({
  id: z.string(),
  taskId: z.string(),
  purpose: z.string(),
  standing: z.enum(['open', 'done', 'stopped', 'undone']),
  /** Present when it is a return to earlier work. */
  begunAs: z.enum(['retry', 'revisit', 'replay', 'reopen']).optional(),
  at: instantSchema,
  /** The transformations that apply to it. */
  can: z.array(z.enum(TRANSFORMATIONS)),
  /** In order. A segment has `purpose`, and an act has `text`. */
  get items() {
    return z.array(z.union([act, segment]));
  },
});
export type Segment = z.infer<typeof segment>;

const cost = z.object({
  /** What it will do, and what it cannot take back. */
  lines: z.array(z.string()),
  /** Send it back to accept this very cost. If the cost has changed since, the reply is 409. */
  seal: z.string(),
});
export type Cost = z.infer<typeof cost>;

const transformation = z.enum(TRANSFORMATIONS);

const transforming = z.strictObject({
  how: transformation,
  seal: z.string(),
  /** For a retry or a replay: what is to be different this time. */
  changes: correctionSchema.optional(),
  /** For a replay: how many weeks later. */
  weeks: z.int().min(1).max(104).default(4),
});
export type Transforming = z.infer<typeof transforming>;

const reason = z.object({
  text: z.string(),
  /** Present when this can be asked "why?" in turn. */
  id: z.string().optional(),
  mailId: z.string().optional(),
});
export type Reason = z.infer<typeof reason>;

const explanation = z.object({
  text: z.string(),
  because: z.array(reason),
  /** For a task: the other questions that can be asked about it. */
  also: z.array(reason).optional(),
});
export type Explanation = z.infer<typeof explanation>;

const suggestion = z.object({
  text: z.string(),
  reason: z.string(),
  task: taskSchema,
});
export type Suggestion = z.infer<typeof suggestion>;

const versioned = z.strictObject({ version: z.int() });

export const historyRoutes = {
  'GET /history': {
    summary: 'What have we been doing? Goals with their steps and acts, the most recently touched first',
    query: z.object({
      taskId: z.string().optional(),
      offset: z.coerce.number<number>().int().min(0).default(0),
      limit: z.coerce.number<number>().int().min(1).max(100).default(20),
    }),
    reply: z.object({
      segments: z.array(segment),
      more: z.boolean(),
      /** The open goals that the user has been working on, the present one last. */
      focus: z.array(z.object({ taskId: z.string(), purpose: z.string(), interruption: z.boolean() })),
    }),
  },
  'GET /history/:id/cost': {
    summary: 'What a transformation of this segment would do, with no effect',
    query: z.object({ how: transformation }),
    reply: cost,
  },
  'POST /history/:id/transform': {
    summary: 'Stop, undo, retry, revisit or replay a segment',
    body: transforming,
    reply: taskSchema,
  },
  'GET /next': {
    summary: 'What next? Up to three things that the user can do now',
    /** The ids of the tasks that are on show, with commas. Those that can still be done keep their order, and come first. */
    query: z.object({ shown: z.string().max(200).default('') }),
    reply: z.object({ suggestions: z.array(suggestion) }),
  },
  'GET /why/:id': {
    summary:
      'Why? The id is task:ID, field:ID:NAME, rank:ID, question:ID, plan:ID or event:NUMBER; for "why not?" mail:ID or standing:ID; or the id of a reason',
    reply: explanation,
  },
  'POST /tasks/:id/take-over': {
    summary: 'Do the rest yourself. Radar only watches',
    body: versioned,
    reply: taskSchema,
  },
  'POST /tasks/:id/hand-back': { summary: 'Let Radar carry on', body: versioned, reply: taskSchema },
} as const satisfies RouteTable;

import { z } from 'zod';
import { noticeSchema, questionSchema } from '../dialog.ts';
import { contentsSchema, taskSchema } from '../task.ts';
import { instantSchema } from '../time/instant.ts';
import type { RouteTable } from './route.ts';

const editable = z.strictObject({
  type: z.string().min(1).max(60),
  description: z.string().trim().min(1).max(500),
  due: instantSchema.nullable(),
  contents: contentsSchema,
});
export const correctionSchema = editable.partial();
export type Correction = z.infer<typeof correctionSchema>;

const newTask = editable.partial({ due: true, contents: true }).extend({
  sourceId: z.string().optional(),
  /** The sentence that the user selected. */
  evidence: z.array(z.string().max(2000)).max(10).optional(),
});
export type NewTask = z.infer<typeof newTask>;

/** A write on a version that is no longer the newest is refused with 409. */
const versioned = z.strictObject({ version: z.int() });

const limit = z.coerce.number<number>().int().min(1).max(500).default(100);

const taskQuery = z.object({
  /** `active` is open and not snoozed. */
  show: z.enum(['active', 'open', 'unconfirmed', 'snoozed', 'closed', 'retired', 'all']).default('active'),
  type: z.string().optional(),
  originator: z.string().optional(),
  search: z.string().max(200).optional(),
  offset: z.coerce.number<number>().int().min(0).default(0),
  limit,
});
export type TaskQuery = z.infer<typeof taskQuery>;

export const taskRoutes = {
  'GET /tasks': {
    summary: 'List tasks in priority order, closed ones last',
    query: taskQuery,
    reply: z.object({ tasks: z.array(taskSchema), total: z.int() }),
  },
  'POST /tasks': { summary: 'Add a task that Radar missed', body: newTask, reply: taskSchema },
  'GET /tasks/:id': { summary: 'One task', reply: taskSchema },
  'PATCH /tasks/:id': {
    summary: 'Correct a task without confirming it',
    body: versioned.extend({ changes: correctionSchema }),
    reply: taskSchema,
  },
  'POST /tasks/:id/confirm': {
    summary: 'Confirm a task, with any corrections',
    body: versioned.extend({ changes: correctionSchema.optional() }),
    reply: taskSchema,
  },
  'POST /tasks/:id/dismiss': { summary: 'Say that this is no task', body: versioned, reply: taskSchema },
  'POST /tasks/:id/done': { summary: 'Mark a task done', body: versioned, reply: taskSchema },
  'POST /tasks/:id/reopen': { summary: 'Reopen a closed task', body: versioned, reply: taskSchema },
  'POST /tasks/:id/snooze': {
    summary: 'Hide a task until a time, or with null bring it back',
    body: versioned.extend({ until: instantSchema.nullable() }),
    reply: taskSchema,
  },
  'POST /tasks/:id/pin': {
    summary: 'Keep a task at the top of the list, or let it fall back',
    body: versioned.extend({ pinned: z.boolean() }),
    reply: taskSchema,
  },
  'GET /questions': {
    summary: 'The open questions, or those of one task, oldest first and each with its task',
    query: z.object({ taskId: z.string().optional(), limit }),
    reply: z.object({ questions: z.array(questionSchema.extend({ task: taskSchema.nullable() })), total: z.int() }),
  },
  'POST /questions/:id/answer': {
    summary: 'Answer with the id of a choice, or refuse with "no"',
    body: z.strictObject({ choice: z.string() }),
    reply: z.object({}),
  },
  'GET /notices': {
    summary: 'What Radar has told the user, newest first',
    reply: z.object({ notices: z.array(noticeSchema) }),
  },
  'POST /notices/:id/seen': { summary: 'Put a notice away', reply: z.object({}) },
} as const satisfies RouteTable;

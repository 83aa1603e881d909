import { z } from 'zod';
import { questionSchema } from '../dialog.ts';
import { personSchema } from '../person.ts';
import { PART_KINDS, READING_STATUSES } from '../reading.ts';
import { taskSchema } from '../task.ts';
import { instantSchema } from '../time/instant.ts';
import type { RouteTable } from './route.ts';

const folder = z.enum(['inbox', 'sent', 'filed']);

const messageHeading = z.object({
  id: z.string(),
  subject: z.string(),
  from: personSchema,
  to: z.array(personSchema),
  cc: z.array(personSchema),
  sentAt: instantSchema,
  folder,
  /** It has been deleted from the connected mailbox. */
  gone: z.boolean().optional(),
  status: z.enum(READING_STATUSES),
});

const messageRow = messageHeading.extend({
  preview: z.string(),
  /** The types of its open tasks. */
  taskTypes: z.array(z.string()),
  /** One of them waits to be confirmed. */
  needsReview: z.boolean(),
});
export type MessageRow = z.infer<typeof messageRow>;

const messageView = messageHeading.extend({
  /** The visible body as plain text. Null once it is no longer kept. */
  parts: z.array(z.object({ kind: z.enum(PART_KINDS), text: z.string() })).nullable(),
  attachments: z.array(z.string()),
  /** Its own tasks, closed ones too. */
  tasks: z.array(taskSchema),
  /** Open tasks from other mail in its thread. */
  threadTasks: z.array(taskSchema),
  /** Tasks that have since dealt with a meeting that its own tasks had settled. */
  laterTasks: z.array(taskSchema),
  /** How many messages its thread has. */
  threadLength: z.int(),
  /** The open questions about both. */
  questions: z.array(questionSchema),
  /** Why it has no task, or that only a part was read. */
  explanation: z.string().nullable(),
});
export type MessageView = z.infer<typeof messageView>;

export const mailRoutes = {
  'GET /messages': {
    summary: 'List mail, newest first',
    query: z.object({
      folder: folder.optional(),
      search: z.string().max(200).optional(),
      only: z.enum(['with-tasks', 'not-analysed']).optional(),
      offset: z.coerce.number<number>().int().min(0).default(0),
      limit: z.coerce.number<number>().int().min(1).max(500).default(50),
    }),
    reply: z.object({ messages: z.array(messageRow), total: z.int() }),
  },
  'GET /messages/:id': { summary: 'One message with its tasks, or why it has none', reply: messageView },
} as const satisfies RouteTable;

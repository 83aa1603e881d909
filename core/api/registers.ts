import { z } from 'zod';
import { registerSchema, rowChangeSchema } from '../register.ts';
import { taskSchema } from '../task.ts';
import type { RouteTable } from './route.ts';

/** The key under which the records specialist remembers which words mean which column. */
export const LESSONS = 'lessons';
const lessonSchema = z.object({ register: z.string(), words: z.string(), column: z.string() });
export const lessonsIn = (recalled: unknown): z.infer<typeof lessonSchema>[] =>
  z.array(lessonSchema).parse(recalled ?? []);

export const correctionSchema = z.strictObject({ register: z.string(), change: rowChangeSchema });

const nothing = z.object({});

export const registerRoutes = {
  'GET /registers': {
    summary: 'Your registers with their rows, the folders in which one may lie, and the words learned for their fields',
    reply: z.object({
      registers: z.array(registerSchema),
      folders: z.array(z.string()),
      lessons: z.array(lessonSchema),
    }),
  },
  'POST /registers': {
    summary: 'Have Radar keep a CSV, JSON or YAML file on the server up to date',
    body: z.strictObject({ name: z.string().trim().min(1).max(100), path: z.string().trim().min(1).max(1000) }),
    reply: registerSchema,
  },
  'DELETE /registers/:id': { summary: 'Stop keeping a register. Its file stays', reply: nothing },
  'POST /registers/:id/forget': {
    summary: 'Forget which field some words mean',
    body: z.strictObject({ words: z.string() }),
    reply: nothing,
  },
  'POST /tasks/:id/record': {
    summary: 'Say what a record-update task should change',
    body: correctionSchema,
    reply: taskSchema,
  },
} as const satisfies RouteTable;

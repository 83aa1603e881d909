import { z } from 'zod';
import { settingsSchema } from '../settings.ts';
import { instantSchema } from '../time/instant.ts';
import { zoneSchema } from '../time/local-time.ts';
import type { RouteTable } from './route.ts';

const profile = z.strictObject({
  name: z.string().max(200).optional(),
  aliases: z.array(z.string().toLowerCase().max(320)).max(50),
  timeZone: zoneSchema,
  /** Such as `en-GB`. It settles dates like 04/05. */
  locale: z.string().max(35).optional(),
});

const status = z.object({
  me: z.object({ ...profile.shape, email: z.string() }),
  /** This is the sample mailbox, not the user's own. */
  sample: z.boolean(),
  /** The mailbox is read by IMAP, and the calendar is Radar's own. */
  imap: z.boolean(),
  /** They may open the admin pages. */
  admin: z.boolean(),
  /** An admin has stopped all outward action. */
  paused: z.boolean(),
  now: instantSchema,
  lastReadAt: instantSchema.nullable(),
  /** Why the mailbox cannot be read just now, in words for the user. Radar keeps trying. */
  problem: z.object({ text: z.string(), signInNeeded: z.boolean() }).nullable(),
  /** Present while an import runs. */
  importing: z.object({ done: z.int(), total: z.int() }).nullable(),
  /** Of a connected mailbox: how far back Radar reads, and whether it has got through that mail. */
  firstRead: z.object({ from: instantSchema, done: z.boolean() }).nullable(),
  counts: z.object({
    activeTasks: z.int(),
    questions: z.int(),
    toReview: z.int(),
    notices: z.int(),
    notAnalysed: z.int(),
  }),
  /** Work that kept failing and now waits for the user. */
  parked: z.array(z.object({ id: z.string(), text: z.string() })),
});
export type Status = z.infer<typeof status>;

const lesson = z.object({
  id: z.string(),
  /** Such as "Mail from builds@corp.example". */
  about: z.string(),
  /** Below 0 it lowers confidence, above 0 it raises it. */
  weight: z.number(),
  kept: z.int(),
  dismissed: z.int(),
});
export type Lesson = z.infer<typeof lesson>;

const thresholdPreview = z.object({
  /** How many tasks of the last 30 days the figures rest on, and how many of them the user has judged. */
  tasks: z.int(),
  judged: z.int(),
  /** `mistakes` are tasks that would have gone ahead unasked and that the user dismissed. */
  values: z.array(z.object({ threshold: z.number(), questions: z.int(), mistakes: z.int() })),
});
export type ThresholdPreview = z.infer<typeof thresholdPreview>;

export const accountRoutes = {
  'GET /status': { summary: 'Who the user is and how things stand', reply: status },
  'PUT /profile': { summary: "Replace the user's name, aliases, zone and locale", body: profile, reply: profile },
  'GET /settings': { summary: "The user's settings", reply: settingsSchema },
  'PUT /settings': { summary: "Replace the user's settings", body: settingsSchema, reply: settingsSchema },
  'GET /settings/threshold-preview': {
    summary: "The questions and mistakes that each threshold would have meant, from the user's own history",
    reply: thresholdPreview,
  },
  'GET /lessons': {
    summary: "What Radar has learned from the user's answers",
    reply: z.object({ lessons: z.array(lesson) }),
  },
  'DELETE /lessons/:id': { summary: 'Forget one lesson', reply: z.object({}) },
  'POST /parked/:id/retry': { summary: 'Try parked work again', reply: z.object({}) },
} as const satisfies RouteTable;

import { z } from 'zod';
import { rowChangeSchema } from './register.ts';
import { instantSchema } from './time/instant.ts';
import { spanSchema } from './time/spans.ts';

const address = z
  .string()
  .toLowerCase()
  .regex(/^[^\s@<>,;]+@[^\s@<>,;]+$/, 'Not a mail address');
const line = z
  .string()
  .max(1000)
  .regex(/^[^\r\n]*$/, 'Must be one line');

export const outgoingMailSchema = z.object({
  to: z.array(address).min(1),
  cc: z.array(address).default([]),
  subject: line,
  text: z.string(),
  /** The same words as HTML. It is dropped when the user edits the text. */
  html: z.string().optional(),
  /** Radar's id of the mail that this answers. */
  inReplyTo: z.string().optional(),
  /** The times that the text proposes, in its order. */
  offered: z.array(spanSchema).optional(),
});
export type OutgoingMail = z.infer<typeof outgoingMailSchema>;

export const newEventSchema = spanSchema.extend({
  subject: line,
  /** The organiser's zone, which the invitation carries and a series repeats in. */
  zone: z.string(),
  /** Everyone but the user and the room. */
  attendees: z.array(address),
  room: address.optional(),
  location: line.optional(),
  online: z.boolean().optional(),
  /** Repeats each week, this many times in all. */
  weeks: z.int().min(2).optional(),
  note: z.string().optional(),
});
export type NewEvent = z.infer<typeof newEventSchema>;

/** A calendar entry as it was when the action was decided. If it has changed since, the other change wins. */
const seenEntry = spanSchema.extend({
  id: z.string(),
  subject: z.string(),
  organizer: z.string().optional(),
  attendees: z.array(z.string()),
  room: z.string().nullable(),
});

export const todoItemSchema = z.object({
  taskId: z.string(),
  title: z.string(),
  due: instantSchema.nullable(),
  /** The zone in which `due` is a day. */
  zone: z.string(),
  done: z.boolean(),
  /** The connector's id of the mail to link back to. */
  mailSource: z.string().optional(),
});
export type TodoItem = z.infer<typeof todoItemSchema>;

/** Everything that Radar can do outside itself. */
export const actionSchema = z.discriminatedUnion('do', [
  /** A `temporary` draft is discarded when its task closes. */
  z.object({ do: z.literal('draft'), mail: outgoingMailSchema, temporary: z.boolean().optional() }),
  z.object({ do: z.literal('discard'), draftId: z.string() }),
  /** Where Radar may not or cannot send, it leaves a draft instead. */
  z.object({ do: z.literal('send'), mail: outgoingMailSchema }),
  /** Keeps time in the user's own calendar, until it is released or its task closes. */
  z.object({ do: z.literal('hold'), event: newEventSchema }),
  z.object({ do: z.literal('release'), entryId: z.string() }),
  z.object({ do: z.literal('book'), event: newEventSchema }),
  z.object({
    do: z.literal('move'),
    entry: seenEntry,
    /** `attendees` is the whole new list, and absent when the people stay as they are. */
    to: spanSchema.extend({ room: address.nullable(), attendees: z.array(address).optional() }),
  }),
  z.object({ do: z.literal('cancel'), entry: seenEntry, note: z.string().optional() }),
  z.object({
    do: z.literal('respond'),
    entry: seenEntry,
    response: z.enum(['accepted', 'tentative', 'declined']),
    proposed: spanSchema.optional(),
  }),
  /** Changes any number of a register's rows in one write, all or none. */
  z.object({
    do: z.literal('update-record'),
    register: z.object({ id: z.string(), name: z.string() }),
    changes: z.array(rowChangeSchema).min(1),
  }),
  /** Sets Radar's own categories on a mail, which show its open tasks' types. */
  z.object({ do: z.literal('label'), mailSource: z.string(), subject: z.string(), types: z.array(z.string()) }),
  z.object({ do: z.literal('todo'), item: todoItemSchema }),
]);
export type Action = z.infer<typeof actionSchema>;
export type ActionOf<Verb extends Action['do']> = Extract<Action, { do: Verb }>;

/** Steps that only keep Radar's own holds, drafts and marks in order. Nobody else hears of them. */
export const isHousekeeping = (action: Action): boolean =>
  ['label', 'todo', 'release', 'discard', 'hold'].includes(action.do);

export const planStepSchema = z.object({
  action: actionSchema,
  /** `attempted` is recorded before the call, so after a crash Radar looks before it tries again. */
  state: z.enum(['pending', 'attempted', 'done', 'skipped', 'by-hand']),
  /** The connector's id of what it made. */
  ref: z.string().optional(),
  /** How often it has been attempted. A process whose try is no longer the last has been overtaken. */
  tries: z.int().optional(),
  /** The mailbox looked before the last try as it would after it, so a look proves nothing. */
  traceless: z.boolean().optional(),
  /** The user has been told that the last try may have worked, and asked whether to make another. */
  doubted: z.boolean().optional(),
});
export type PlanStep = z.infer<typeof planStepSchema>;

export const PLAN_ENDINGS = ['done', 'done-by-peer', 'refused', 'forbidden', 'stale', 'failed', 'dropped'] as const;

/** Actions that belong together, in order. One approval covers all that are left. */
export const planSchema = z.object({
  id: z.string(),
  taskId: z.string().nullable(),
  /** The specialist that hears how it went, and its own key for it. */
  specialist: z.string().nullable(),
  key: z.string(),
  steps: z.array(planStepSchema),
  /** `waiting` is the pause in which an automatic plan can be called off. */
  state: z.enum(['running', 'asking', 'waiting', ...PLAN_ENDINGS]),
  /** Why it asks, or why it ended as it did. */
  reason: z.string().optional(),
  /** The connector cannot do it, so the user does, in Outlook's own form. */
  byHand: z.boolean().optional(),
  /** Of all the users of this server, only the first to act under this name does. */
  once: z.string().optional(),
  /** The rule that wants it, and the mail that the rule was about. Such a plan has no task. */
  byRule: z.object({ id: z.string(), mailId: z.string().optional() }).optional(),
  /** Its specialist wants the user asked, whatever the autonomy. */
  askBecause: z.string().optional(),
  /** Heads a plan of many steps, which are then shown on request. */
  summary: z.string().optional(),
  approved: z.boolean(),
  edited: z.boolean(),
  failures: z.int(),
  created: instantSchema,
  startsAt: instantSchema.optional(),
  /** It waits for an admin's pause to end. */
  heldSince: instantSchema.optional(),
  expires: instantSchema,
});
export type Plan = z.infer<typeof planSchema>;

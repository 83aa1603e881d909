import { z } from 'zod';
import { STATES } from './task-states.ts';
import { instantSchema } from './time/instant.ts';

export const TASK_TYPES = ['request', 'meeting', 'commitment', 'waiting', 'record-update', 'briefing', 'plan'] as const;

/** What a task's specialist needs. The task manager never looks inside. */
const TYPE_NAMES = new Map([
  ['commitment', 'Promise'],
  ['record-update', 'Record'],
  ['plan', 'Room plan'],
]);

/** What the user knows a type as. A plug-in's own type goes by its name. */
export const typeInWords = (type: string): string =>
  TYPE_NAMES.get(type) ?? type.charAt(0).toUpperCase() + type.slice(1).replaceAll('-', ' ');

/** Sentences of a task's `progress` that tell nothing to someone who sees its state and date. */
export const ROUTINE_PROGRESS = { listed: 'On your list', overdue: 'Overdue' };

export const contentsSchema = z.record(z.string(), z.unknown());
export type Contents = z.infer<typeof contentsSchema>;

/** A task that an extractor believes a message holds. */
export const proposalSchema = z.object({
  /** One of `TASK_TYPES`, or a plug-in's own. */
  type: z.string(),
  /** Short and imperative, and clear without the mail. */
  description: z.string(),
  /** The chance that the user would call this a task of theirs. */
  confidence: z.number(),
  due: instantSchema.nullable(),
  /** Both readings of a due date such as 04/05. The user is asked which is meant. */
  dueOptions: z.array(instantSchema).optional(),
  /** Who asked; for `commitment` and `waiting`, the other party. */
  originator: z.string(),
  /** The sentences that ask, word for word. */
  evidence: z.array(z.string()),
  /** What the mail did not say and Radar filled in, worded for the user. */
  assumed: z.array(z.string()),
  contents: contentsSchema,
});
export type Proposal = z.infer<typeof proposalSchema>;

export const taskSchema = proposalSchema.extend({
  id: z.string(),
  /** Every write names the version that it read. */
  version: z.int(),
  state: z.enum(STATES),
  /** What the task's message calls the originator. */
  originatorName: z.string().optional(),
  /** Where the work stands, or why it ended, in the user's words. */
  progress: z.string(),
  /** The step of its specialist's recipe that it is at, and whose step that is. */
  step: z.object({ name: z.string(), gloss: z.string(), by: z.enum(['user', 'radar', 'others']) }).optional(),
  /** How many options are left, such as times that fit. */
  options: z.int().optional(),
  /** Higher comes first. */
  priority: z.number(),
  /** Why it has that priority, in the user's words. The two change without a new version. */
  rankedFor: z.string().optional(),
  /** All that went into that priority. `basis` is the field of the task that it rests on, or `mail` or `person`. */
  grounds: z.array(z.object({ points: z.number(), words: z.string(), basis: z.string().optional() })).optional(),
  /** The priority that a rule gave it. */
  level: z.enum(['urgent', 'high', 'normal', 'low']).optional(),
  /** The user keeps it at the top. */
  pinned: z.boolean().optional(),
  /** How often it has been asked for again, as its specialist tells. */
  chased: z.int().optional(),
  snoozedUntil: instantSchema.nullable(),
  /** It was closed only because it had grown old untouched. */
  retired: z.boolean().optional(),
  /** Radar's id of the message that it came from. */
  sourceId: z.string().nullable(),
  /** Other tasks by relation, such as `subtasks` or `parent`. */
  related: z.record(z.string(), z.array(z.string())),
  specialist: z.string().nullable(),
  /** How many of its specialist's upgrades the contents have had. */
  contentsVersion: z.int(),
  /** Fields that the user typed. Nothing else may overwrite them. */
  typedByUser: z.array(z.string()),
  created: instantSchema,
  updated: instantSchema,
  started: instantSchema.nullable(),
  ended: instantSchema.nullable(),
});
export type Task = z.infer<typeof taskSchema>;

export const partyOf = (task: Pick<Task, 'originator' | 'originatorName'>): string =>
  task.originatorName ?? task.originator;

/** The mail that the task itself came from. A subtask only shares its parent's, which is not about it. */
export const ownSourceOf = ({ sourceId, related }: Pick<Task, 'sourceId' | 'related'>): string | null =>
  related.parent ? null : sourceId;

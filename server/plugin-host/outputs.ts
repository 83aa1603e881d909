import { z } from 'zod';
import { actionSchema } from '../../core/action.ts';
import { briefingSchema } from '../../core/briefing.ts';
import { REMEDIES, SOURCES } from '../../core/expectation.ts';
import type { FoundTask } from '../../core/plug-in.ts';
import type { Effect } from '../../core/specialist.ts';
import { contentsSchema } from '../../core/task.ts';
import { instantSchema as instant } from '../../core/time/instant.ts';
import type { TurnResult } from '../../core/turn.ts';
import { PlugInFault } from './fault.ts';

// The shapes of all that a plug-in can hand back. An unknown key is a fault, so none can smuggle in `approved`.

const key = z
  .string()
  .min(1)
  .max(200)
  .regex(/^\P{Cc}*$/u);
const line = z.string().trim().min(1).max(500);
const words = z.string().max(2000);
const address = z
  .string()
  .toLowerCase()
  .max(320)
  .regex(/^\P{Cc}*$/u);
const chance = z.number().min(0).max(1);
const taskType = z.string().regex(/^[a-z][a-z\d-]{0,59}$/, 'Use lower-case letters, digits and hyphens');

const proposed = z.strictObject({
  type: taskType,
  description: line,
  confidence: chance.optional(),
  due: instant.nullable().optional(),
  originator: address.optional(),
  evidence: z.array(words).max(10).optional(),
  assumed: z.array(line).max(10).optional(),
  contents: contentsSchema,
});

const effect = <Kind extends Effect['kind'], Shape extends z.ZodRawShape>(kind: Kind, shape: Shape) =>
  z.strictObject({ kind: z.literal(kind), ...shape });

const awaited = z.strictObject({
  email: address,
  since: instant,
  away: instant.optional(),
  remindedAt: instant.optional(),
});

const effectSchema: z.ZodType<Effect> = z.discriminatedUnion('kind', [
  effect('ask', { key, text: words, choices: z.array(z.strictObject({ id: key, label: line })).max(20) }),
  effect('wake', { key, at: instant }),
  effect('expect', {
    key,
    what: line,
    of: z.enum(SOURCES),
    who: z.array(awaited).max(200).optional(),
    by: instant.optional(),
    latest: instant.optional(),
    saw: z.enum(['refusal', 'change', 'rejection', 'error', 'lockout']).optional(),
    objection: line.optional(),
    remedies: z.array(z.enum(REMEDIES)),
  }),
  effect('met', { key, who: address.optional(), at: instant.optional(), since: instant.optional() }),
  effect('act', {
    key,
    actions: z.array(actionSchema).min(1).max(50),
    expires: instant.optional(),
    once: key.optional(),
    askBecause: line.optional(),
  }),
  effect('ask-peer', {
    key,
    email: address,
    task: proposed.pick({ type: true, description: true, contents: true, due: true }),
    inPerson: z.boolean().optional(),
  }),
  effect('answer-peer', { answer: contentsSchema }),
  effect('learn', {
    fact: z.strictObject({
      about: key,
      property: key,
      value: z.unknown(),
      words: line.optional(),
      confidence: chance,
      mailId: key.optional(),
    }),
  }),
  effect('remember', { key, value: z.unknown() }),
  effect('withdraw', { key }),
  effect('tell', { text: words, urgent: z.boolean().optional() }),
  effect('brief', { briefing: briefingSchema }),
  effect('absorb', { mailId: key, proposal: z.int().min(0) }),
  effect('start', { task: proposed }),
  effect('finish', {
    state: z.enum(['COMPLETED', 'CANCELLED', 'FAILED']),
    reason: line,
    mailId: key.optional(),
    retired: z.boolean().optional(),
  }),
]);

export const effectsSchema = z.array(effectSchema).max(100);

const outcomeSchema = z.strictObject({
  contents: contentsSchema,
  progress: z.string().max(500).optional(),
  due: instant.nullable().optional(),
  description: line.optional(),
  type: taskType.optional(),
  originator: address.optional(),
  chased: z.int().min(0).optional(),
  step: key.optional(),
  options: z.int().min(0).optional(),
  effects: effectsSchema.optional(),
});

const unusable = z.strictObject({ unusable: z.array(z.string().max(200)).transform((all) => all.slice(0, 10)) });

export const foundSchema: z.ZodType<FoundTask[]> = z
  .array(
    proposed.extend({ confidence: chance, contents: contentsSchema.optional(), replaces: z.int().min(0).optional() }),
  )
  .max(20);

/** What the server keeps of a plug-in's code, so that it knows the plug-in without starting it. */
export const descriptionSchema = z.object({
  taskTypes: z.array(taskType).max(20),
  recipe: z.array(z.object({ step: key, gloss: line, by: z.enum(['user', 'others']).optional() })).max(50),
  answers: z.array(key).max(50).optional(),
  wakesOn: z.array(key).max(20).optional(),
  watches: z.array(key).max(20).optional(),
  hearsWhenClosed: z.boolean().optional(),
  extracts: z.boolean(),
  contentsVersion: z.int().min(0),
  contents: contentsSchema,
  settings: contentsSchema,
});
export type Description = z.infer<typeof descriptionSchema>;

/** The fault names the kind of mistake. Its place, which may be a user's words, is only in the detail. */
export function checked<Value>(schema: z.ZodType<Value>, value: unknown, what: string): Value {
  const { data, error } = schema.safeParse(value);
  if (error) throw new PlugInFault(`It returned ${what} that Radar cannot use.`, z.prettifyError(error));
  return data;
}

export function checkedTurn(value: unknown): TurnResult {
  const outcome = z.object({ outcome: outcomeSchema });
  return unusable.safeParse(value).data ?? checked(outcome, value, 'an outcome');
}

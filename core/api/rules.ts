import { z } from 'zod';
import { instantSchema } from '../time/instant.ts';
import type { RouteTable } from './route.ts';

const ruleError = z.object({ line: z.int(), column: z.int(), length: z.int(), message: z.string() });
export type RuleError = z.infer<typeof ruleError>;

const ruleView = z.object({
  id: z.string(),
  name: z.string(),
  /** As it was written. */
  text: z.string(),
  readBack: z.string(),
  on: z.boolean(),
  /** The organisation's rule, which the user can read and not change. */
  locked: z.boolean(),
  /** Why Radar stopped it, or cannot use it. */
  trouble: z.string().optional(),
  fired: z.int(),
  lastFired: instantSchema.optional(),
  /** Oldest first. The last is in force. */
  versions: z.array(z.object({ text: z.string(), at: instantSchema })),
});
export type RuleView = z.infer<typeof ruleView>;

const offer = z.object({ id: z.string(), text: z.string(), because: z.string() });
export type RuleOffer = z.infer<typeof offer>;

const check = z.object({
  rules: z.array(z.object({ name: z.string(), readBack: z.string() })),
  errors: z.array(ruleError),
});
export type RuleCheck = z.infer<typeof check>;

/** One rule being tried. `tests` are the parts of its condition, with the values that they met. */
const traceStep = z.object({
  rule: z.string(),
  fired: z.boolean(),
  tests: z.array(z.object({ text: z.string(), holds: z.boolean(), values: z.string() })),
  did: z.array(z.string()),
});
export type TraceStep = z.infer<typeof traceStep>;

const trialCase = z.object({
  at: instantSchema,
  /** The mail, task or moment that the rules ran for. */
  about: z.string(),
  mailId: z.string().optional(),
  did: z.array(z.string()),
  trace: z.array(traceStep),
});
export type TrialCase = z.infer<typeof trialCase>;

const trial = z.object({
  messages: z.int(),
  /** How often the rules would have acted. `cases` has the newest of those, and `misses` a few where they did not. */
  total: z.int(),
  cases: z.array(trialCase),
  misses: z.array(trialCase),
  clashes: z.array(z.string()),
});
export type Trial = z.infer<typeof trial>;

const text = z.string().max(500_000);
/** `replaces` is the id of the rule that is being edited. */
const draft = z.strictObject({ text, replaces: z.string().optional() });

export const ruleRoutes = {
  'GET /rules': {
    summary: 'The rules in force, those that Radar proposes, and some to start from',
    reply: z.object({
      rules: z.array(ruleView),
      ordered: z.boolean(),
      proposals: z.array(offer),
      starters: z.array(z.string()),
      /** What a `deduce` waits to be told. */
      questions: z.array(z.object({ id: z.string(), text: z.string() })),
      /** The user's own objects, in words. */
      objects: z.array(z.object({ id: z.string(), text: z.string() })),
    }),
  },
  'POST /rules/check': {
    summary: 'Read rules back, find their errors, and say what can be typed at the cursor',
    body: draft.extend({ cursor: z.int().min(0).optional() }),
    reply: check.extend({ completion: z.object({ from: z.int(), options: z.array(z.string()) }).optional() }),
  },
  'POST /rules/trial': { summary: 'Try rules on the last 14 days, with no effect', body: draft, reply: trial },
  'POST /rules': {
    summary: 'Save rules and switch them on. One that has the name of another becomes its next version',
    body: draft,
    reply: z.object({ ids: z.array(z.string()) }),
  },
  'PUT /rules/order': {
    summary: 'Say whether the rules are tried in order, and in which',
    body: z.strictObject({ ordered: z.boolean(), ids: z.array(z.string()).max(5000).optional() }),
    reply: z.object({}),
  },
  'PATCH /rules/:id': {
    summary: 'Switch a rule on or off',
    body: z.strictObject({ on: z.boolean() }),
    reply: z.object({}),
  },
  'DELETE /rules/:id': { summary: 'Delete a rule. What it did can still be explained', reply: z.object({}) },
  'DELETE /rule-proposals/:id': { summary: 'Turn a proposed rule down for good', reply: z.object({}) },
  'DELETE /rule-objects/:id': { summary: 'Delete an object that a rule made', reply: z.object({}) },
  'POST /rule-questions/:id': {
    summary: 'Answer a rule’s question with a value that is not among its choices',
    body: z.strictObject({ value: z.string().trim().min(1).max(500) }),
    reply: z.object({}),
  },
} as const satisfies RouteTable;

import { z } from 'zod';
import { FACT_SOURCES } from '../knowledge.ts';
import { SUBJECT_KINDS } from '../properties.ts';
import { instantSchema } from '../time/instant.ts';
import type { RouteTable } from './route.ts';

const typed = z.union([z.string().max(320), z.number(), z.array(z.string().max(320)).max(500)]);

const factView = z.object({
  id: z.string(),
  property: z.string(),
  label: z.string(),
  /** The value in words. */
  text: z.string(),
  /** Absent when the fact cannot be corrected by typing another value. */
  value: typed.optional(),
  source: z.enum([...FACT_SOURCES, 'inferred']),
  confidence: z.number(),
  at: instantSchema,
  mailId: z.string().optional(),
  /** A more trusted source says otherwise, so it is not used. */
  overruled: z.boolean(),
  /** For an inferred fact: the facts that it follows from, in words. */
  restsOn: z.array(z.string()),
});
export type FactView = z.infer<typeof factView>;

const subject = z.object({
  kind: z.enum(SUBJECT_KINDS),
  /** An address, or a group's name. */
  about: z.string(),
  title: z.string(),
  facts: z.array(factView),
});
export type Subject = z.infer<typeof subject>;

const statement = z.strictObject({
  kind: z.enum(SUBJECT_KINDS),
  /** An address, a group's name, or a name that fits one person. */
  about: z.string().trim().min(1).max(320),
  property: z.string().max(200),
  value: typed,
});
export type Statement = z.infer<typeof statement>;

export const knowledgeRoutes = {
  'GET /knowledge': {
    summary: 'What Radar knows and infers, by person, group, room and preference',
    query: z.object({
      kind: z.enum(SUBJECT_KINDS).optional(),
      search: z.string().max(200).optional(),
      limit: z.coerce.number<number>().int().min(1).max(5000).default(20),
    }),
    reply: z.object({
      /** At most `limit` of each kind, the closest people first. */
      subjects: z.array(subject),
      totals: z.record(z.enum(SUBJECT_KINDS), z.int()),
      /** Why the directory could not be read, if the last try failed. */
      directoryFailure: z.string().nullable(),
    }),
  },
  'PUT /facts': {
    summary: 'State or correct a fact. It beats the directory and whatever was learned',
    body: statement,
    reply: z.object({}),
  },
  'DELETE /facts/:id': {
    summary: 'Remove a fact, so that the same evidence does not bring it back',
    reply: z.object({}),
  },
} as const satisfies RouteTable;

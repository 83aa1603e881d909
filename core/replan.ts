import { z } from 'zod';
import type { Task } from './task.ts';
import { isOnlyWatched } from './task-states.ts';
import { instantSchema } from './time/instant.ts';
import { spanSchema } from './time/spans.ts';

/** The type of task that the planner serves. */
export const PLAN = 'plan';

export const isPlanAtWork = ({ type, state, specialist }: Task): boolean =>
  type === PLAN && specialist !== null && !isOnlyWatched(state);

const id = z.string().min(1).max(2000);
const span = spanSchema.refine(({ start, end }) => start < end, 'It must end after it starts');
const placeSchema = z.object({ room: id, start: instantSchema });

/** Rooms, by address, that cannot be used. `label` is what to call them: "the East building". */
export const closureSchema = z.object({
  label: z.string().trim().min(1).max(200),
  rooms: z.array(id).min(1).max(500),
  span,
});
export type Closure = z.infer<typeof closureSchema>;

const away = z.object({ kind: z.literal('away'), person: id, spans: z.array(span).min(1).max(200) });
const need = z.object({ kind: z.literal('need'), sessions: z.array(id).min(1).max(200), feature: id });

/** What someone's mail means for the plan, or what the user has typed in. An `unclear` mail is for the user to read. */
export const remarkSchema = z
  .object({ id, words: z.string(), mailId: z.string().optional(), from: z.string().optional() })
  .and(z.discriminatedUnion('kind', [away, need, z.object({ kind: z.literal('unclear') })]));
export type Remark = z.infer<typeof remarkSchema>;

const itemSchema = spanSchema.extend({
  id,
  title: z.string(),
  /** Its speakers or attendees, by the keys of the board's `people`. */
  people: z.array(z.string()),
  seats: z.number(),
  room: z.string().nullable(),
  /** Where the plan puts it. Without a place, it has a `problem`. */
  to: placeSchema.optional(),
  problem: z.object({ reason: z.string(), help: z.string() }).optional(),
  note: z.string().optional(),
  /** For a meeting: the other times at which everyone can come. A session can start when any other does. */
  starts: z.array(instantSchema).optional(),
});
export type BoardItem = z.infer<typeof itemSchema>;

/** The plan as the user sees it. */
const boardSchema = z.object({
  rooms: z.array(
    z.object({
      id,
      name: z.string(),
      capacity: z.number().optional(),
      features: z.array(z.string()),
      closed: z.boolean(),
    }),
  ),
  people: z.record(z.string(), z.string()),
  items: z.array(itemSchema),
  optimal: z.boolean(),
});
export type Board = z.infer<typeof boardSchema>;

/** The contents of a `plan`. Whoever starts one may give `closures`. Meetings whose rooms have declined it finds by itself. */
export const replanSchema = z.object({
  closures: z.array(closureSchema).default([]),
  /** The registers that hold a programme which it has taken on. */
  programmes: z.array(z.string()).default([]),
  /** Times for which a room has declined. */
  refusals: z.array(spanSchema.extend({ room: z.string() })).default([]),
  pins: z.record(z.string(), placeSchema).default({}),
  heard: z.array(remarkSchema).default([]),
  stated: z.array(remarkSchema).default([]),
  /** The remarks that the user has set aside. */
  ignored: z.array(z.string()).default([]),
  board: boardSchema.optional(),
  /** Of the facts that the board was solved for, and of the actions last put to the gate. */
  solvedFor: z.string().optional(),
  proposed: z.string().optional(),
  /** The last of its plans whose result has been taken in. */
  noted: z.string().optional(),
  /** The items that the user has been told have no place. */
  named: z.array(z.string()).default([]),
  /** What it could not read, as the user has been told. */
  faults: z.array(z.string()).default([]),
  /** Plans in a row that came to nothing. */
  failures: z.int().default(0),
  /** What has been done so far, by item: where it first stood, and where it stands. */
  moved: z.record(z.string(), itemSchema).default({}),
  /** The changes that each person has been told of, and those that the waiting mail would tell them. */
  told: z.record(z.string(), z.array(z.string())).default({}),
  telling: z.record(z.string(), z.array(z.string())).default({}),
  /** Of the facts that the last briefing gave. */
  briefed: z.string().optional(),
});
export type Replan = z.infer<typeof replanSchema>;

export const replanRequestSchema = z.discriminatedUnion('do', [
  z.object({ do: z.literal('close'), closure: closureSchema }),
  z.object({ do: z.literal('reopen'), closure: z.int().min(0) }),
  z.object({ do: z.literal('pin'), item: id, place: placeSchema.nullable() }),
  z.object({ do: z.literal('state'), remark: z.discriminatedUnion('kind', [away, need]) }),
  z.object({ do: z.literal('ignore'), remark: id, ignored: z.boolean() }),
]);
export type ReplanRequest = z.infer<typeof replanRequestSchema>;

import { z } from 'zod';
import { instantSchema } from './time/instant.ts';
import { timePatternSchema } from './time/mention.ts';
import { spanSchema } from './time/spans.ts';

/** What extractors put in a `request`, `commitment`, `waiting` or `record-update`. */
export const askContentsSchema = z.object({
  /** `question` wants an answer, `action` wants something done. */
  wants: z.enum(['action', 'question']).default('action'),
  /** As in "if legal agrees". */
  condition: z.string().optional(),
  /** For `waiting`: everyone who was asked. */
  asked: z.array(z.string()).optional(),
  /** Set by the user: keep this much calendar time for it before it is due. */
  blockMinutes: z.int().min(5).max(480).optional(),
});
export type AskContents = z.infer<typeof askContentsSchema>;

export const windowSchema = z.object({
  start: instantSchema,
  /** Absent when the mail gives a start and no length. */
  end: instantSchema.optional(),
  /** The mail names this very start, rather than a stretch to choose from. */
  exact: z.boolean().optional(),
});
export type Window = z.infer<typeof windowSchema>;

const attendeeSchema = z.object({ name: z.string().optional(), email: z.string().optional() });

/** What extractors put in a `meeting`: the mail's own words, not yet cut by any calendar. */
export const meetingContentsSchema = z.object({
  action: z.enum(['arrange', 'move', 'cancel']).default('arrange'),
  /** What it is about, fit for a calendar entry's subject. */
  topic: z.string().optional(),
  /** Everyone but the user. */
  attendees: z.array(attendeeSchema).default([]),
  minutes: z.int().positive().optional(),
  location: z.string().optional(),
  /** When it may be; for a move, the new times. Empty when the mail does not say. */
  windows: z.array(windowSchema).default([]),
  /** The author gave these as their own free times or offers, so any of them suits the author. */
  authorIsFree: z.boolean().optional(),
  /** For a move or a cancellation: when the mail says the meeting is now. */
  existing: windowSchema.optional(),
  /** For a move such as "back an hour": by how many minutes, earlier being below 0. */
  shift: z.int().optional(),
  /** For a move that keeps the start: whom to invite as well. `minutes`, if given, is the new length. */
  amends: z.object({ guests: z.array(attendeeSchema) }).optional(),
  /** Limits that come round: "afternoons only", "never on Fridays". Any one of `only` will do. */
  only: z.array(timePatternSchema).optional(),
  never: z.array(timePatternSchema).optional(),
  /** Times that the user's rules rule out. Nothing that the others say lifts them. */
  barred: z.array(timePatternSchema).optional(),
  /** Times ruled out: "not the 12th". */
  excluded: z.array(spanSchema).optional(),
  /** Present when the mail wants a room. `email` is a known room that it names. */
  room: z
    .object({ email: z.string().optional(), seats: z.int().optional(), features: z.array(z.string()).optional() })
    .optional(),
  online: z.boolean().optional(),
  weekly: z.boolean().optional(),
});
export type MeetingContents = z.infer<typeof meetingContentsSchema>;

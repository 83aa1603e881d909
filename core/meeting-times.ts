import { z } from 'zod';
import { spanSchema } from './time/spans.ts';

const pictured = z.object({
  email: z.string(),
  name: z.string(),
  zone: z.string(),
  /** False when Radar cannot see their calendar, so that an empty day says nothing. */
  visible: z.boolean(),
  hours: z.array(spanSchema),
  busy: z.array(spanSchema),
  tentative: z.array(spanSchema),
});

/** The part of a meeting's contents that the pane draws, and lets the user pick from. */
export const meetingTimesSchema = z.object({
  /** The best first. */
  suggestions: z.array(spanSchema.extend({ why: z.string(), room: z.string().optional() })).optional(),
  /** Everyone's day around each suggestion, the user first. It holds times and no subjects. */
  picture: z.array(pictured).optional(),
  /** The time that the user chose. Set it by correcting the task. */
  picked: spanSchema.optional(),
});
export type MeetingTimes = z.infer<typeof meetingTimesSchema>;

import { z } from 'zod';
import type { Instant } from './instant.ts';
import type { Zone } from './local-time.ts';

/** Times that come round, such as "mornings" or "Fridays after 2". */
export const timePatternSchema = z.object({
  /** Monday is 1. Absent means every day. */
  weekdays: z.array(z.int().min(1).max(7)).optional(),
  /** Local times as `13:00`. Absent means the day's own edge. */
  from: z.string().optional(),
  until: z.string().optional(),
  zone: z.string(),
});
export type TimePattern = z.infer<typeof timePatternSchema>;

/** A date, time, range or duration in a sentence. */
export interface TimeMention {
  text: string;
  /** `point` and `day` have `start` alone; `range` has an exclusive `end` too; `open` has one or the other. */
  kind: 'point' | 'day' | 'range' | 'open' | 'duration' | 'pattern';
  start?: Instant;
  end?: Instant;
  minutes?: number;
  /** For a `pattern`; on a stretch of days, the hours meant in each ("next week, after 2"). */
  pattern?: TimePattern;
  /** Ruled out, as in "not Thursday". */
  excluded?: boolean;
  /** Worded as a limit: "by Friday", "within 3 days", "COB". */
  deadline?: boolean;
  /** Present when the words name no day of their own ("from 1 to 3"), so that the day is carried over or assumed. */
  timeOfDay?: TimePattern;
  /** The zone in which the words were read. */
  zone: Zone;
  /** The parts that the text itself gave, so that "Thursday at 3" can be matched to a time offered earlier. `hour` is 0 to 23. */
  said: { weekday?: number; day?: number; month?: number; year?: number; hour?: number; minute?: number };
  /** What was filled in, worded for the user: "New York time". */
  assumed: string[];
  /** The start under the other reading of a date such as 04/05, when the user's locale does not settle it. */
  otherStart?: Instant;
}

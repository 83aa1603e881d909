import { z } from 'zod';
import { autonomySchema, DEFAULT_AUTONOMY } from './autonomy.ts';
import { capabilitySchema } from './capabilities.ts';

const probability = z.number().min(0).max(1);
export const thresholdSchema = z.union([probability, z.literal('always')], 'Give a number from 0 to 1, or "always"');
export type Threshold = z.infer<typeof thresholdSchema>;

export const hoursSchema = z
  .string()
  .regex(/^([01]\d|2[0-3]):[0-5]\d-([01]\d|2[0-3]):[0-5]\d$/, 'Give hours as 10:00-12:00');

const specialistSwitch = z.strictObject({
  on: z.boolean(),
  settings: z.record(z.string(), z.unknown()).default({}),
  /** The capabilities that the user agreed to. An upgrade that wants more waits until they agree again. */
  agreed: z.array(capabilitySchema).optional(),
});

/** Each user's own settings. An unknown key is an error, so that a misspelt one is never silently ignored. */
export const settingsSchema = z.strictObject({
  /** Below this confidence a task waits for the user. */
  threshold: thresholdSchema.default(0.9),
  /** Below this no task is made. */
  floor: probability.default(0.5),
  /** The same two, for one task type. */
  byType: z
    .record(z.string(), z.strictObject({ threshold: thresholdSchema.optional(), floor: probability.optional() }))
    .default({}),
  /** What Radar may do in the user's name: never, after asking, or by itself. */
  autonomy: autonomySchema(DEFAULT_AUTONOMY),
  /** When meetings may be placed, as `10:00-12:00`. Absent means working hours. */
  meetingHours: hoursSchema.optional(),
  /** A meeting's length when the mail gives none. */
  meetingMinutes: z.int().min(5).max(480).default(30),
  /** Minutes to keep free before and after the user's other meetings. */
  meetingBuffer: z.int().min(0).max(120).default(0),
  /** How the mail that Radar writes ends. Absent means "Best regards" and the user's first name. */
  signOff: z.string().max(500).optional(),
  /** When Radar does not prompt, as `18:00-08:00`. Absent means outside working hours. */
  quietHours: hoursSchema.optional(),
  /** How many unsure tasks Radar puts forward to be confirmed each day. */
  confirmationsPerDay: z.int().min(0).max(500).default(10),
  /** The local time of the daily briefing on working days. Absent means that none comes by itself. */
  briefingAt: z.iso.time({ precision: -1, error: 'Give a time as 08:30' }).optional(),
  /** Whether that briefing is also mailed to the user. */
  briefingByMail: z.boolean().default(false),
  /** The working day, 1 being Monday, on which a status briefing is also drafted at that time. */
  statusOn: z.int().min(1).max(5).optional(),
  /** The user's switch for each specialist, by name. Without one, Radar's own are on and a plug-in is off. */
  specialists: z.record(z.string(), specialistSwitch).default({}),
  /** Who serves a type of task, where several can. */
  picks: z.record(z.string(), z.string()).default({}),
  /** Whether the user's answers adjust later confidences, and when Radar prompts. */
  learning: z.boolean().default(true),
});
export type Settings = z.infer<typeof settingsSchema>;

import { Temporal } from 'temporal-polyfill';
import { z } from 'zod';
import { instantSchema } from '../../core/time/instant.ts';

export const address = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[^\s@]+@[^\s@]+$/, 'Not a mail address');

/** One address, or a list of them. */
export const addressList = z.union([z.array(address), address.transform((one) => [one])]);

/** In milliseconds. A day is 24 hours. */
export const duration = z.iso
  .duration()
  .refine((text) => !/^P[^T]*[YM]/.test(text), 'Give weeks, days, hours or minutes, as in P2DT3H')
  .transform((text) => {
    const parsed = Temporal.Duration.from(text);
    return parsed.with({ weeks: 0, days: parsed.days + 7 * parsed.weeks }).total('milliseconds');
  });

export const calendarEvent = z.strictObject({
  subject: z.string().default(''),
  start: instantSchema,
  end: instantSchema,
  organizer: address.optional(),
  attendees: addressList.optional(),
  room: address.optional(),
  showAs: z.enum(['busy', 'tentative', 'free', 'away']).default('busy'),
  private: z.boolean().default(false),
  rrule: z
    .string()
    .regex(/FREQ=(DAILY|WEEKLY|MONTHLY|YEARLY)/, 'Give a rule such as FREQ=WEEKLY;BYDAY=TU')
    .optional(),
});

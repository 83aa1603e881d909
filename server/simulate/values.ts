import { Temporal } from 'temporal-polyfill';
import { z } from 'zod';
import { toInstant } from '../../core/time/instant.ts';

export const address = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[^\s@]+@[^\s@]+$/, 'Not a mail address');

/** One address, or a list of them. */
export const addressList = z.union([z.array(address), address.transform((one) => [one])]);

/** Any ISO 8601 spelling of an instant. Without an offset it could be anyone's local time, so that is refused. */
export const moment = z.string().transform((text, context) => {
  try {
    return toInstant(Temporal.Instant.from(text).epochMilliseconds);
  } catch {
    context.addIssue(`"${text}" is not a date and time with an offset, such as 2027-03-04T09:00-05:00`);
    return z.NEVER;
  }
});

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
  start: moment,
  end: moment,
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

import { z } from 'zod';
import type { Effect, SpecialistContext } from '../../core/specialist.ts';
import { meetingContentsSchema } from '../../core/task-contents.ts';

const KEY = 'bookings';
const REMEMBERED = 300;

const bookingsSchema = z.record(z.string(), meetingContentsSchema.pick({ room: true }));
type Bookings = z.infer<typeof bookingsSchema>;

/** The entries that Radar has booked, each with what it needs of a room, in case it loses the one it has. */
export const bookedByRadar = async ({ recall }: SpecialistContext): Promise<Bookings> =>
  bookingsSchema.safeParse(await recall(KEY)).data ?? {};

export async function noteBooking(
  entryId: string,
  room: Bookings[string]['room'],
  context: SpecialistContext,
): Promise<Effect> {
  const earlier = Object.entries(await bookedByRadar(context)).slice(-REMEMBERED);
  return { kind: 'remember', key: KEY, value: Object.fromEntries([...earlier, [entryId, { room }]]) };
}

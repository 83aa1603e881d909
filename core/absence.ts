import type { Mail } from './mail.ts';
import { type Instant, latest } from './time/instant.ts';
import { addWorkingDays, instantOf, inZone, type Zone } from './time/local-time.ts';

/** The working days for which someone is taken to be away when their automatic reply gives no date. */
const USUAL_ABSENCE = 5;

/** The furthest time that a mail names, if that was still to come when it was written. */
export function furthestTimeIn({ sentences, sentAt }: Mail): Instant | undefined {
  const named = sentences.flatMap(({ times }) => times.flatMap(({ start, end }) => end ?? start ?? []));
  const furthest = named.reduce(latest, sentAt);
  return furthest > sentAt ? furthest : undefined;
}

/** When the sender of an automatic reply will be back. */
export const backAt = (reply: Mail, zone: Zone): Instant =>
  furthestTimeIn(reply) ?? instantOf(addWorkingDays(inZone(reply.sentAt, zone), USUAL_ABSENCE));

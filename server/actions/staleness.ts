import type { Action, ActionOf } from '../../core/action.ts';
import { blocks } from '../../core/calendar.ts';
import type { Connector } from '../../core/ports/connector.ts';
import type { Instant } from '../../core/time/instant.ts';
import { overlaps, type Span, subtract } from '../../core/time/spans.ts';

/** The facts have changed, and nothing was done. */
export class Stale extends Error {}

type Seen = ActionOf<'move'>['entry'];

async function changeIn({ calendar }: Connector, seen: Seen): Promise<string | undefined> {
  const entry = await calendar?.get(seen.id);
  if (entry === undefined) return undefined;
  if (!entry || entry.status === 'cancelled') return 'The meeting is no longer in the calendar.';
  const samePeople = entry.attendees.toSorted().join() === seen.attendees.toSorted().join();
  return entry.start === seen.start && entry.end === seen.end && samePeople
    ? undefined
    : 'Someone has changed the meeting meanwhile.';
}

/** `moving` is the meeting itself, which does not stand in its own way. */
async function clashAt(
  { calendar, freeBusy }: Connector,
  time: Span,
  others: string[],
  moving?: Seen,
): Promise<string | undefined> {
  const own = (await calendar?.entries(time)) ?? [];
  if (
    own.some(
      (entry) => entry.status === 'confirmed' && blocks(entry) && entry.id !== moving?.id && overlaps(entry, time),
    )
  ) {
    return 'You are no longer free then.';
  }
  for (const other of (others.length > 0 && (await freeBusy?.of(others, time))) || []) {
    const isInIt = moving && [...moving.attendees, moving.room].includes(other.email);
    const busy = 'busy' in other ? subtract(other.busy.filter(blocks), isInIt ? [moving] : []) : [];
    if (busy.some((span) => overlaps(span, time))) return `${other.email} is no longer free then.`;
  }
  return undefined;
}

const PASSED = 'That time has passed.';

/** Checks the facts just before acting. Gives what has changed, if the action should no longer be done. */
export async function whyStale(action: Action, connector: Connector, now: Instant): Promise<string | undefined> {
  switch (action.do) {
    case 'book': {
      const { start, end, attendees, room } = action.event;
      return start < now ? PASSED : clashAt(connector, { start, end }, room ? [...attendees, room] : attendees);
    }
    case 'move': {
      const { entry, to } = action;
      if (to.start < now) return PASSED;
      const room = to.room ? [to.room] : [];
      // A change of room alone leaves everyone's time as it was.
      const retimed = to.start !== entry.start || to.end !== entry.end;
      const clash = retimed
        ? clashAt(connector, to, [...(to.attendees ?? entry.attendees), ...room], entry)
        : clashAt({ freeBusy: connector.freeBusy }, to, room, entry);
      return (await clash) ?? changeIn(connector, entry);
    }
    case 'cancel':
    case 'respond':
      return changeIn(connector, action.entry);
    case 'send':
    case 'draft':
      return action.mail.offered?.some(({ start }) => start < now) ? 'A time that it offers has passed.' : undefined;
    default:
      return undefined;
  }
}

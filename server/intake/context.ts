import { participantsOf } from '../../core/mail.ts';
import type { Delivery } from '../../core/message.ts';
import type { Connector } from '../../core/ports/connector.ts';
import { PortFailure } from '../../core/ports/failure.ts';
import type { KnownPerson, Room } from '../../core/reading.ts';
import { elapsed, HOUR, type Instant } from '../../core/time/instant.ts';
import type { Space } from '../space.ts';
import type { ReadRequest } from './read-mail.ts';

/** Of a mail to a crowd, only the first are looked up. */
const MOST_PEOPLE = 25;
const FRESH_FOR = 6 * HOUR;

interface Answers {
  since: Instant;
  people: Map<string, KnownPerson | null>;
  rooms?: Room[];
}

/** Each page of mail names much the same people, so a connector's answers are kept for a while. */
const kept = new WeakMap<Connector, Answers>();

function answersOf(connector: Connector, now: Instant): Answers {
  const known = kept.get(connector);
  const answers = known && elapsed(known.since, now) < FRESH_FOR ? known : { since: now, people: new Map() };
  kept.set(connector, answers);
  return answers;
}

/** Mail waits for a directory that is only busy, but not for one that will never answer. */
function unlessPassing(error: unknown): null {
  if (error instanceof PortFailure && (error.kind === 'rejected' || error.kind === 'sign-in')) return null;
  throw error;
}

/** What the extractors are told besides these messages. */
export async function contextFor(
  space: Space,
  connector: Connector,
  deliveries: Delivery[],
): Promise<ReadRequest['context']> {
  const { id, settings, ...me } = await space.read.account.get();
  const answers = answersOf(connector, space.now);
  const named = deliveries.flatMap(({ message }) => participantsOf(message).slice(0, MOST_PEOPLE));
  const addresses = [...new Set(named.map(({ email }) => email))];
  const lookUp = async (email: string): Promise<void> => {
    answers.people.set(email, (await connector.directory?.person(email).catch(unlessPassing)) ?? null);
  };
  await Promise.all(addresses.filter((email) => !answers.people.has(email)).map(lookUp));
  answers.rooms ??= (await connector.rooms?.list().catch(unlessPassing)) ?? [];
  return { me, people: addresses.flatMap((email) => answers.people.get(email) ?? []), rooms: answers.rooms };
}

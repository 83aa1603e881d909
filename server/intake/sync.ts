import { participantsOf } from '../../core/mail.ts';
import type { Delivery } from '../../core/message.ts';
import type { Connector } from '../../core/ports/connector.ts';
import { isDamaged } from '../../core/ports/export.ts';
import { DAY, type Instant, later } from '../../core/time/instant.ts';
import { tell } from '../dialog/dialog.ts';
import { byRadar, type Commit, type Space, type Transaction } from '../space.ts';
import type { Slot } from '../store/memory.ts';
import { mailIdOf } from './envelope.ts';
import { LAST_READ, takeIn } from './intake.ts';
import type { ReadRequest } from './read-mail.ts';

/** How far back a first run reads. */
export const FIRST_RUN = 14 * DAY;

/** `since` is when the mailbox was connected. Mail from before then is backlog. */
const POSITION: Slot<{ cursor: string; since: Instant } | null> = { key: 'intake.position', initial: null };

export async function requestSync(tx: Transaction, at: Instant = tx.now): Promise<void> {
  await tx.work.add({ key: 'sync', job: { kind: 'sync' }, lane: 'mail', runAt: at });
}

async function contextFor(
  space: Space,
  { directory, rooms }: Connector,
  deliveries: Delivery[],
): Promise<ReadRequest['context']> {
  const { id, settings, ...me } = await space.read.account.get();
  const addresses = new Set(deliveries.flatMap(({ message }) => participantsOf(message).map(({ email }) => email)));
  const people = await Promise.all([...addresses].map((email) => directory?.person(email)));
  return { me, people: people.flatMap((person) => person ?? []), rooms: (await rooms?.list()) ?? [] };
}

/** Reads one page of a connected mailbox. The mail and the cursor commit together, so nothing is lost or doubled. */
export async function syncMail(space: Space): Promise<Commit> {
  const connector = await space.connector();
  if (!connector.readMail) return async () => {};
  const position = await space.read.memory.get(POSITION);
  const since = position?.since ?? space.now;
  const { arrived, cursor, more } = await connector.readMail.changes(
    position?.cursor ?? null,
    later(since, -FIRST_RUN),
  );

  const fresh: Delivery[] = [];
  for (const item of arrived) {
    if (!isDamaged(item) && !(await space.read.mail.has(mailIdOf(item.message)))) fresh.push(item);
  }
  const context = fresh.length > 0 && (await contextFor(space, connector, fresh));
  const read = context
    ? await Promise.all(fresh.map((item) => space.radar.reader.read({ item, context, now: space.now })))
    : [];

  return async (tx) => {
    for (const result of [...arrived.filter(isDamaged), ...read]) {
      if (isDamaged(result)) await tell(tx, `A message could not be read: ${result.cause}`, null, byRadar());
      else await takeIn(tx, result, result.mail.sentAt < since);
    }
    await tx.memory.set(POSITION, { cursor, since });
    await tx.memory.set(LAST_READ, tx.now);
    if (more) await requestSync(tx);
    else if (connector.pollEvery) await requestSync(tx, later(tx.now, connector.pollEvery));
  };
}

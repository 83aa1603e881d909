import type { Delivery } from '../../core/message.ts';
import type { MailNews } from '../../core/ports/connector.ts';
import { isDamaged } from '../../core/ports/export.ts';
import type { Instant } from '../../core/time/instant.ts';
import { tell } from '../dialog/dialog.ts';
import { readingContext } from '../knowledge/reading-context.ts';
import { byRadar, type Commit, type Space } from '../space.ts';
import { scheduleBodyDrop } from './bodies.ts';
import { noteState } from './copies.ts';
import { mailIdOf } from './envelope.ts';
import { takeIn } from './intake.ts';

/** Reads what a connector has handed over, and gives the commit that stores it. Mail from before `live` is backlog. */
export async function readNews(space: Space, { arrived, states = [] }: MailNews, live: Instant): Promise<Commit> {
  const fresh: Delivery[] = [];
  for (const item of arrived) {
    if (!isDamaged(item) && !(await space.read.mail.has(mailIdOf(item.message)))) fresh.push(item);
  }
  const context = fresh.length > 0 && (await readingContext(space, fresh));
  const read = context
    ? await Promise.all(fresh.map((item) => space.readMail(item, context, (item.message.sentAt ?? live) < live)))
    : [];
  const arrivals = new Map(
    arrived.map((item) => [
      item.source,
      isDamaged(item) ? null : { id: mailIdOf(item.message), messageId: item.message.messageId },
    ]),
  );

  return async (tx) => {
    const stored = new Set<string>();
    for (const result of [...arrived.filter(isDamaged), ...read]) {
      if (isDamaged(result)) await tell(tx, `A message could not be read: ${result.cause}`, null, byRadar());
      else if (await takeIn(tx, result, result.mail.sentAt < live)) stored.add(result.mail.source);
    }
    for (const state of states) await noteState(tx, state, arrivals.get(state.source), stored.delete(state.source));
    if (arrived.length > 0) await scheduleBodyDrop(tx);
  };
}

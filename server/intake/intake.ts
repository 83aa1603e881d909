import { isOwn, type Mail } from '../../core/mail.ts';
import { bareSubject } from '../../core/message.ts';
import { isOpen } from '../../core/task-states.ts';
import { earliest, type Instant, later } from '../../core/time/instant.ts';
import { isForgotten } from '../backup/lost-time.ts';
import { whyUnread, withheld } from '../policy/unread.ts';
import { byRadar, type Transaction } from '../space.ts';
import type { Slot } from '../store/memory.ts';
import { queueTurn } from '../tasks/dispatch.ts';
import type { ReadMail } from './read-mail.ts';
import { LONGEST_SILENCE, linkedBySubject, threadKeys } from './threading.ts';

export const LAST_READ: Slot<Instant | null> = { key: 'intake.last-read', initial: null };

async function relatedBySubject(tx: Transaction, mail: Mail): Promise<string[]> {
  if (!bareSubject(mail.subject)) return [];
  const near = { start: later(mail.sentAt, -LONGEST_SILENCE), end: later(mail.sentAt, LONGEST_SILENCE) };
  return (await tx.mail.linkableBySubject(mail, near))
    .filter((other) => linkedBySubject(mail, other))
    .map(({ id }) => id);
}

/** Stores and threads a mail that has been read, and queues what follows from it. False if it was there already. */
export async function takeIn(tx: Transaction, { mail: read, body }: ReadMail, backlog: boolean): Promise<boolean> {
  if (await tx.mail.has(read.id)) return false;
  const ours =
    (await tx.plans.ownMail(read.messageId)) ?? ((await isForgotten(tx, read)) ? { sourceId: null } : undefined);
  // The policy may have changed while the mail was being read.
  const barred = whyUnread(await tx.account.policy(), read);
  const mail: Mail = {
    ...(barred ? withheld(read, barred) : read),
    backlog,
    ...(ours && read.folder === 'sent' && { byRadar: 'ours' }),
    ...(ours && { proposals: [] }),
  };
  // Radar's own mail belongs with its task, even when it had to start a thread of its own.
  const related = [...(await relatedBySubject(tx, mail)), ...(ours?.sourceId ? [ours.sourceId] : [])];
  await tx.mail.add(mail, barred ? [] : body, threadKeys(mail), related);
  const event = await tx.record('mail.read', byRadar({ message: mail.id }), null, {
    status: mail.status,
    ...(backlog && { backlog }),
  });
  if (mail.invitation?.method === 'request' && !backlog && !isOwn(mail))
    await tx.record('invitation.read', byRadar({ event: event.number, message: mail.id }), null);

  for (const task of await tx.tasks.inThreadOf(mail.id)) {
    if (isOpen(task.state) || tx.specialists.forType(task.type)?.hearsWhenClosed)
      await queueTurn(tx, { taskId: task.id }, { kind: 'mail' }, byRadar({ event: event.number }));
  }
  if (mail.proposals.length > 0) {
    const job = { kind: 'admit', mailId: mail.id, cause: event.number } as const;
    // Dated by the mail, so that a backlog makes its tasks oldest first.
    await tx.work.add({ job, lane: backlog ? 'backlog' : 'mail', runAt: earliest(mail.sentAt, tx.now) });
  }
  return true;
}

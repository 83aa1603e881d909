import { isPrivateMail } from '../../core/delicate.ts';
import type { Mail } from '../../core/mail.ts';
import type { Sentence } from '../../core/reading.ts';
import { DAY, later } from '../../core/time/instant.ts';
import type { Transaction } from '../space.ts';

const KEPT_FOR = 14 * DAY;
const AT_A_TIME = 200;
/** Below this chance of any act, no specialist heeds a sentence. */
const DOES_SOMETHING = 0.3;

function matters({ text, acts }: Sentence, { proposals }: Mail): boolean {
  const isEvidence = proposals.some(({ evidence }) => evidence.some((one) => one.includes(text) || text.includes(one)));
  return isEvidence || Object.values(acts).some((chance) => chance >= DOES_SOMETHING);
}

/** The timer is apart from the sync, so that bodies go even when the mailbox can no longer be reached. */
export async function scheduleBodyDrop(tx: Transaction): Promise<void> {
  const [oldest] = await tx.copies.longestCached(1);
  if (!oldest) return;
  const runAt = later(oldest.since, KEPT_FOR);
  await tx.work.add({ key: 'drop-bodies', job: { kind: 'drop-bodies' }, lane: 'backlog', runAt });
}

/** Of a connected mailbox's older mail, Radar keeps the envelope and the sentences that tasks rest on. */
export async function dropOldBodies(tx: Transaction): Promise<void> {
  for (const { mailId, since } of await tx.copies.longestCached(AT_A_TIME)) {
    if (later(since, KEPT_FOR) > tx.now) break;
    const mail = await tx.mail.get(mailId);
    if (mail)
      await tx.mail.update({
        ...mail,
        sentences: mail.sentences.filter((one) => matters(one, mail)),
        trimmed: { private: isPrivateMail(mail) },
      });
    await tx.mail.dropBody(mailId);
    await tx.copies.markUncached(mailId);
  }
  await scheduleBodyDrop(tx);
}

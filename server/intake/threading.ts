import { createHash } from 'node:crypto';
import { isLooseReply, type Mail, participantsOf } from '../../core/mail.ts';
import { isReply } from '../../core/message.ts';
import { DAY, elapsed } from '../../core/time/instant.ts';

// A thread is all the mail that these two kinds of link connect. Both are symmetric, so the order of reading cannot matter.

export const LONGEST_SILENCE = 30 * DAY;
const MOST_REFERENCES = 100;

const REMINDER_LABEL = /^\W*(?:\w+ )?(?:reminder|notice|resending)(?: #?\d+)?\W+/i;

/** The same for every sending of one request: the same people, words, files and due dates. A reply has a thread already. */
function repeatKey(mail: Mail): string | undefined {
  const dues = mail.proposals.filter(({ type }) => type === 'request').map(({ due }) => due);
  if (dues.length === 0 || mail.sentences.length === 0 || mail.forged || isReply(mail)) return undefined;
  const people = participantsOf(mail).map(({ email }) => email);
  const words = [mail.subject.replace(REMINDER_LABEL, '').toLowerCase(), ...mail.sentences.map(({ text }) => text)];
  return createHash('sha256')
    .update(JSON.stringify([people, words, mail.attachments, dues]))
    .digest('base64url');
}

/** Mail that shares one of these is in one thread. */
export function threadKeys(mail: Mail): string[] {
  const { messageId, references, conversation, fingerprint } = mail;
  return [messageId, fingerprint, ...references.slice(-MOST_REFERENCES), conversation, repeatKey(mail)].flatMap(
    (key) => key || [],
  );
}

function answers(reply: Mail, earlier: Mail): boolean {
  const gap = elapsed(earlier.sentAt, reply.sentAt);
  if (!isLooseReply(reply) || gap < 0 || gap > LONGEST_SILENCE) return false;
  const wasThere = participantsOf(earlier).some(({ email }) => email === reply.from.email);
  // Someone reached through a list is not on the first mail, but writes back to its author.
  const writesBack = [...reply.to, ...reply.cc].some(({ email }) => email && email === earlier.from.email);
  return wasThere || (writesBack && !isLooseReply(earlier));
}

/** For two mails of the same subject: does one answer the other? */
export const linkedBySubject = (a: Mail, b: Mail): boolean => answers(a, b) || answers(b, a);

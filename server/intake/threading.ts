import { isLooseReply, type Mail, participantsOf } from '../../core/mail.ts';
import { DAY, elapsed } from '../../core/time/instant.ts';

// A thread is all the mail that these two kinds of link connect. Both are symmetric, so the order of reading cannot matter.

export const LONGEST_SILENCE = 30 * DAY;
const MOST_REFERENCES = 100;

/** Mail that shares one of these is in one thread. */
export const threadKeys = ({ messageId, references, conversation, fingerprint }: Mail): string[] =>
  [messageId, fingerprint, ...references.slice(-MOST_REFERENCES), conversation].flatMap((key) => key || []);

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

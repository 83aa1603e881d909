import { digestOfAll } from '../../core/digest.ts';
import type { Mail } from '../../core/mail.ts';
import { type Delivery, header, type Message } from '../../core/message.ts';
import type { Reading } from '../../core/reading.ts';
import type { Instant } from '../../core/time/instant.ts';

/** The sender is part of it, so that nobody can hide a mail by using its Message-ID first. */
export const mailIdOf = ({ messageId, from }: Pick<Message, 'messageId' | 'from'>): string =>
  digestOfAll(messageId, from.email);

/** Only the topmost result is the receiving server's own. The sender can write any below it. */
export function isForged(message: Message): boolean {
  const results = header(message, 'authentication-results') ?? '';
  if (/\b(?:dmarc|compauth)\s*=\s*fail\b/i.test(results)) return true;
  // A domain without a DMARC policy gets no verdict. Forwarding breaks one check, but leaves another that passes.
  return (
    /\b(?:spf|dkim)\s*=\s*(?:hard)?fail\b/i.test(results) &&
    !/\b(?:spf|dkim|dmarc|compauth|arc)\s*=\s*pass\b/i.test(results)
  );
}

export const labelsOf = ({ headers }: Message): string[] =>
  headers
    .flatMap(({ name, value }) => {
      if (name === 'msip_labels') return [...value.matchAll(/_Name=([^;]+)/gi)].map(([, label]) => label);
      return name === 'sensitivity' ? [value] : [];
    })
    .flatMap((label) => label?.trim() || []);

/** The first 22 bytes of a Thread-Index are the same all through a conversation. */
function conversationOf(message: Message): string | undefined {
  const index = Buffer.from(header(message, 'thread-index') ?? '', 'base64');
  return index.length >= 22 ? index.subarray(0, 22).toString('base64') : undefined;
}

/** What Radar keeps of a message. One without a date counts as sent `now`. */
export function toMail(
  { message, folder, source }: Delivery,
  { parts, ...reading }: Reading,
  now: Instant,
): Omit<Mail, 'backlog'> {
  const { messageId, references, subject, from, to, cc, replyTo, utcOffset, invitation, sentAt } = message;
  return {
    ...reading,
    id: mailIdOf(message),
    fingerprint: digestOfAll(
      from.email,
      to.map(({ email }) => email),
      sentAt ?? messageId,
      subject,
      parts,
    ),
    conversation: conversationOf(message),
    messageId,
    references,
    subject,
    from,
    to,
    cc,
    replyTo,
    utcOffset,
    invitation,
    sentAt: sentAt ?? now,
    folder,
    source,
    attachments: message.attachments.map(({ name }) => name),
    forged: folder !== 'sent' && isForged(message),
    byRadar: header(message, 'x-radar') === undefined ? undefined : 'other',
    important: /^(?:high|[12]\b)/i.test(header(message, 'importance') ?? header(message, 'x-priority') ?? ''),
    labels: labelsOf(message),
  };
}

import { createHash } from 'node:crypto';
import PostalMime, { type Address } from 'postal-mime';
import type { Message } from '../../core/message.ts';
import type { Person } from '../../core/person.ts';
import { dateOf } from './mail-date.ts';

const people = (addresses: Address[] = []): Person[] =>
  addresses
    .flatMap((one) => one.group ?? [one])
    .map(({ name, address = '' }) => ({ ...(name && { name }), email: address.toLowerCase() }));

export async function parseMime(bytes: Uint8Array): Promise<Message> {
  const mail = await PostalMime.parse(bytes);
  const headers = mail.headers.map(({ key, value }) => ({ name: key, value }));
  return {
    messageId: mail.messageId ?? `<${createHash('sha256').update(bytes).digest('hex')}@radar.invalid>`,
    references: `${mail.references} ${mail.inReplyTo}`.match(/<[^<>]+>/g) ?? [],
    subject: mail.subject ?? '',
    from: people(mail.from && [mail.from])[0] ?? { email: '' },
    to: people(mail.to),
    cc: people(mail.cc),
    replyTo: people(mail.replyTo),
    ...dateOf(headers),
    text: mail.text ?? null,
    html: mail.html ?? null,
    headers,
    attachments: mail.attachments.map((one) => ({
      name: one.filename ?? '',
      type: one.mimeType,
      bytes: Buffer.byteLength(one.content),
    })),
    encrypted: false,
  };
}

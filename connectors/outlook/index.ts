import type { MessageFields, OpenMessage } from '../../core/api/outlook.ts';
import type { Damaged, Message } from '../../core/message.ts';
import type { Person } from '../../core/person.ts';
import { toPerson } from '../formats/addresses.ts';
import { readEnvelope, toMessage } from '../formats/envelope.ts';
import { Unreadable } from '../formats/limits.ts';
import { parseEnvelope, parseMime } from '../formats/mime.ts';

export const SOURCE = 'outlook';

const tidied = ({ name, email }: Person): Person => toPerson(name, email);

/** The headers add what the fields lack: the thread, the sender's zone and whether the sender is genuine. */
async function fromFields({ headers, html, attachments, ...fields }: MessageFields): Promise<Message> {
  const envelope = headers?.trim() ? await parseEnvelope(Buffer.from(`${headers.trim()}\r\n\r\n`)) : readEnvelope([]);
  return toMessage(
    {
      ...envelope,
      messageId: fields.messageId || envelope.messageId,
      subject: fields.subject,
      from: envelope.from.email ? envelope.from : tidied(fields.from),
      to: fields.to.map(tidied),
      cc: fields.cc.map(tidied),
      sentAt: envelope.sentAt ?? fields.sentAt,
    },
    { text: null, html, attachments, encrypted: false },
  );
}

/** Decodes a message as the pane got it from Office.js. */
export async function decodeOpenMessage(open: OpenMessage): Promise<Message | Damaged> {
  try {
    return await ('eml' in open ? parseMime(Buffer.from(open.eml, 'base64')) : fromFields(open));
  } catch (error) {
    if (error instanceof Unreadable) return { source: SOURCE, cause: error.message };
    throw error;
  }
}

import type { Message } from '../../core/message.ts';
import type { Person } from '../../core/person.ts';
import { isAddress, parsePeople, toPerson } from './addresses.ts';
import { type Envelope, readEnvelope } from './envelope.ts';
import { parseEnvelope } from './mime.ts';
import { instantFrom, type MsgItem, type Property } from './msg-item.ts';

const IMPORTANCE = ['low', undefined, 'high'];
const SENSITIVITY = [undefined, 'Personal', 'Private', 'Company-Confidential'];
const AUTOMATIC_CLASS = /^report\.|^ipm\.note\.rules\./;
const EXCHANGE_BANNER = /^Microsoft Mail Internet Headers.*\r?\n/;

const addressIn = (item: MsgItem, ...properties: Property[]): string | undefined =>
  properties.map((property) => item.text(property)).find(isAddress);

const recipient = (item: MsgItem): Person =>
  toPerson(item.text('displayName'), addressIn(item, 'smtpAddress', 'address'));

const recipientsOf = (item: MsgItem, type: 'to' | 'cc'): Person[] =>
  item.recipients
    .filter(({ fields }) => (fields.recipType ?? 'to') === type)
    .map(recipient)
    .filter(({ name, email }) => name || email);

/** Inside Exchange a sender is a directory path. Their address may stand wherever else the file names them. */
function authorOf(item: MsgItem): Person {
  const name = item.text('authorName') ?? item.text('senderName');
  const path = (item.text('authorAddress') ?? item.text('senderAddress'))?.toLowerCase();
  const isAlso = (role: Property): boolean => item.text(role) === name;
  const asRecipient = path && item.recipients.find((one) => one.text('address')?.toLowerCase() === path);
  const address =
    addressIn(item, 'authorSmtpAddress', 'authorAddress') ||
    (isAlso('senderName') && addressIn(item, 'senderSmtpAddress', 'senderAddress')) ||
    (name && isAlso('creatorName') && addressIn(item, 'creatorSmtpAddress')) ||
    (asRecipient && recipient(asRecipient).email);
  return toPerson(name, address);
}

/** Mail that never left Exchange has no transport headers. These properties say the same things. */
function impliedHeaders(item: MsgItem): Message['headers'] {
  return Object.entries({
    'message-id': item.text('messageId'),
    references: item.text('references'),
    'in-reply-to': item.text('inReplyTo'),
    importance: IMPORTANCE[item.number('importance') ?? 1],
    sensitivity: SENSITIVITY[item.number('sensitivity') ?? 0],
    msip_labels: item.namedText('msip_labels'),
    'auto-submitted': AUTOMATIC_CLASS.test(item.messageClass) ? 'auto-replied' : undefined,
  }).flatMap(([name, value]) => (value ? { name, value } : []));
}

const resolved = (own: Person[], stated: Person[]): Person[] =>
  stated.length > 0 && (own.length === 0 || own.some(({ email }) => !email)) ? stated : own;

export async function msgEnvelope(item: MsgItem): Promise<Envelope> {
  const transport = item.text('transportHeaders')?.replace(EXCHANGE_BANNER, '') ?? '';
  const { headers } = await parseEnvelope(Buffer.from(transport));
  const missing = impliedHeaders(item).filter(({ name }) => !headers.some((stated) => stated.name === name));
  const stated = readEnvelope([...headers, ...missing]);
  const author = authorOf(item);
  const { clientSubmitTime, messageDeliveryTime, creationTime } = item.fields;
  const replyNames = (item.text('replyNames') ?? '').split(';').flatMap(parsePeople);
  return {
    ...stated,
    subject: item.text('subject')?.trim() ?? stated.subject,
    from: stated.from.email ? { ...author, ...stated.from } : author,
    to: resolved(recipientsOf(item, 'to'), stated.to),
    cc: resolved(recipientsOf(item, 'cc'), stated.cc),
    replyTo: stated.replyTo.length > 0 ? stated.replyTo : replyNames,
    sentAt:
      stated.sentAt ?? [clientSubmitTime, messageDeliveryTime, creationTime].map(instantFrom).find(Boolean) ?? null,
  };
}

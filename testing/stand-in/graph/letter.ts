import type { Message, Recipient } from '@microsoft/microsoft-graph-types';

/** A mail as a test writes it. People are `address` or `Name <address>`. */
export interface Letter {
  from?: string;
  to?: string[];
  cc?: string[];
  replyTo?: string[];
  subject?: string;
  text?: string;
  html?: string;
  messageId?: string;
  /** When it was sent and received. */
  at?: string;
  headers?: Record<string, string>;
  /** Served in place of the MIME that the other fields make. */
  mime?: string;
}

export function toRecipient(person: string): Recipient {
  const [, name, address] = /^(.*) <(.+)>$/.exec(person) ?? [];
  return { emailAddress: address ? { name, address } : { address: person } };
}

export const addressIn = (recipient?: Recipient | null): string =>
  recipient?.emailAddress?.address?.toLowerCase() ?? '';

const encoded = (text: string): string =>
  /^[ -~]*$/.test(text) ? text : `=?utf-8?B?${Buffer.from(text).toString('base64')}?=`;

const listed = (people?: (Recipient | null | undefined)[] | null): string =>
  (people ?? []).map((one) => `${encoded(one?.emailAddress?.name ?? '')} <${addressIn(one)}>`.trim()).join(', ');

export function toMime(message: Message): string {
  const headers = [
    ['From', listed([message.from])],
    ['To', listed(message.toRecipients)],
    ['Cc', listed(message.ccRecipients)],
    ['Reply-To', listed(message.replyTo)],
    ['Subject', encoded(message.subject ?? '')],
    ['Date', new Date(message.sentDateTime ?? 0).toUTCString().replace('GMT', '+0000')],
    ['Message-ID', message.internetMessageId],
    ...(message.internetMessageHeaders ?? []).map(({ name, value }) => [name, value]),
    ['Content-Type', `text/${message.body?.contentType === 'html' ? 'html' : 'plain'}; charset=utf-8`],
    ['Content-Transfer-Encoding', 'base64'],
  ];
  const head = headers.flatMap(([name, value]) => (value ? `${name}: ${value}\r\n` : [])).join('');
  return `${head}\r\n${Buffer.from(message.body?.content ?? '').toString('base64')}\r\n`;
}

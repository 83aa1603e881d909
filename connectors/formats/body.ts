import type { Message } from '../../core/message.ts';
import type { Person } from '../../core/person.ts';

export type Body = Pick<Message, 'text' | 'html' | 'attachments' | 'encrypted' | 'invitation'>;

const PGP_ARMOUR = /^-----BEGIN PGP MESSAGE-----/m;
const SEALED_TYPES = ['application/pgp-encrypted', 'application/x-microsoft-rpmsg-message'];

/** PGP or rights-protected mail, whose readable text is only a notice. */
export const isSealed = ({ text, attachments }: Pick<Body, 'text' | 'attachments'>): boolean =>
  PGP_ARMOUR.test(text ?? '') ||
  attachments.some(({ name, type }) => SEALED_TYPES.includes(type) || /\.rpmsg$/i.test(name));

/** Null for a body with nothing in it. */
export const tidy = (text: string | null | undefined): string | null =>
  text?.trim()
    ? text
        .replace(/\r\n?/g, '\n')
        .replaceAll('\0', '')
        .replace(/^\ufeff/, '')
    : null;

const asHtml = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('\n', '<br>\n');

/** Adds plain text to the end of each form that the body has. */
export function withText(body: Body, addition: string): Body {
  const text = body.text === null && body.html !== null ? null : `${body.text ?? ''}\n\n${addition}`.trimStart();
  if (body.html === null) return { ...body, text };
  const end = body.html.search(/<\/body\s*>/i);
  const [before, after] = end < 0 ? [body.html, ''] : [body.html.slice(0, end), body.html.slice(end)];
  return { ...body, text, html: `${before}<div>${asHtml(addition)}</div>${after}` };
}

const listed = (people: Person[]): string =>
  people.map(({ name, email }) => (name && email ? `${name} <${email}>` : (name ?? email))).join('; ');

/** html-to-text is slow to load and seldom needed. */
const plainText = async (html: string): Promise<string> =>
  (await import('html-to-text')).convert(html, { wordwrap: false, limits: { maxDepth: 200 } });

async function asForward({ from, sentAt, subject, to, cc, text, html }: Message): Promise<string> {
  const date = sentAt && new Date(sentAt).toUTCString();
  const fields = Object.entries({ From: listed([from]), Date: date, Subject: subject, To: listed(to), Cc: listed(cc) });
  return [
    '---------- Forwarded message ----------',
    ...fields.filter(([, value]) => value).map(([name, value]) => `${name}: ${value}`),
    '',
    text ?? (await plainText(html ?? '')),
  ].join('\n');
}

/** Attached mail goes below the text, as if forwarded inline, so that it is never taken for the sender's own words. */
export const withForwards = async (body: Body, forwards: Message[]): Promise<Body> =>
  forwards.length === 0 ? body : withText(body, (await Promise.all(forwards.map(asForward))).join('\n\n'));

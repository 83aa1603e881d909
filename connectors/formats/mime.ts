import type { Attachment, Email } from 'postal-mime';
import type { Message } from '../../core/message.ts';
import { type Body, isSealed, tidy, withForwards, withText } from './body.ts';
import { asBuffer, decodeText, repairText, undoSaving } from './charset.ts';
import { type Envelope, readEnvelope, toMessage } from './envelope.ts';
import { checkSize, MAX_FORWARD_DEPTH, Unreadable } from './limits.ts';
import { contentType, readHead, readParts } from './mime-parts.ts';
import { signedContent } from './smime.ts';

const SMIME = /^application\/(?:x-)?pkcs7-mime/i;
const SIGNATURE = /^application\/(?:x-)?(?:pkcs7|pgp)-signature$/;
const REPORT = /^message\/(?:global-)?(?:delivery-status|disposition-notification|feedback-report)$/;
const MAIL = /^message\/(?:rfc822|global)$/;
const CALENDAR = /^(?:text\/calendar|application\/ics)$/;

const bytesOf = ({ content }: Attachment): Buffer =>
  typeof content === 'string' ? Buffer.from(content) : asBuffer(content);

const envelopeOf = ({ headers }: Email): Envelope =>
  readEnvelope(headers.map(({ key, value }) => ({ name: key.trim(), value })));

function calendarIn({ attachments }: Email): string | undefined {
  const part = attachments.find(({ mimeType, filename }) => CALENDAR.test(mimeType) || /\.ics$/i.test(filename ?? ''));
  return part && repairText(decodeText(undoSaving(bytesOf(part))));
}

/** An S/MIME part, which holds either a signed MIME entity or nothing that Radar can read. */
export async function readSmime(bytes: Buffer, depth: number): Promise<Body> {
  if (depth > MAX_FORWARD_DEPTH)
    throw new Unreadable(`The message is signed more than ${MAX_FORWARD_DEPTH} times over`);
  const content = signedContent(bytes);
  return content ? readEntity(content, depth + 1) : { text: null, html: null, attachments: [], encrypted: true };
}

/** The body of a MIME entity that has no mail headers of its own. */
export const readEntity = async (bytes: Buffer, depth: number): Promise<Body> =>
  bodyOf(await readParts(bytes), null, depth);

/** Attached mail that cannot be read stays listed as an attachment, and does not spoil the mail around it. */
export async function readAttached(files: Buffer[], depth: number): Promise<Message[]> {
  const forwards: Message[] = [];
  for (const bytes of depth < MAX_FORWARD_DEPTH ? files : []) {
    const message = await readMessage(bytes, depth + 1).catch(() => undefined);
    if (message) forwards.push(message);
  }
  return forwards;
}

async function bodyOf(mail: Email, utcOffset: number | null, depth: number): Promise<Body> {
  const parts = (type: RegExp, name?: RegExp): Buffer[] =>
    mail.attachments.filter(({ mimeType, filename }) => type.test(mimeType) || name?.test(filename ?? '')).map(bytesOf);

  const [smime] = parts(SMIME, /^smime\.p7m$/i);
  if (smime && (SMIME.test(contentType(mail)) || !(mail.text || mail.html))) return readSmime(smime, depth);

  const attachments = mail.attachments
    .filter(({ mimeType }) => !SIGNATURE.test(mimeType))
    .map((part) => ({ name: repairText(part.filename ?? ''), type: part.mimeType, bytes: bytesOf(part).length }));
  const text = tidy(mail.text);
  const calendar = calendarIn(mail);
  const invitation = calendar && (await import('./invitation.ts')).parseInvitation(calendar, utcOffset);
  const encrypted = isSealed({ text, attachments });
  const body = { text, html: tidy(mail.html), attachments, encrypted, ...(invitation && { invitation }) };

  // A report names the recipient in its own part. The mail that it returns is evidence, not a forward.
  const [report] = parts(REPORT);
  if (report) return withText(body, tidy(decodeText(report)) ?? '');
  return withForwards(body, await readAttached(parts(MAIL, /\.eml$/i), depth));
}

async function readMessage(bytes: Buffer, depth: number): Promise<Message> {
  const mail = await readParts(bytes);
  const envelope = envelopeOf(mail);
  return toMessage(envelope, await bodyOf(mail, envelope.utcOffset, depth));
}

/** Decodes an Internet mail. Rejects with `Unreadable`, which names the cause, past a limit or when parts are lost. */
export async function parseMime(bytes: Uint8Array): Promise<Message> {
  checkSize(bytes.length);
  return readMessage(asBuffer(bytes), 0);
}

/** What `parseMime` would make of the headers. */
export const parseEnvelope = async (bytes: Buffer): Promise<Envelope> => envelopeOf(await readHead(bytes));

/** The whole of a mail's own iCalendar part, of which `parseMime` gives the outline. */
export const parseCalendarPart = async (bytes: Buffer): Promise<string | undefined> =>
  calendarIn(await readParts(bytes));

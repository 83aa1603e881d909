import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import PostalMime, { type Email } from 'postal-mime';
import { couldBeWestern, decodeText, repairText, undoSaving } from './charset.ts';
import { MAX_HEADER_MB, MAX_PART_DEPTH, MAX_PARTS, MB, Unreadable } from './limits.ts';

const OPTIONS = {
  forceRfc822Attachments: true,
  maxNestingDepth: MAX_PART_DEPTH,
  maxPartCount: MAX_PARTS,
  maxHeadersSize: MAX_HEADER_MB * MB,
};

const LIMIT_CAUSES: Record<string, string> = {
  EMAXNESTINGDEPTH: `The message is nested too deeply: the limit is ${MAX_PART_DEPTH} levels`,
  EMAXPARTCOUNT: `The message has too many parts: the limit is ${MAX_PARTS}`,
  EMAXHEADERSIZE: `The headers are too large: the limit is ${MAX_HEADER_MB} MB`,
};

const CONTENT_TYPE = /^content-type:.*(?:\r?\n[ \t].*){0,8}/gim;
const CHARSET = /charset\s?=\s?["']?([\w-]+)/i;
const BOUNDARY = /^multipart\/.*?boundary\s?=\s?(?:"([^"]+)"|([^\s;]+))/i;
/** Blank lines, and the line that an mbox puts before each message. */
const LEAD_IN = /^\s*(?:>?From (?![ \t]*:).*\r?\n)?/;

/** Where the blank line after the headers ends, or -1. */
export function headersEnd(bytes: Buffer): number {
  for (let at = bytes.indexOf(0x0a); at >= 0; at = bytes.indexOf(0x0a, at + 1)) {
    if (bytes[at + 1] === 0x0a) return at + 2;
    if (bytes[at + 1] === 0x0d && bytes[at + 2] === 0x0a) return at + 3;
  }
  return -1;
}

export function fromFirstHeader(saved: Buffer): Buffer {
  const bytes = undoSaving(saved);
  return bytes.subarray(LEAD_IN.exec(bytes.toString('latin1', 0, 1024))?.[0].length);
}

/** Old mailers write raw headers in the charset of the body. */
function withUtf8Headers(bytes: Buffer): Buffer {
  const end = headersEnd(bytes);
  const head = end < 0 ? bytes : bytes.subarray(0, end);
  if (isUtf8(head) || head.length > OPTIONS.maxHeadersSize) return bytes;
  const declared = CHARSET.exec(head.toString('latin1'))?.[1];
  return Buffer.concat([Buffer.from(decodeText(head, declared)), bytes.subarray(head.length)]);
}

async function split(bytes: Buffer): Promise<Email> {
  try {
    return await PostalMime.parse(bytes, OPTIONS);
  } catch (error) {
    const cause = error instanceof Error && 'code' in error && LIMIT_CAUSES[String(error.code)];
    throw cause ? new Unreadable(cause) : error;
  }
}

const relabelled = (bytes: Buffer, change: (header: string) => string): Buffer =>
  Buffer.from(bytes.toString('latin1').replace(CONTENT_TYPE, change), 'latin1');

export const contentType = ({ headers }: Email): string =>
  headers.find(({ key }) => key === 'content-type')?.value ?? '';

/** A multipart whose boundary never comes would otherwise read as an empty mail. */
async function splitOrPlain(bytes: Buffer): Promise<Email> {
  const mail = await split(bytes);
  if (mail.text || mail.html || mail.attachments.length > 0) return mail;
  const [, quoted, bare] = BOUNDARY.exec(contentType(mail)) ?? [];
  if (!(quoted ?? bare) || bytes.includes(`\n--${quoted ?? bare}`)) return mail;
  const { text } = await split(relabelled(bytes, () => 'Content-Type: text/plain'));
  if (text?.trim() && !/^content-type:/im.test(text)) return { ...mail, text };
  throw new Unreadable('The parts of the message are missing: the file is cut short or damaged');
}

/** A few bad bytes in much good text are damage. Many are a wrong label. */
function better(labelled: string | undefined, unlabelled = ''): string | undefined {
  if (!labelled?.includes('\ufffd')) return labelled;
  const lost = labelled.split('\ufffd').length - 1;
  const mostlyLost = lost * 3 > labelled.replace(/[^\x80-\uffff]+/g, '').length;
  return mostlyLost || !couldBeWestern(unlabelled) ? unlabelled : labelled;
}

/** Exchange writes delivery reports in UTF-7, which postal-mime leaves as it is. */
function isUtf7(bytes: Buffer): boolean {
  const opening = bytes.toString('latin1', 0, 16_384);
  const firstText = /utf-7/i.test(opening) && opening.match(CONTENT_TYPE)?.find((type) => /text\//i.test(type));
  return /utf-7$/i.test(CHARSET.exec(firstText || '')?.[1] ?? '');
}

/** The headers, text and attachments of a MIME entity, with wrong charset labels overruled. */
export async function readParts(saved: Buffer): Promise<Email> {
  const bytes = withUtf8Headers(fromFirstHeader(saved));
  const mail = await splitOrPlain(bytes);
  let { text, html } = mail;
  if (text?.includes('\ufffd') || html?.includes('\ufffd')) {
    const unlabelled = await split(relabelled(bytes, (type) => type.replace(CHARSET, (all) => `x-${all}`)));
    [text, html] = [better(text, unlabelled.text), better(html, unlabelled.html)];
  }
  if (text && isUtf7(bytes)) text = iconv.decode(Buffer.from(text), 'utf-7');
  return { ...mail, text: text && repairText(text), html: html && repairText(html) };
}

/** The headers alone. `bytes` need not reach beyond them. */
export function readHead(saved: Buffer): Promise<Email> {
  const bytes = fromFirstHeader(saved);
  const end = headersEnd(bytes);
  return split(withUtf8Headers(end < 0 ? bytes : bytes.subarray(0, end)));
}

import { extname } from 'node:path';
import { isCompoundFile } from '../formats/compound-file.ts';
import { fromFirstHeader } from '../formats/mime-parts.ts';

/** Enough of a file to tell what it is, and to hold the headers of nearly every mail. */
export const HEAD_BYTES = 16_384;

const MAIL_FIELDS =
  'from|to|cc|subject|date|message-id|received|return-path|delivered-to|mime-version|content-type|' +
  'dkim-signature|arc-seal|authentication-results';
const MAIL_FIELD = new RegExp(`^(?:${MAIL_FIELDS})[ \\t]*:`, 'gim');
const ANY_FIELD = /^[\w-][!-9;-~]*[ \t]*:/;
const EMLX_COUNT = /^(\d{1,10}) *\r?\n/;

export function isMime(head: Buffer): boolean {
  const [fields = ''] = fromFirstHeader(head.subarray(0, HEAD_BYTES))
    .toString('latin1')
    .split(/\n\r?\n/, 1);
  return ANY_FIELD.test(fields) && (fields.match(MAIL_FIELD) ?? []).length >= 2;
}

/** Apple Mail puts a byte count before the message, and a property list after it. */
export function withoutEmlxFrame(bytes: Buffer): Buffer {
  const [line, count] = EMLX_COUNT.exec(bytes.toString('latin1', 0, 32)) ?? [];
  return line ? bytes.subarray(line.length, line.length + Number(count)) : bytes;
}

export const isDataFile = (path: string, head: Buffer): boolean =>
  head.toString('latin1', 0, 4) === '!BDN' || /\.(?:pst|ost|olm)$/i.test(path);

export const isSingleMail = (head: Buffer): boolean => isCompoundFile(head) || isMime(withoutEmlxFrame(head));

/** Why a file is not read, and what to do about it. */
export function whyNotMail(path: string, head: Buffer): string {
  if (extname(path).toLowerCase() === '.olm') {
    return 'Radar cannot open an Outlook for Mac archive. Drag a folder from Outlook to the Finder, and give the .mbox that this makes';
  }
  if (isDataFile(path, head)) {
    return 'Radar cannot open an Outlook data file (.pst or .ost). Drag the messages from Outlook into a folder, or convert it with "readpst -e", and give that folder';
  }
  if (head.length === 0) return 'The file is empty';
  const isPacked = ['504b0304', '1f8b', '377abcaf'].some((magic) => head.toString('hex', 0, 4).startsWith(magic));
  if (/\.(?:zip|t?gz|tar|7z|rar)$/i.test(path) || (isPacked && !/\.(?:doc|xls|ppt)x$/i.test(path))) {
    return 'This is a compressed archive. Unpack it, and give the folder';
  }
  return 'This is not mail: it has no mail headers. Radar reads .eml, .msg, .emlx, mbox and Maildir';
}

import type { Damaged, Delivery, Message } from '../../core/message.ts';
import type { ExportEntry, ExportPort, Heading } from '../../core/ports/export.ts';
import { isCompoundFile } from '../formats/compound-file.ts';
import { Unreadable } from '../formats/limits.ts';
import { parseEnvelope, parseMime } from '../formats/mime.ts';
import { fromFirstHeader, headersEnd } from '../formats/mime-parts.ts';
import { damaged } from './damage.ts';
import { unescapeMbox } from './mbox.ts';
import { readSlice } from './read-slice.ts';
import { HEAD_BYTES, isMime, whyNotMail, withoutEmlxFrame } from './sniff.ts';
import { list } from './walk.ts';

const readEntry = ({ path, range }: ExportEntry, most = Infinity): Buffer =>
  readSlice(path, range?.start, Math.min(most, range ? range.end - range.start : Infinity));

async function readMessage(entry: ExportEntry): Promise<Message> {
  const stored = readEntry(entry);
  // Loaded on demand, so that other mail does not wait for its libraries.
  if (isCompoundFile(stored)) return (await import('../formats/msg.ts')).parseMsg(stored);
  const bytes = entry.range ? unescapeMbox(stored) : withoutEmlxFrame(stored);
  if (!isMime(bytes)) throw new Unreadable(whyNotMail(entry.path, bytes));
  return parseMime(bytes);
}

/** The start of the file will do, unless the headers run on past it or the id has to be made from the content. */
async function readHeading(entry: ExportEntry): Promise<Heading> {
  const head = withoutEmlxFrame(readEntry(entry, HEAD_BYTES));
  const envelope = isMime(head) && headersEnd(fromFirstHeader(head)) >= 0 ? await parseEnvelope(head) : undefined;
  const { messageId, sentAt, utcOffset, from, to, cc } = envelope?.messageId ? envelope : await readMessage(entry);
  return { messageId, sentAt, utcOffset, from, to, cc };
}

async function load(entry: ExportEntry): Promise<Delivery | Damaged> {
  const { source, folder } = entry;
  try {
    return { message: await readMessage(entry), folder: folder === 'unwanted' ? 'filed' : folder, source };
  } catch (error) {
    return damaged(source, error);
  }
}

/** Mail saved as .eml, .msg, .emlx, mbox or Maildir. */
export const exportFiles: ExportPort = {
  list,
  load,
  peek: (entry) => readHeading(entry).catch((error: unknown) => damaged(entry.source, error)),
};

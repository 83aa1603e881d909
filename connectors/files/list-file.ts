import { basename } from 'node:path';
import type { ExportEntry } from '../../core/ports/export.ts';
import { undoSaving } from '../formats/charset.ts';
import { directoryOffset, isCompoundFile } from '../formats/compound-file.ts';
import { Unreadable } from '../formats/limits.ts';
import { isFlaggedUnwanted, type Kind, kindWithin, notedKind } from './folder-kind.ts';
import { type MboxMessage, mboxStart, scanMbox } from './mbox.ts';
import { readSlice } from './read-slice.ts';
import { HEAD_BYTES, isDataFile, isMime, isSingleMail, whyNotMail } from './sniff.ts';

/** Where a file or folder lies. */
export interface Place {
  /** Of the folder around it. Undefined for a path that the user gave. */
  kind?: Kind;
  /** In a Maildir's `cur` or `new`, where every file is one message. */
  inMaildir?: boolean;
  /** In an Apple Mail `.mbox` folder, whose inner names mean nothing. */
  inBundle?: boolean;
}

export const MESSAGE_NAME = /\.(?:eml|emlx|msg)$/i;
export const MBOX_NAME = /\.(?:mbox|mbx)$/i;

/** Old Office files and thumbnail caches share the container. A message's streams have names that begin "__". */
const isOutlookItem = (path: string, head: Buffer): boolean =>
  head.length >= 512 && readSlice(path, directoryOffset(head), 512).includes('__', 0, 'utf16le');

async function* listMbox(path: string, head: Buffer, place: Place, single: ExportEntry): AsyncGenerator<ExportEntry> {
  const isMessageFile = MESSAGE_NAME.test(path);
  const kind = place.inBundle || isMessageFile ? single.folder : kindWithin(place.kind, basename(path));
  const entry = ({ range, head }: MboxMessage, number: number): ExportEntry => ({
    source: `${path}#${number}`,
    path,
    range,
    folder: notedKind(head) ?? kind,
  });

  // One message is held back, because a lone .eml that merely begins with a "From " line is no mbox.
  let held: MboxMessage | undefined;
  let count = 0;
  for await (const message of scanMbox(path, head)) {
    if (held) yield entry(held, count);
    held = message;
    count += 1;
  }
  if (held) yield count === 1 && isMessageFile ? single : entry(held, count);
}

/** The messages in a file, going by its content. Throws if it should have been mail and is not. */
export async function* listFile(path: string, place: Place): AsyncGenerator<ExportEntry> {
  const head = readSlice(path, 0, HEAD_BYTES);
  const isMboxName = MBOX_NAME.test(path);
  const isNamed = place.kind === undefined;
  const expected = isNamed || place.inMaildir || MESSAGE_NAME.test(path) || (isMboxName && head.length > 0);
  const folder = isFlaggedUnwanted(path) ? 'unwanted' : (notedKind(head) ?? place.kind ?? 'inbox');
  const single: ExportEntry = { source: path, path, folder };

  if (!place.inMaildir && mboxStart(undoSaving(head)) >= 0 && (isMime(head) || isMboxName)) {
    if (mboxStart(head) >= 0 && head.includes('\n')) yield* listMbox(path, head, place, single);
    else if (MESSAGE_NAME.test(path)) yield single;
    else
      throw new Unreadable('This mbox was saved as UTF-16 or with old Mac line ends. Save it as UTF-8 with LF or CRLF');
  } else if (isSingleMail(head)) {
    if (expected || !isCompoundFile(head) || isOutlookItem(path, head)) yield single;
  } else if (expected || isDataFile(path, head)) throw new Unreadable(whyNotMail(path, head));
}

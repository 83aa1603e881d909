import { createReadStream } from 'node:fs';
import { MB } from '../formats/limits.ts';

export interface MboxMessage {
  /** From its "From " line up to the next. */
  range: { start: number; end: number };
  head: Buffer;
}

/** Not every writer escapes "From " in a body, so the line must hold a time (or nothing) and be followed by a header. */
const SEPARATOR = /^From (?:-? ?|.{0,300}\d:\d\d.{0,60})\r?\n>?[\w-][!-9;-~]*[ \t]*:/;
/** An attached mail may keep a "From " line of its own, straight after its part's headers. */
const PART_OPENING = /message\/rfc822.*\r?\n(?:.+\r?\n){0,8}\r?\n$/i;
const [LOOK_BEHIND, LOOK_AHEAD] = [512, 2048];

/** Where the first "From " line stands, past a byte order mark and blank lines. -1 when the file is no mbox. */
export function mboxStart(head: Buffer): number {
  return /^(?:\xef\xbb\xbf)?\s*(?=From (?![ \t]*:))/.exec(head.toString('latin1', 0, 256))?.[0].length ?? -1;
}

const separates = (window: Buffer, at: number): boolean =>
  SEPARATOR.test(window.toString('latin1', at, at + LOOK_AHEAD)) &&
  !PART_OPENING.test(window.toString('latin1', Math.max(0, at - LOOK_BEHIND), at));

/** Each chunk with the end of the one before, so that every line is seen once with what surrounds it. */
async function* windows(path: string): AsyncGenerator<{ bytes: Buffer; offset: number; from: number; to: number }> {
  let [bytes, offset, from] = [Buffer.alloc(0), 0, 0];
  for await (const chunk of createReadStream(path, { highWaterMark: MB })) {
    bytes = Buffer.concat([bytes, chunk]);
    const to = Math.max(from, bytes.length - LOOK_AHEAD);
    yield { bytes, offset, from, to };
    const dropped = Math.max(0, to - LOOK_BEHIND);
    [bytes, offset, from] = [bytes.subarray(dropped), offset + dropped, to - dropped];
  }
  yield { bytes, offset, from, to: bytes.length };
}

/** Finds the messages of an mbox of any size, in constant memory. */
export async function* scanMbox(path: string, firstHead: Buffer): AsyncGenerator<MboxMessage> {
  let start = mboxStart(firstHead);
  let head = firstHead.subarray(start);
  let size = 0;
  for await (const { bytes, offset, from, to } of windows(path)) {
    for (let at = bytes.indexOf('\nFrom ', from); at >= 0 && at < to; at = bytes.indexOf('\nFrom ', at + 1)) {
      const end = offset + at + 1;
      if (end <= start || !separates(bytes, at + 1)) continue;
      yield { range: { start, end }, head };
      [start, head] = [end, bytes.subarray(at + 1, at + LOOK_AHEAD)];
    }
    size = offset + bytes.length;
  }
  yield { range: { start, end: size }, head };
}

/** Takes off the blank line that ends a message, and one ">" from each escaped "From ", as mboxrd and mboxo need. */
export function unescapeMbox(stored: Buffer): Buffer {
  const blank = /\n(\r?\n)$/.exec(stored.subarray(-3).toString('latin1'))?.[1] ?? '';
  const bytes = stored.subarray(0, stored.length - blank.length);
  if (!bytes.includes('>From ')) return bytes;
  return Buffer.from(bytes.toString('latin1').replace(/\n>(>*From )/g, '\n$1'), 'latin1');
}

import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { checkSize } from '../formats/limits.ts';

/** Up to `length` bytes from `start`. It is synchronous: a trip to the thread pool costs more than reading a mail. */
export function readSlice(path: string, start = 0, length = Infinity): Buffer {
  const file = openSync(path, 'r');
  try {
    const size = Math.max(0, Math.min(length, fstatSync(file).size - start));
    checkSize(size);
    const bytes = Buffer.allocUnsafe(size);
    let filled = 0;
    for (let got = 1; got > 0 && filled < size; filled += got) {
      got = readSync(file, bytes, filled, size - filled, start + filled);
    }
    return bytes.subarray(0, filled);
  } finally {
    closeSync(file);
  }
}

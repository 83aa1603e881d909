import { readFile } from 'node:fs/promises';

function decode(bytes: Buffer): string {
  const marks: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' };
  try {
    return new TextDecoder(marks[bytes.toString('hex', 0, 2)] ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

/** A file that someone wrote by hand, whichever encoding and line ends their editor gave it. */
export const readTextFile = async (path: string): Promise<string> =>
  decode(await readFile(path)).replace(/\r\n?/g, '\n');

import { readFile } from 'node:fs/promises';

function decode(bytes: Buffer): string {
  const marks: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' };
  try {
    return new TextDecoder(marks[bytes.toString('hex', 0, 2)] ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

/** A file that someone wrote by hand, whichever encoding and line ends their editor or PowerShell gave it. */
export const textIn = (bytes: Buffer): string => decode(bytes).replace(/\r\n?/g, '\n');

export const readTextFile = async (path: string): Promise<string> => textIn(await readFile(path));

import { isAscii, isUtf8 } from 'node:buffer';
import chardet from 'chardet';
import iconv from 'iconv-lite';

const WESTERN = 'windows-1252';
const JAPANESE_ESCAPE = '\u001b$B';
const NON_LATIN = /^(?:shift_jis|euc-|gb|big5|koi8|windows-125[1356]|iso-8859-[5-8])/i;
const ENOUGH_TO_GUESS = 32_768;

export const asBuffer = (bytes: Uint8Array | ArrayBuffer): Buffer =>
  bytes instanceof Uint8Array ? Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength) : Buffer.from(bytes);

function decodeCleanly(bytes: Buffer, charset: string | undefined): string | undefined {
  const text = charset && iconv.encodingExists(charset) ? iconv.decode(bytes, charset) : undefined;
  return text?.includes('\ufffd') ? undefined : text;
}

/** Western text has a high byte here and there. Other scripts have whole words of them. */
function guessCharset(bytes: Buffer): string | undefined {
  const sample = bytes.toString('latin1', 0, ENOUGH_TO_GUESS);
  const runs = sample.match(/[\x80-\xff]+/g) ?? [];
  const words = runs.filter((run) => new Set(run).size >= 3);
  if (words.join('').length * 2 <= runs.join('').length) return undefined;
  const foreign = sample.split(/[\n<>]/).filter((line) => /[\x80-\xff]/.test(line));
  const guesses = chardet.analyse(Buffer.from(foreign.join(' '), 'latin1'));
  return guesses.find(({ name, confidence }) => confidence >= 20 && NON_LATIN.test(name))?.name;
}

/** The bytes outrank the label: text that is valid UTF-8 is so by design, not by chance. */
export function decodeText(bytes: Buffer, declared?: string): string {
  if (isAscii(bytes) && bytes.includes(JAPANESE_ESCAPE)) return new TextDecoder('iso-2022-jp').decode(bytes);
  if (isUtf8(bytes)) return bytes.toString();
  return decodeCleanly(bytes, declared) ?? decodeCleanly(bytes, guessCharset(bytes)) ?? iconv.decode(bytes, WESTERN);
}

/** The byte behind each character of Windows-1252 that is not its own code point. */
const WESTERN_BYTES = new Map(
  Array.from({ length: 32 }, (_, index) => Buffer.of(0x80 + index)).map((byte) => [
    iconv.decode(byte, WESTERN),
    byte.toString('latin1'),
  ]),
);
WESTERN_BYTES.delete('\ufffd');
const BEYOND_WESTERN = new RegExp(`[^\\0-\\xff${[...WESTERN_BYTES.keys()].join('')}]`);

export const couldBeWestern = (text: string): boolean => !BEYOND_WESTERN.test(text);

/** Undoes a mistaken reading as Windows-1252, which is what a missing, unknown or ASCII label leads to. */
export function repairText(text: string): string {
  const plain = !/[\x80-\uffff]/.test(text) && !text.includes(JAPANESE_ESCAPE);
  if (plain || !couldBeWestern(text)) return text;
  const latin = text.replace(/[\u0100-\uffff]/g, (letter) => WESTERN_BYTES.get(letter) ?? letter);
  const repaired = decodeText(Buffer.from(latin, 'latin1'));
  return repaired.includes('\ufffd') ? text : repaired;
}

function wideEncoding(bytes: Buffer): 'utf-16le' | 'utf-16be' | undefined {
  const [a, b, c, d] = bytes;
  if ((a === 0xff && b === 0xfe) || (a && b === 0 && c && d === 0)) return 'utf-16le';
  if ((a === 0xfe && b === 0xff) || (a === 0 && b && c === 0 && d)) return 'utf-16be';
  return undefined;
}

/** Undoes what an editor does on saving: a byte order mark, UTF-16, or old Mac line ends. */
export function undoSaving(saved: Buffer): Buffer {
  const wide = wideEncoding(saved);
  const narrow = wide ? Buffer.from(iconv.decode(saved, wide)) : saved;
  const bytes = narrow.toString('utf8', 0, 3) === '\ufeff' ? narrow.subarray(3) : narrow;
  return bytes.includes('\n') ? bytes : asBuffer(bytes.map((byte) => (byte === 0x0d ? 0x0a : byte)));
}

/** The encoding of a file that declares none. */
export const charsetOf = (bytes: Buffer): string =>
  wideEncoding(bytes) ?? (isUtf8(bytes) ? 'utf-8' : (guessCharset(bytes) ?? WESTERN));

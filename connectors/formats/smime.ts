import { Unreadable } from './limits.ts';

/** Object identifiers of RFC 5652, with their tag and length. */
const SIGNED_DATA = Buffer.from('06092a864886f70d010702', 'hex');
const DATA = Buffer.from('06092a864886f70d010701', 'hex');
const [OCTETS, CONSTRUCTED, INDEFINITE] = [0x04, 0x20, 0x80];

function readTag(bytes: Buffer, at: number): { tag: number; start: number; length: number } {
  const [tag = 0, size = 0] = bytes.subarray(at, at + 2);
  if (size <= INDEFINITE) return { tag, start: at + 2, length: size === INDEFINITE ? Infinity : size };
  const digits = bytes.subarray(at + 2, at + 2 + size - INDEFINITE);
  return { tag, start: at + 2 + digits.length, length: digits.reduce((sum, digit) => sum * 256 + digit, 0) };
}

/** The MIME entity inside opaque-signed S/MIME, or nothing when it is encrypted. The signature is not checked. */
export function signedContent(bytes: Buffer): Buffer | undefined {
  if (!bytes.subarray(0, 32).includes(SIGNED_DATA)) return undefined;
  const wrapper = readTag(bytes, bytes.indexOf(DATA) + DATA.length);
  const end = Math.min(bytes.length, wrapper.start + wrapper.length);
  const chunks: Buffer[] = [];
  for (let at = wrapper.start; at < end; ) {
    const { tag, start, length } = readTag(bytes, at);
    if ((tag & ~CONSTRUCTED) !== OCTETS) break;
    at = tag === OCTETS ? start + length : start;
    chunks.push(bytes.subarray(start, at));
  }
  if (chunks.length === 0) throw new Unreadable('The signed message has no content');
  return Buffer.concat(chunks);
}

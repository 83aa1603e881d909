import { decompressRTF } from '@kenjiuno/decompressrtf';
import iconv from 'iconv-lite';
import { charsetOf, fontCodePage } from './code-pages.ts';
import { Unreadable } from './limits.ts';

const TOKEN = /\\([a-z]+)(-?\d+)? ?|\\'([\da-f]{2})|\\([^a-z])|([{}])|([^\\{}\r\n]+)/gi;

const NOT_TEXT = new Set(
  'fonttbl colortbl stylesheet info pict object header footer fldinst listtable pntext'.split(' '),
);

const CHARACTERS = new Map(
  Object.entries({
    ...{ par: '\n', line: '\n', row: '\n', page: '\n', '\n': '\n', '\r': '\n', tab: '\t', cell: '\t' },
    ...{ lquote: '‘', rquote: '’', ldblquote: '“', rdblquote: '”', bullet: '•', endash: '–', emdash: '—' },
    ...{ '~': '\u00a0', _: '-', '\\': '\\', '{': '{', '}': '}' },
  }),
);

/** What lasts until the group's closing brace. */
interface Group {
  hidden: boolean;
  /** Between `\htmlrtf` and `\htmlrtf0`: RTF that only imitates the HTML beside it. */
  imitation: boolean;
  font?: number;
  /** How many characters follow `\u` for readers that know no Unicode. */
  fallback: number;
}

/** Collects text, holding bytes back until a multi-byte character is whole. */
class Output {
  private readonly pieces: string[] = [];
  private bytes = '';
  private codePage = 1252;

  addBytes(bytes: string, codePage: number): void {
    if (codePage !== this.codePage) this.addText('');
    this.codePage = codePage;
    this.bytes += bytes;
  }

  addText(text: string): void {
    const charset = charsetOf(this.codePage) ?? '';
    const known = iconv.encodingExists(charset) ? charset : 'windows-1252';
    if (this.bytes) this.pieces.push(iconv.decode(Buffer.from(this.bytes, 'latin1'), known));
    this.pieces.push(text);
    this.bytes = '';
  }

  finish(): string {
    this.addText('');
    return this.pieces.join('');
  }
}

function contentOf(rtf: string): string {
  const output = new Output();
  const outer: Group[] = [];
  const fontPages = new Map<number | undefined, number | undefined>();
  let group: Group = { hidden: false, imitation: false, fallback: 1 };
  let [codePage, toSkip, defaultFont] = [1252, 0, 0];

  const tokens = new RegExp(TOKEN);
  for (let token = tokens.exec(rtf); token; token = tokens.exec(rtf)) {
    const [, word, digits, hex, symbol, brace, run] = token;
    const [control, value] = [word ?? symbol ?? '', Number(digits ?? 1)];
    const shown = !group.hidden && !group.imitation;
    const bytes = hex ? String.fromCharCode(Number.parseInt(hex, 16)) : run;

    if (bytes) {
      if (shown) output.addBytes(bytes.slice(toSkip), fontPages.get(group.font ?? defaultFont) ?? codePage);
      toSkip = Math.max(0, toSkip - bytes.length);
      continue;
    }
    toSkip = control === 'u' ? group.fallback : 0;
    if (brace === '{') outer.push({ ...group });
    else if (brace === '}') group = outer.pop() ?? group;
    else if (control === '*') group.hidden ||= !rtf.startsWith('\\htmltag', tokens.lastIndex);
    else if (NOT_TEXT.has(control)) group.hidden = true;
    else if (control === 'htmlrtf') group.imitation = value !== 0;
    else if (control === 'ansicpg') codePage = value;
    else if (control === 'deff') defaultFont = value;
    else if (control === 'f') group.font = value;
    else if (control === 'fcharset' && value !== 0) fontPages.set(group.font, fontCodePage(value));
    else if (control === 'uc') group.fallback = Math.max(0, value);
    else if (control === 'bin') tokens.lastIndex += Math.max(0, value);
    else if (shown && control === 'u') output.addText(String.fromCharCode(value));
    else if (shown && CHARACTERS.has(control)) output.addText(CHARACTERS.get(control) ?? '');
  }
  return output.finish();
}

/** Outlook's compressed RTF body: the HTML that it wraps (MS-OXRTFEX), or else its text. */
export function readRtf(compressed: Buffer): { text?: string; html?: string } {
  // The decompressor trusts the stated size, and would run on past the end.
  if (compressed.length < 16 || compressed.readUInt32LE(0) > compressed.length + 16) {
    throw new Unreadable('The body of the Outlook message is cut short');
  }
  const rtf = Buffer.from(decompressRTF(Array.from(compressed))).toString('latin1');
  return rtf.slice(0, 200).includes('\\fromhtml') ? { html: contentOf(rtf) } : { text: contentOf(rtf) };
}

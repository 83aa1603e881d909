import iconv from 'iconv-lite';
import { Refusal } from '../../core/errors.ts';
import { charsetOf } from './charset.ts';

/** A text file's characters, and the way back to bytes in the encoding that it came in. */
export interface SavedText {
  text: string;
  encode(text: string): Buffer;
}

const MARK = '\ufeff';

export function readSavedText(bytes: Buffer): SavedText {
  const charset = charsetOf(bytes);
  const decode = (some: Buffer): string => iconv.decode(some, charset, { stripBOM: false });
  const whole = decode(bytes);
  if (whole.includes('\0'))
    throw new Refusal('invalid', 'This is not a text file. If it is a workbook, save it as CSV first.');
  const mark = whole.startsWith(MARK) ? MARK : '';
  return {
    text: whole.slice(mark.length),
    encode(text) {
      const encoded = iconv.encode(mark + text, charset);
      if (decode(encoded) === mark + text && iconv.encode(whole, charset).equals(bytes)) return encoded;
      throw new Refusal('invalid', `The file is saved as ${charset}, which cannot hold this text. Save it as UTF-8.`);
    },
  };
}

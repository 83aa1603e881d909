import { header } from '../../core/message.ts';
import { foreignShare } from './language.ts';
import type { Judgement, Mail } from './mail.ts';

const SEALED_FILE = /\.rpmsg$|rpmsg-message|application\/pgp-encrypted/i;
const SEALED_TEXT =
  /-----BEGIN PGP MESSAGE-----|^The original message is encrypted|\b(?:has sent you|you(?: have|['’]ve) received) an? (?:protected|encrypted) (?:message|e-?mail)\b/i;
const DECORATION = /^image\/|pkcs7|pgp-signature|vcard|calendar/i;
// biome-ignore format: word lists
const POINTING_WORDS = new Set('please pls kindly see find refer to the a my our as per is are here attached attachment attachments enclosed herewith letter file files document documents doc pdf memo note for details'.split(' '));
const COURTESY = /^(?:(?:hi|hello|dear|good \w+|thanks|thank you|regards)\b.{0,25}|.{1,30},)$/i;

export function isEncrypted({ message, body }: Mail): boolean {
  const type = `${header(message, 'content-type')} ${header(message, 'content-class')}`;
  return (
    message.encrypted ||
    /multipart\/encrypted|enveloped-data|rpmsg/i.test(type) ||
    message.attachments.some(({ name, type }) => SEALED_FILE.test(name) || SEALED_FILE.test(type)) ||
    SEALED_TEXT.test(body.slice(0, 400))
  );
}

function attachmentVerdict({ message, context, sentences }: Mail): Judgement['verdict'] {
  if (!message.attachments.some(({ type }) => !DECORATION.test(type))) return undefined;
  const points = (text: string): boolean => /attach|enclos/i.test(text);
  const words =
    sentences
      .filter((text) => points(text) || !COURTESY.test(text))
      .join(' ')
      .toLowerCase()
      .match(/\p{L}+/gu) ?? [];
  if (!words.every((word) => POINTING_WORDS.has(word))) return undefined;
  // In a reply, "Attached." hands over what was asked for, which must still be noticed.
  const isReply = message.references.length > 0 || /^re:/i.test(message.subject);
  return words.some(points) && !isReply && !context.own
    ? { status: 'not-analysed', reason: 'The message only points to an attachment, and attachments are not read' }
    : { status: 'analysed', reason: 'The attachment was not read, and the message says little else' };
}

/** Why all or some of a person's mail cannot be understood. */
export function limitOfReading(mail: Mail): Judgement['verdict'] {
  const foreign = foreignShare(mail.sentences);
  if (foreign === 'most') return { status: 'not-analysed', reason: 'Written in a language other than English' };
  if (foreign === 'some')
    return { status: 'analysed', reason: 'Only a part was read: the rest is in another language' };
  return attachmentVerdict(mail);
}

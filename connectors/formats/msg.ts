import type { Message } from '../../core/message.ts';
import { type Body, isSealed, tidy, withForwards } from './body.ts';
import { asBuffer, decodeText, undoSaving } from './charset.ts';
import { charsetOf } from './code-pages.ts';
import { toMessage } from './envelope.ts';
import { parseInvitation } from './invitation.ts';
import { checkSize, MAX_FORWARD_DEPTH, Unreadable } from './limits.ts';
import { readAttached, readEntity, readSmime } from './mime.ts';
import { msgEnvelope } from './msg-envelope.ts';
import { msgInvitation } from './msg-invitation.ts';
import { MsgItem } from './msg-item.ts';
import { readRtf } from './rtf.ts';

const NOT_MAIL = /^ipm\.(contact|distlist|task|stickynote|activity)(?:\.|$)/;

const fileName = (file: MsgItem): string =>
  file.text('fileName') ?? file.text('shortFileName') ?? file.text('displayName') ?? '';

const describe = (file: MsgItem): Message['attachments'][number] => ({
  name: fileName(file),
  type: file.embedded ? 'application/vnd.ms-outlook' : (file.text('mimeType') ?? 'application/octet-stream'),
  bytes: file.fields.contentLength ?? 0,
});

/** Outlook may keep the text, the HTML, or only RTF made from either. */
function textsOf(item: MsgItem): Pick<Body, 'text' | 'html'> {
  const { html: htmlBytes, internetCodepage, compressedRtf } = item.fields;
  const text = tidy(item.text('body'));
  const html = tidy(htmlBytes ? decodeText(asBuffer(htmlBytes), charsetOf(internetCodepage)) : item.text('html'));
  if (html || !compressedRtf?.length) return { text, html };
  try {
    const rtf = readRtf(asBuffer(compressedRtf));
    return { text: text ?? tidy(rtf.text), html: tidy(rtf.html) };
  } catch {
    if (text) return { text, html };
    throw new Unreadable('The body of the Outlook message is damaged');
  }
}

async function bodyOf(item: MsgItem, depth: number): Promise<Body> {
  const files = item.attachments;
  const contents = (name: RegExp): Buffer[] =>
    files.filter((file) => name.test(fileName(file))).map((file) => file.content());

  // S/MIME mail is kept whole, as the one attachment (MS-OXOSMIME).
  const smime = item.messageClass.includes('.smime') && files.length === 1 ? files[0]?.content() : undefined;
  if (smime) return item.messageClass.endsWith('.multipartsigned') ? readEntity(smime, depth) : readSmime(smime, depth);

  const forwards = await readAttached(contents(/\.eml$/i), depth);
  const opens = depth < MAX_FORWARD_DEPTH && !item.messageClass.startsWith('report.');
  for (const { embedded } of opens ? files : []) {
    const inner = embedded?.messageClass && (await readItem(embedded, depth + 1).catch(() => undefined));
    if (inner) forwards.push(inner);
  }
  const own = { ...textsOf(item), attachments: files.map(describe) };
  const [invitation] = contents(/\.ics$/i).map((ics) => parseInvitation(decodeText(undoSaving(ics))));
  return withForwards({ ...own, encrypted: isSealed(own), ...(invitation && { invitation }) }, forwards);
}

async function readItem(item: MsgItem, depth: number): Promise<Message> {
  if (NOT_MAIL.test(item.messageClass)) throw new Unreadable('This is an Outlook contact, task or note, not mail');
  const envelope = await msgEnvelope(item);
  const invitation = msgInvitation(item, envelope);
  return toMessage(envelope, { ...(await bodyOf(item, depth)), ...(invitation && { invitation }) });
}

/** Decodes an Outlook .msg file. Rejects with `Unreadable`, which names the cause. */
export async function parseMsg(bytes: Uint8Array): Promise<Message> {
  checkSize(bytes.length);
  const item = MsgItem.open(asBuffer(bytes));
  if (!item.fields.rawProps?.length) throw new Unreadable('This is an Office document, not an Outlook message');
  return readItem(item, 0);
}

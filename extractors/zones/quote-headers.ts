import { anyOf } from '../patterns.ts';
import type { Line } from './lines.ts';

/** The lines `from` up to `to` introduce someone's earlier mail. */
export interface QuoteHeader {
  from: number;
  to: number;
  form: 'forward' | 'divider' | 'fields' | 'attribution';
}

// biome-ignore format: word lists
const WORDS = {
  forwarded: ['forwarded (?:message|e-?mail|mail)', 'weitergeleitete nachricht', 'message transféré', 'mensaje reenviado', 'mensagem encaminhada', 'messaggio inoltrato', 'doorgestuurd bericht', 'vidarebefordrat meddelande', 'inline attachment follows'],
  beginForward: ['begin forwarded message', 'anfang der weitergeleiteten nachricht', 'début du message (?:réexpédié|transféré)', 'inicio del mensaje reenviado', 'begin doorgestuurd bericht'],
  original: ['original (?:message|appointment|e-?mail|text)(?: follows)?', 'reply (?:message|separator)', 'ursprüngliche nachricht', 'original-?nachricht', "message d['’]origine", 'mensaje original', 'mensagem original', 'messaggio originale', 'oorspronkelijk bericht', 'ursprungligt meddelande', 'oprindelig meddelelse', 'opprinnelig melding', 'исходное сообщение', '原始邮件', '元のメッセージ'],
  from: ['from', 'von', 'de', 'da', 'van', 'från', 'fra', 'od', 'lähettäjä', 'kimden', 'feladó', 'от', '发件人', '寄件者', '差出人', '보낸 사람'],
  sent: ['sent', 'gesendet', 'envoyé', 'enviad[oa](?: el| em)?', 'inviato', 'verzonden', 'skickat', 'sendt', 'wysłano', 'odesláno', 'lähetetty', 'gönderildi', 'elküldve', 'отправлено', '发送时间', '寄件日期', '送信日時', '보낸 날짜'],
  date: ['date', 'datum', 'fecha', 'data', 'dato', 'дата', '日期'],
  to: ['to', 'an', 'à', 'a', 'pour', 'para', 'aan', 'till', 'til', 'do', 'komu', 'vastaanottaja', 'kime', 'címzett', 'кому', '收件人', '收件者', '宛先', '받는 사람'],
  cc: ['b?cc', 'kopie', 'copie', 'kopia', 'reply-to', 'importance'],
  subject: ['subject', 'subj', 'betreff', 'objet', 'asunto', 'assunto', 'oggetto', 'onderwerp', 'ämne', 'emne', 'temat', 'předmět', 'aihe', 'konu', 'tárgy', 'тема', '主题', '主旨', '件名', '제목'],
  on: ['on', 'at', 'am', 'le', 'el', 'em', 'op', 'il', 'den', 'w dniu', 'in a message dated'],
  wrote: ['wrote', 'writes', 'schrieb', 'a écrit', 'escribió', 'escreveu', 'ha scritto', 'schreef', 'skrev', 'napisał', 'pisze', 'kirjoitti', 'написал', 'пишет', '写道'],
};
const FIELDS = ['from', 'sent', 'date', 'to', 'cc', 'subject'] as const;
type Field = (typeof FIELDS)[number];

const FIELD = new RegExp(`^\\*?(?:${FIELDS.map((name) => `(${WORDS[name].join('|')})`).join('|')})\\*? ?[:：]`, 'i');
const FORWARD = new RegExp(
  `^(?:[-_=*]{2,} ?(?:${anyOf(WORDS.forwarded)}|forwarded by )|${anyOf([...WORDS.beginForward, ...WORDS.forwarded])} ?:$)`,
  'i',
);
const DIVIDER = new RegExp(
  `^(?:[-_=*]{2,} ?${anyOf(WORDS.original)} ?(?:[-_=*]|$)|original message$|[-#_ ]*(?:please )?(?:reply|type your reply|write) above this line)`,
  'i',
);
const RULE = /^[-_=*]{5,}$/;
const STARTS_ATTRIBUTION = new RegExp(`^(?:-+ ?)?${anyOf(WORDS.on)} `, 'i');
const ENDS_ATTRIBUTION = new RegExp(
  `(?:^|[ >,)])${anyOf(WORDS.wrote)}(?: ?[:：]| -{2,}|(?<!wrote|writes) .{1,120}:|$)$`,
  'i',
);
const ADDRESS = /\w@[\w-]+\.\w/;
const DATED = /\d:\d\d|\b(?:19|20)\d\d\b|\d[/.]\d\d?[/.]\d/;
const STAMP = String.raw`\d{1,4}[/.-]\d\d?[/.-]\d{2,4},? \d\d?:\d\d(?::\d\d)? ?(?:[AP]M)?(?: [A-Z]{2,4})?`;
const LOTUS_STAMP = new RegExp(`(?:^| )${STAMP}(?:$| (?:To|cc|Subject):| Please respond)`);
const GROUPWISE = new RegExp(`${STAMP} ?>>>$`);
const GMAIL_ISO = /^\d{4}[-/]\d\d?[-/]\d\d? .{0,120}@[^ ]+>:?$/;
const LONGEST_HEADER_LINE = 300;
/** Long lists of recipients wrap over many lines. */
const LONGEST_BLOCK = 60;

function fieldOf(line: Line | undefined): Field | undefined {
  const match = line && FIELD.exec(line.plain);
  return match ? FIELDS.find((_, at) => match[at + 1] !== undefined) : undefined;
}

/** The header fields that follow each other from this line on, and where they end. */
function fieldsAt(lines: readonly Line[], from: number): { found: Set<Field>; to: number } {
  const found = new Set<Field>();
  let to = from;
  for (let at = from; at < from + LONGEST_BLOCK && !(found.has('subject') && at > to + 1); at++) {
    const line = lines[at];
    if (!line) break;
    const field = fieldOf(line);
    if (field && found.has(field) && field !== 'cc') break;
    // A lone "Date: 18 June" that stands apart from the header below it is the author's own.
    if (field === 'from' && at > to && found.size === 1 && found.has('date')) break;
    if (field) {
      found.add(field);
      to = at + 1;
    } else if (line.plain !== '' && at > to + 2 && !/[,;@/]/.test(line.plain)) break;
  }
  return { found, to };
}

/** Outlook's From, Sent, To, Subject. A trip "From: London, To: Paris, Date: Monday" is none. */
function fieldBlock(lines: readonly Line[], from: number): number | undefined {
  const first = fieldOf(lines[from]);
  if (first === undefined || first === 'cc') return undefined;
  const { found, to } = fieldsAt(lines, from);
  const hasAddress = lines.slice(from, to).some((line) => fieldOf(line) === 'from' && ADDRESS.test(line.plain));
  const isMail = found.has('sent') || (hasAddress && found.size > 1) || (found.has('subject') && found.size > 2);
  const hasSender = found.has('from') || (first === 'to' && found.has('cc') && found.has('subject'));
  return isMail && hasSender ? to : undefined;
}

/** Lotus Notes: the sender and a time stamp, on one line or two, and soon after To, cc and Subject. */
function lotusBlock(lines: readonly Line[], at: number): QuoteHeader | undefined {
  const stamp = LOTUS_STAMP.exec(lines[at]?.plain ?? '');
  if (!stamp) return undefined;
  const near = lines.slice(Math.max(0, at - 3), at + 9);
  if (
    !near.some(({ plain }) => /(?:^| )To:/.test(plain)) ||
    !near.some(({ plain }) => /(?:^| )(?:cc|Subject):/.test(plain))
  )
    return undefined;
  const isSender = (line: Line | undefined): boolean =>
    line !== undefined &&
    line.plain !== '' &&
    (/[@<]|(?:^| )(?:To|cc|by):/.test(line.plain) || /^[^?!]{0,45}[^.?!]$/.test(line.plain));
  let from = at;
  const senderIsAbove = stamp.index === 0 || /^(?:on |<)/.test(lines[at]?.plain ?? '');
  if (senderIsAbove && isSender(lines[from - 1])) from--;
  while (
    from < at &&
    from > at - 4 &&
    /^Sent by:|^<|^\S+ (?:To|cc):/.test(lines[from]?.plain ?? '') &&
    isSender(lines[from - 1])
  )
    from--;
  return { from, to: at + 1, form: 'fields' };
}

/** Lotus Notes also draws a table, with the sender on the left and To, cc and Subject on the right. */
function lotusTable(lines: readonly Line[], at: number): QuoteHeader | undefined {
  if (!/\sTo:/.test(lines[at]?.text.slice(0, LONGEST_HEADER_LINE) ?? '')) return undefined;
  const below = lines.slice(at + 1, at + 8);
  if (![/(?:^| )cc:/, /(?:^| )Subject:/, DATED].every((sign) => below.some(({ plain }) => sign.test(plain))))
    return undefined;
  let from = at;
  while (from > at - 3 && /^\s+\S/.test(lines[from - 1]?.text ?? '')) from--;
  return { from, to: at + 1, form: 'fields' };
}

/** "On Monday, Ann wrote:", which may be wrapped. It is read from its end, so an own line "On Thursday…" above it is spared. */
function attribution(lines: readonly Line[], last: number): QuoteHeader | undefined {
  const end = lines[last]?.plain ?? '';
  const found = (from: number): QuoteHeader => ({ from, to: last + 1, form: 'attribution' });
  if (GROUPWISE.test(end) || GMAIL_ISO.test(end)) return found(last);
  if (!ENDS_ATTRIBUTION.test(end)) return undefined;
  const marksFollow = lines.slice(last + 1, last + 4).find(({ plain }) => plain !== '')?.marked === true;
  let text = '';
  for (let from = last; from >= 0 && from > last - 3 && lines[from]?.plain; from--) {
    const line = lines[from]?.plain ?? '';
    if (from < last && /[a-z]{3}[.?!]$/.test(line)) break;
    text = `${line} ${text}`;
    const dated = DATED.test(text) && (marksFollow || ADDRESS.test(text) || /\d:\d\d|\d{4}/.test(text));
    if (STARTS_ATTRIBUTION.test(line) && dated) return found(from);
  }
  return ADDRESS.test(end) || end.startsWith('--') || (marksFollow && end.endsWith(':') && end.length < 80)
    ? found(last)
    : undefined;
}

/** The header that this line opens or completes, with any rule drawn above it. */
export function quoteHeaderAt(lines: readonly Line[], at: number): QuoteHeader | undefined {
  const plain = lines[at]?.plain ?? '';
  if (plain === '' || (plain.length > LONGEST_HEADER_LINE && !FIELD.test(plain))) return undefined;
  if (FORWARD.test(plain)) return { from: at, to: at + 1, form: 'forward' };
  if (DIVIDER.test(plain)) return { from: at, to: at + 1, form: 'divider' };
  const to = fieldBlock(lines, at);
  const header: QuoteHeader | undefined =
    to === undefined
      ? (lotusBlock(lines, at) ?? lotusTable(lines, at) ?? attribution(lines, at))
      : { from: at, to, form: 'fields' };
  if (!header) return undefined;
  const above = header.from - (lines[header.from - 1]?.plain === '' ? 2 : 1);
  return RULE.test(lines[above]?.plain ?? '') ? { ...header, from: above } : header;
}

import type { Person } from '../../core/person.ts';
import { anyOf, phrasePattern } from '../patterns.ts';
import { type Line, runsOf, toLine } from './lines.ts';
import { isNameOf, sharesInitial } from './sender-name.ts';

// biome-ignore format: word lists
const SIGN_OFFS = ['(?:with )?(?:(?:very )?best|kind(?:est)?|warm(?:est)?|many|personal)? ?(?:regards|wishes|rgds)', 'best', 'all the best', 'br', 'kr', 'cheers', '(?:mit freundlichen|viele|beste) grüßen?', 'cordialement', 'saludos', 'warmly', 'take care', 'talk soon', 'speak soon', 'love', 'respectfully', 'cordially', '(?:yours )?(?:sincerely|faithfully)(?: yours)?', '(?:very )?truly yours', 'yours(?: truly)?', '(?:many |with )?(?:thanks|thank you|thx|thanx|tks|tx|ta)(?: again| so much| very much| a lot| in advance| all)?(?:,? (?:and|&) (?:best |kind )?regards)?'];
// biome-ignore format: word lists
const PROMOTIONS = ['(?:book|schedule|grab) (?:a |some )?(?:\\d+ ?min\\w* )?(?:time|meeting|call|demo|slot|chat)(?: to meet)? (?:with me|on my calendar|here)', 'follow us', 'click here', '(?:take|download|read|join) our', 'like us on', 'connect with (?:me|us)', 'visit (?:us|our)', 'check out our', "we(?:['’]re| are) hiring", 'subscribe to our', 'how did (?:i|we) do', 'my working (?:days|hours)', 'upcoming (?:leave|ooo|pto)'];
// biome-ignore format: word lists
const PROSE_WORDS = ['please', 'pls', 'you', 'your', 'me', 'we', "I(?= [a-z]|['’])", 'is', 'are', 'was', 'need', 'needs', 'let', 'this', 'that', 'it', 'also', 'by', 'before', 'until', 'due', 'asap', 'today', 'tomorrow', 'tonight', "don['’]t", 'action items?', 'agenda', 'next steps', 'to ?do'];

const SIGN_OFF = new RegExp(`^${anyOf(SIGN_OFFS)}(?:[ ,.!-]*$|[,.!]+ ?-* ?(.{1,30})$| -+ ?(.{1,30})$)`, 'i');
const LEADING_SIGN_OFF = new RegExp(`^${anyOf(SIGN_OFFS)}[ ,-]+`, 'i');
const TITLE_OR_INITIAL = /\b(?:Mrs?|Ms|Dr|\p{Lu})\.$/u;
const NAME = /^[-~–—/ ]{0,3}\p{Lu}[\p{L}'’.-]*(?: (?:\p{Lu}[\p{L}'’.-]*|van|von|de|der)){0,3}$/u;
const GREETING =
  /^(?:hi|hello|hey|dear|good (?:morning|afternoon|evening))\b[^.?!]{0,30}[,:!]?$|^[\p{L} ]{1,25}[,:]$/iu;
const DEVICE =
  /^(?:sent (?:from|via|using|with) (?:my |the |a )?(?:[\w&-]+ ){0,3}(?:i[pP]hone|ipad|android|blackberry|galaxy|phone|smartphone|mobile|device|outlook|mail|gmail|windows|superhuman|sparrow|pixel)\b.{0,70}|(?:get|download) outlook for \w+.{0,70}|von meinem \w+ gesendet|envoyé de mon \w+|enviado desde mi \w+)$/i;
const CONTACT = /\d[\d ()./-]{7,}\d|\w@[\w-]+\.\w|\bwww\.|https?:/;
const POSTSCRIPT = /^\(?(?:p\.? ?)+s\b|^(?:n\.?b|btw)\b/i;
const LIST_ITEM = /^(?:[-*•]|\d{1,2}[.)]) \p{L}+ /u;
const ONE_WORD_ANSWER = /^(?:\w{4,}ed|done|yes|no|ok(?:ay)?|sure|fine|sorry|urgent|thoughts|sent|fyi)$/i;
const COMMAND = /^\p{L}+ (?:the|an?|our|my|them|him|her) /u;
const PLACEHOLDER = /^(?:<<|<Embedded |\(See attached file|\[(?:cid|image):)|^- .{1,80}\.\w{3,4}$/;
const PROMOTION = phrasePattern(PROMOTIONS);
const PROSE = phrasePattern(PROSE_WORDS);
const LONGEST_SIGNATURE = 25;
const LONGEST_CARD_LINE = 250;

/** A name, title, address or number, rather than something said. */
function isCardLine({ plain }: Line): boolean {
  if (plain.length > LONGEST_CARD_LINE || POSTSCRIPT.test(plain) || LIST_ITEM.test(plain)) return false;
  if (PROMOTION.test(plain) && !/\b(?:could|can|would) you\b/i.test(plain)) return true;
  const said = plain.replace(/(?<!\S)\S*(?:@|www\.|https?:)\S*|\bIT\b/g, '');
  if (said.includes('?') || PROSE.test(said) || COMMAND.test(said)) return false;
  const words = said.match(/\p{L}{3,}/gu) ?? [];
  const small = words.filter(
    (word) => /^\p{Ll}/u.test(word) && !/^(?:and|for|fax|ext|she|her|him|his|they|them)$/.test(word),
  );
  return small.length * 2 <= words.length && small.length < 2 ? true : words.length < 3 && !/[.!]$/.test(plain);
}

function opensSignature(written: readonly Line[], at: number, sender: Person): boolean {
  const plain = written[at]?.plain ?? '';
  const next = written[at + 1];
  if (plain.length > 120) return false;
  if (plain === '--') return next === undefined || isCardLine(next) || isNameOf(sender, next.plain);
  const signOff = SIGN_OFF.exec(plain);
  const signed = signOff?.[1] ?? signOff?.[2];
  if (signOff && signed !== undefined) return isNameOf(sender, signed) || (NAME.test(signed) && !next);
  if (signOff) return next === undefined || isCardLine(next) || POSTSCRIPT.test(next.plain);
  const introduced = written[at - 1]?.plain.endsWith(':') === true;
  if (introduced) return false;
  if (isNameOf(sender, plain))
    return next === undefined || POSTSCRIPT.test(next.plain) || isCardLine(next) || /^\W*$/.test(next.plain);
  if (!NAME.test(plain) || /\p{Ll}{2}\.$/u.test(plain) || PROSE.test(plain)) return false;
  if (!/[.?!)]$/.test(written[at - 1]?.plain ?? '')) return false;
  // A nickname, unlike a closing "Approved", has a dash before it or the sender's initial.
  if (!next)
    return !plain.includes(' ') && (/^\W/.test(plain) || sharesInitial(sender, plain)) && !ONE_WORD_ANSWER.test(plain);
  const card = written.slice(at + 1);
  return card.length < 9 && card.every(isCardLine) && card.some((line) => CONTACT.test(line.plain));
}

function markClosing(stretch: readonly Line[], sender: Person): void {
  const written = stretch.filter(({ plain }) => plain !== '' && !PLACEHOLDER.test(plain));
  // "Thanks!" is the message when nothing was said before it.
  const firstSaid = GREETING.test(written[0]?.plain ?? '') && !SIGN_OFF.test(written[0]?.plain ?? '') ? 1 : 0;
  let inSignature = false;
  for (let at = Math.max(0, written.length - LONGEST_SIGNATURE); at < written.length; at++) {
    const line = written[at];
    if (!line) break;
    const isOnlyCard = at === 0 && written.length > 1 && isNameOf(sender, line.plain) && written.every(isCardLine);
    if (inSignature) inSignature = isCardLine(line);
    if (!inSignature) inSignature = isOnlyCard || (at > firstSaid && opensSignature(written, at, sender));
    if (inSignature) line.kind = 'signature';
  }
}

/** "Can we talk? Thanks, Fred": a last line that ends with the sender's name is cut in two. */
function cutOffName(line: Line, sender: Person): Line[] {
  const tail = /[.?!] +([^.?!]{2,30}\.?)$/.exec(line.text.slice(-40))?.[1];
  if (tail === undefined || !isNameOf(sender, tail.replace(LEADING_SIGN_OFF, ''))) return [line];
  const said = line.text.slice(0, -tail.length).trimEnd();
  return TITLE_OR_INITIAL.test(said.slice(-6)) || isCardLine(line)
    ? [line]
    : [toLine(said, false), { ...toLine(tail, false), kind: 'signature' }];
}

/** Marks sign-offs, names and contact details. Anything said below them, such as a P.S., stays the author's own. */
export function withSignaturesMarked(lines: readonly Line[], sender: Person): Line[] {
  for (const line of lines) if (line.kind === 'own' && DEVICE.test(line.plain)) line.kind = 'signature';
  for (const stretch of runsOf(lines, ({ kind }) => kind === 'own')) markClosing(stretch, sender);
  const last = lines.findLast(({ kind, plain }) => kind === 'own' && plain !== '');
  return lines.flatMap((line) => (line === last ? cutOffName(line, sender) : line));
}

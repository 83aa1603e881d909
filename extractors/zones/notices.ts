import { phrasePattern } from '../patterns.ts';
import { type Line, ownParagraphs, toLine } from './lines.ts';

const MAIL = '(?:e-?mail|mail|message|communication|transmission|transmittal|correspondence)';

/** Wording that nobody types to a colleague. */
const SURE_SIGNS = phrasePattern([
  '(?:are|is) not (?:the|an?) (?:intended|named|designated|authori[sz]ed) (?:recipient|addressee)',
  `(?:if|should) you (?:have )?(?:received?|got) (?:this|it)(?: [\\w-]+){0,3} (?:in error|by mistake|by error)`,
  `if this ${MAIL} (?:has |was |is )(?:reached|been|sent|received|not)[^.]{0,30}(?:in error|by mistake|for you)`,
  '(?:solely|only|exclusively) for the (?:[\\w-]+ ){0,4}(?:addressee|recipient|individual|person|entity)s?',
  'sole use of the intended',
  `this ${MAIL}[^.]{0,80}(?:may contain|may be|contains?|is|are) (?:\\w+ ){0,4}(?:(?:confidential|privileged|proprietary)(?:,| and| or| &|/)|(?:confidential|privileged) (?:information|material))`,
  '(?<!(?:the|our|your|new|this|a) )(?:confidentiality|legal) (?:notice|note|disclaimer|statement|warning)(?= ?[:*-]|$)',
  'reserves the right to monitor',
  '(?:consider|think (?:of|about)) the environment before',
  'think before (?:you )?print',
  'registered in (?:england|scotland|ireland|wales)[^.]{0,40}\\d{5}',
  `${MAIL} (?:has been|was) (?:scanned|checked|swept) (?:for|by)`,
  `(?:views|opinions)[^.]{0,60}(?:are (?:solely )?those of the|do not necessarily)`,
  `${MAIL} (?:originated|originates|came|comes|was sent|is) from (?:outside|an external|a source outside|someone outside)`,
  '(?:caution|warning|attention)\\W{1,4}(?:this is an )?external',
  '(?:click|open)[^.]{0,60}unless you (?:can )?(?:recogni[sz]e|know|trust|verify|are expecting)',
  "(?:don['’]t|do not) often get e-?mail from",
  'this message is from an (?:external|untrusted) sender',
  'you (?:are )?receiv(?:ed|ing) this (?:message|e-?mail) because you are subscribed to the google groups',
  "(?:do not|don['’]t) (?:feel obliged|feel obligated|expect (?:you|a \\w+))[^.]{0,50}outside (?:of )?your",
  '(?:my|your) working (?:hours|day) may (?:not be|differ|be different)',
]);

/** Wording that belongs to a notice when a sure sign stands near. */
const FURTHER_SIGNS = phrasePattern([
  `this ${MAIL}`,
  'confidential(?:ity)?',
  'privileged',
  'intended recipient',
  'addressee',
  'unauthori[sz]ed',
  'prohibited',
  'dissemination',
  '(?:notify|contact|inform|advise) (?:the sender|us)',
  '(?:delete|destroy) (?:it|this|the (?:original|message|material|e-?mail)|all copies)',
  'liability',
  'viruses',
  'binding',
  'relied (?:on|upon)',
  '(?:click|open)(?:ing)? (?:on )?(?:any )?(?:links|attachments)',
  'learn why this is important',
  'report (?:it|this) (?:to|as)',
  'phishing',
  'suspicious',
]);

const ANY_FURTHER_SIGNS = new RegExp(FURTHER_SIGNS, 'gi');
const ASKS = /\?(?: |$)|\b(?:can|could|would|will) you\b/i;
const FIRST_PERSON = /\b(?:I|me|my)\b/;
const CLOSING_WORDS = /^(?:thank you\b.{0,30}|\W+)$/i;
const SENTENCE_GAP = /(?<=[.?!]) (?=\S)| (?=[*=_-]{5})/;
const WRAPPED_LENGTH = 38;

/** As much of a sentence as stands on one line. */
interface Piece {
  line: Line;
  text: string;
}

function sentencesOf(paragraph: readonly Line[]): Piece[][] {
  const sentences: Piece[][] = [];
  let above = '';
  for (const line of paragraph) {
    const isOpen = above !== '' && !/[.?!]["')\]*]*$/.test(above);
    const isWrapped = isOpen && (/^\p{Ll}/u.test(line.plain) || (above.length > WRAPPED_LENGTH && !opensNotice(line)));
    for (const [at, text] of line.text.trim().replace(/\s+/g, ' ').split(SENTENCE_GAP).entries()) {
      if (at === 0 && isWrapped) sentences.at(-1)?.push({ line, text });
      else sentences.push([{ line, text }]);
    }
    above = line.plain;
  }
  return sentences;
}

const opensNotice = ({ plain }: Line): boolean => /^\W*(?:This|The|If|Please|[A-Z]{6,})\b/.test(plain);

/** From the first sentence of a notice to its last. An author's words may stand right beside it, even on its line. */
function noticeIn(sentences: readonly Piece[][], continues: boolean): Set<Piece> {
  const texts = sentences.map((pieces) => pieces.map(({ text }) => text).join(' '));
  const isSure = (text: string): boolean => SURE_SIGNS.test(text) && !ASKS.test(text);
  const belongs = (text = ''): boolean => FURTHER_SIGNS.test(text) && !ASKS.test(text) && !FIRST_PERSON.test(text);
  let first = texts.findIndex(continues ? belongs : isSure);
  if (first < 0) return new Set();
  while (belongs(texts[first - 1]) && !/^please\b/i.test(texts[first - 1] ?? '')) first--;
  let last = first;
  for (let at = first + 1; at < texts.length && !ASKS.test(texts[at] ?? ''); at++) {
    const text = texts[at] ?? '';
    if (isSure(text) || belongs(text) || (at === last + 1 && CLOSING_WORDS.test(text))) last = at;
  }
  return new Set(sentences.slice(first, last + 1).flat());
}

/** Marks legal notices and warnings about outside senders, cutting a line in two where one shares it. */
export function withNoticesMarked(lines: readonly Line[]): Line[] {
  const cuts = new Map<Line, Pick<Line, 'kind' | 'text'>[]>();
  let afterNotice = false;
  for (const paragraph of ownParagraphs(lines)) {
    const whole = paragraph
      .map(({ text }) => text)
      .join(' ')
      .replace(/\s+/g, ' ');
    const continues: boolean =
      afterNotice && !FIRST_PERSON.test(whole) && new Set(whole.toLowerCase().match(ANY_FURTHER_SIGNS)).size > 1;
    afterNotice = continues || SURE_SIGNS.test(whole);
    if (!afterNotice) continue;
    const sentences = sentencesOf(paragraph);
    const notice = noticeIn(sentences, continues);
    for (const piece of sentences.flat()) {
      const kind = notice.has(piece) ? 'disclaimer' : 'own';
      const row = cuts.get(piece.line) ?? [];
      const last = row.at(-1);
      if (last?.kind === kind) last.text += ` ${piece.text}`;
      else cuts.set(piece.line, [...row, { kind, text: piece.text }]);
    }
  }
  return lines.flatMap((line) => cuts.get(line)?.map(({ kind, text }) => ({ ...toLine(text, false), kind })) ?? line);
}

import type { LetterQuestion } from '../../../core/interactive-letter.ts';
import type { BodyPart } from '../../../core/reading.ts';
import { HOW_TO_ANSWER, hintFor } from '../wording.ts';

/** Words that the author of a reply added. `question` is the index of the one that they stand under or name. */
export interface Passage {
  question?: number;
  text: string;
}

export interface Asked {
  questions: LetterQuestion[];
  /** The text of each mail in which they were put. */
  sent: string[];
  /** The reply answers one of those mails itself, so what was typed into the quoted text is its author's. */
  isDirect: boolean;
}

const LONGEST_PART = 20_000;
const QUOTE_HEADER = /^(?:From:|.*wrote:$)/gm;
/** Private-use characters, which stand in for a question and for the end of the questions. */
const [QUESTION, END] = ['\ue000', '\ue001'];
const PLACE = new RegExp(`${QUESTION}(\\d+)${QUESTION}|${END}`);

const GREETING = /^(?:hi|hello|hey|dear|good (?:morning|afternoon|evening))\b(?: [\p{L}.]+){0,2}(?:[,!:]| [-–]|$)\s*/iu;
const SIGN_OFF =
  /^(?:(?:(?:[Mm]any )?[Tt]hanks|[Tt]hank you|[Tt]hx|[Cc]heers|[Bb]est(?: wishes)?|(?:(?:[Kk]ind|[Bb]est|[Ww]arm) )?[Rr]egards)(?:[,!.]? \p{Lu}\p{L}*)?[,!.]*|Sent from my .*)$/u;
const ANSWER_MARK = /^(?:\s*(?:\[[\p{L} ]{1,30}\]|\p{L}{2,20}>|A(?:nswer)?:|[-=]*>+|[-–—*•:,=](?!\d)))+/u;

const NAMED = String.raw`(?:(?:re|on|for|as for|about):? )?(?:q(?:uestion)? ?|#|no\. ?)(\d{1,2})\b[.):]?`;
const COUNTED = String.raw`(?:re:? )?\(?(\d{1,2})(?:[.:](?!\d)|\)| ?[-–=](?= |\p{L})|(?=[a-l]\b))`;
const NUMBERING = new RegExp(`(?<=^|[\\s,;])(?:${NAMED}|${COUNTED})`, 'giu');

/** Matches the words however they were wrapped. */
const loosely = (text: string): string =>
  text
    .trim()
    .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
    .replace(/\s+/g, '\\s+');

const plain = (text: string): string =>
  text
    .slice(0, LONGEST_PART)
    .replaceAll(QUESTION, '')
    .replaceAll(END, '')
    .replace(/[^\S\n]+/g, ' ')
    .replace(/^[ >]+| $/gm, '')
    .replace(/\n{3,}/g, '\n\n');

/** Puts a mark in the place of each question, and takes the rest of the letter's own words out. */
function marked(text: string, { questions, sent }: Asked, isQuote: boolean): string {
  let left = text.replace(new RegExp(loosely(HOW_TO_ANSWER), 'g'), END);
  for (const [index, question] of [...questions.entries()].sort(([, a], [, b]) => b.text.length - a.text.length)) {
    const words = loosely(question.text.replace(/[?:.]+$/, ''));
    const pattern = new RegExp(`^(?:${index + 1}[.)] ?)?${words}(?:[?:.]+|$| [-–])`, 'gimu');
    left = left.replace(pattern, `${QUESTION}${index}${QUESTION}`);
  }
  const lines = [...questions.map(hintFor), ...(isQuote ? sent.flatMap((one) => one.split('\n')) : [])];
  for (const line of new Set(lines.filter((one) => one.trim())))
    left = left.replace(new RegExp(/^\(|(?: \S+){3}/.test(line) ? loosely(line) : `^${loosely(line)}$`, 'gm'), '');
  return left;
}

/** Cuts a line at the numbers of questions. One within a line must name its question, or follow a lower number. */
function byNumber(line: string, count: number): Passage[] {
  const passages: Passage[] = [];
  let [question, from]: [number | undefined, number] = [undefined, 0];
  for (const { 0: mark, 1: named, 2: counted, index } of line.matchAll(NUMBERING)) {
    const next = Number(named ?? counted) - 1;
    const [before, after] = [line.slice(from, index), line.slice(index + mark.length)];
    const follows = question !== undefined && next > question && before.trim() !== '';
    const opens = index === 0 || before.endsWith(': ');
    if (next < 0 || next >= count || !(named || ((opens || follows) && after.trim()))) continue;
    if (before.trim()) passages.push({ question, text: before.replace(/[,;] $/, '') });
    [question, from] = [next, index + mark.length];
  }
  return [...passages, { question, text: line.slice(from) }];
}

/** "1 fish" and "2.4" start with the numbers of questions only in a list that counts up from the first. */
function withStops(text: string): string {
  const items = [...text.matchAll(/^(\d{1,2})(?:[ .)]|$)/gm)].map(([, number]) => Number(number));
  const isList = items.length > 1 && items.every((number, index) => number === index + 1) && /^1[ .)]/m.test(text);
  return isList && !/^1\.\d+$/m.test(text) ? text.replace(/^(\d{1,2})(?:[.)]\n+(?!\d+[.)])|[ .)] ?)/gm, '$1. ') : text;
}

/** An answer runs from its question or number to the end of its paragraph. */
function passagesOf(text: string, under: number | undefined, count: number): Passage[] {
  const passages: Passage[] = [];
  let open: Passage | undefined = under === undefined ? undefined : { question: under, text: '' };
  if (open) passages.push(open);
  for (const written of withStops(text).split('\n')) {
    const line = written.trim().replace(GREETING, '');
    if (!line || SIGN_OFF.test(line)) {
      if (open?.text) open = undefined;
      if (line && passages.some((one) => one.text) && line.endsWith(',')) break;
      continue;
    }
    for (const { question, text: words } of byNumber(line, count)) {
      const text = words.replace(ANSWER_MARK, '').trim();
      if (question === undefined && open) open.text = `${open.text}\n${text}`.trim();
      else {
        open = { question, text };
        passages.push(open);
      }
    }
  }
  return passages.filter((passage) => passage.text);
}

/** What the author wrote, in order. Signatures, forwarded mail and other people's quoted words are left out. */
export function passagesIn(parts: BodyPart[], asked: Asked): Passage[] {
  const passages: Passage[] = [];
  let under: number | undefined;
  let isLetter = asked.isDirect;
  let headers = 0;
  for (const { kind, text } of parts) {
    if (kind !== 'own' && kind !== 'quote') continue;
    const pieces = marked(plain(text), asked, kind === 'quote').split(PLACE);
    for (let at = 0; at < pieces.length; at += 2) {
      const piece = pieces[at] ?? '';
      if (at > 0) under = pieces[at - 1] === undefined ? undefined : Number(pieces[at - 1]);
      if (kind === 'quote') headers += piece.match(QUOTE_HEADER)?.length ?? 0;
      if (headers > 1 || (at > 0 && under === undefined)) isLetter = false;
      const found = passagesOf(piece, under, asked.questions.length);
      if (kind === 'own') passages.push(...found);
      else if (isLetter && under !== undefined) passages.push(...found.filter(({ question }) => question === under));
      if (kind === 'own' && found.length > 0) under = undefined;
    }
  }
  return passages;
}

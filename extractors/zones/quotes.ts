import type { Person } from '../../core/person.ts';
import { type Line, setKind } from './lines.ts';
import { type QuoteHeader, quoteHeaderAt } from './quote-headers.ts';
import { isNameOf } from './sender-name.ts';

const FORWARD_SUBJECT = /^(?:\s*\[[^\]]{1,30}\])?\s*\[?(?:fwd?|wg|tr|rv|enc|doorst|vb|vs)\s?:|\(fwd\)$/i;
const REPLY_SUBJECT = /^(?:\s*\[[^\]]{1,30}\])?\s*(?:re|aw|sv|antw|res?)\s?:/i;
const ANSWERS_BELOW = /\bin-?line\b|\bbelow\b|\bin (?:red|blue|green|bold|caps)\b/i;
const ANSWER_TAG = /^(?:[-*•] )?(?:\[([\p{L} ]{2,30})\]|([\p{L} ]{2,30})>)/u;
const WRAPPED_LENGTH = 60;

/** A mail program wrapped a quoted line and gave its tail no mark. */
function isWrappedTail(lines: readonly Line[], at: number): boolean {
  const [above, line, below] = [lines[at - 1], lines[at], lines[at + 1]];
  if (!above?.marked || !line?.plain || above.text.length < WRAPPED_LENGTH || /[.?!:]$/.test(above.plain)) return false;
  return /^\p{Ll}/u.test(line.plain) || (below?.marked === true && line.plain.length < 20);
}

/** A memo opens with To, From and Subject, and is the author's own. */
const isMemoHeading = (lines: readonly Line[], { from, to, form }: QuoteHeader, subject: string): boolean =>
  form === 'fields' &&
  !REPLY_SUBJECT.test(subject) &&
  !FORWARD_SUBJECT.test(subject) &&
  to - from > 1 &&
  from < 6 &&
  lines.slice(0, from).every(({ plain }) => /^(?:\W*|.{0,20}memo(?:randum)?)$/i.test(plain)) &&
  !lines.slice(from, to).some(({ plain }) => /^sent|@/i.test(plain));

function nextWritten(lines: readonly Line[], from: number): Line | undefined {
  let at = from;
  while (lines[at] && lines[at]?.plain === '' && !lines[at]?.marked) at++;
  return lines[at];
}

/**
 * Marks earlier mail. Where it carries quote marks, what stands between and below is the author's own.
 * Where it has only a header, it runs to the end.
 */
export function markQuotes(lines: readonly Line[], subject: string): void {
  let kind: Line['kind'] = FORWARD_SUBJECT.test(subject) ? 'forward' : 'quote';
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at];
    if (!line) break;
    if (line.marked || isWrappedTail(lines, at)) {
      const opens = lines[at - 1]?.marked !== true || lines[at - 1]?.plain === '';
      const header = opens ? quoteHeaderAt(lines, at) : undefined;
      if (header?.form === 'forward' && !REPLY_SUBJECT.test(subject)) kind = 'forward';
      line.kind = kind;
      // GroupWise's ">>> Ann 01/02/2027 10:00AM >>>" only looks marked; the mail below it is not.
      if (header && line.plain.endsWith('>>>') && !nextWritten(lines, at + 1)?.marked) {
        setKind(lines.slice(at), kind);
        return;
      }
      continue;
    }
    const header = quoteHeaderAt(lines, at);
    if (!header) continue;
    if (!isMemoHeading(lines, header, subject)) {
      if (header.form === 'forward') kind = 'forward';
      const marksFollow = nextWritten(lines, header.to)?.marked === true;
      setKind(lines.slice(header.from, marksFollow ? header.to : undefined), kind);
      if (!marksFollow) return;
    }
    at = header.to - 1;
  }
}

/** Outlook has no quote marks, so authors write "answers below" and tag their lines in the last mail: "[Ann] Yes". */
export function reclaimInlineAnswers(lines: readonly Line[], sender: Person): void {
  if (!lines.some(({ kind, plain }) => kind === 'own' && ANSWERS_BELOW.test(plain))) return;
  const quoted = lines.filter(({ kind }) => kind === 'quote');
  let subjects = 0;
  let inAnswer = false;
  for (const line of quoted) {
    if (/^subject:/i.test(line.plain) && ++subjects > 1) return;
    const tag = ANSWER_TAG.exec(line.plain);
    inAnswer = tag ? isNameOf(sender, tag[1] ?? tag[2] ?? '') : inAnswer && /^\p{Ll}/u.test(line.plain);
    if (inAnswer) line.kind = 'own';
  }
}

import { PROPOSES_MEETING } from '../meetings/words.ts';
import { anyOf } from '../patterns.ts';
import { NAME, NAMES } from '../people/masking.ts';
import { onlyShows } from './courtesies.ts';
import { type Opening, openingIn } from './openings.ts';
import { isVerb, opensWithVerb } from './verbs.ts';

/** Characters `from` up to `to` of a sentence hold one ask, promise or call for a meeting. */
export interface AskClause {
  from: number;
  to: number;
  /** Absent when no wording that we know shows which. */
  kind?: Opening['kind'];
  /** What it borrows from the clause before: the `opening` in "... and confirm the date", the `verb` in "... and the deck by Friday". */
  borrows?: 'opening' | 'verb';
}

const MOST_JOINTS = 10;
const LINK = anyOf(['and then', 'and also', 'and', 'then', 'but', 'plus']);
const JOINT = new RegExp(`(?:[,;]| [–—-]) (?:${LINK},? )?| (?:and then|and also|and|but|&) `, 'gi');
const OWNER = new RegExp(`^${NAMES}[,:]? `);
const QUESTION = /^(?:what|when|where|who|how)(?:'s| (?:\w+ )?(?:is|are|do|does|did|should|will)) .*\?$/i;
const ENDS_ON_A_DATE = / by (?:the )?\S+(?: \S+)?$/;
const THING_WITH_A_DATE = /^(?:the|your|my|an?) (?:(?!is |are |will )[\w-]+ ){1,5}by \S+(?: \S+){0,2}$/;
const ONLY_A_PREAMBLE =
  /^(?:take (?:a|the|some) (?:few )?(?:moment|minute|time)|do (?:me|us) a favou?r|do the needful)/i;
/** After one of these, a verb that follows belongs to someone else's doing: "ask Dan to call and send the file". */
const SUBORDINATE = new RegExp(
  `\\b(?:so|because|if|whether|when|who|which|(?:ask|tell|remind) \\S+ to|(?:ask|tell|remind|get|have) (?:${NAME}|him|her|them)(?! (?:the|an?) ))(?: |$)`,
  'i',
);
/** A step of the same errand: "sign the lease and send it back", "read it and tell me what you think". */
const SAME_ERRAND = new RegExp(
  `^${anyOf([
    String.raw`[\w-]+(?: (?:and|or) \w+)?(?: (?:me|us|you))?(?: (?:at|on|to|with|for|over|through))? (?:it|them|one|both|a copy|th(?:at|is)(?= (?:to|by|over)|\W*$))\b`,
    String.raw`(?:let \S+ know|tell (?:me|us) (?:what|if|whether|how)|get back|come back|report back|revert|advise|(?:flag|note|mark|highlight|raise) any(?:thing)?|see (?:if|what|whether)|make sure)\b`,
    '(?:(?:send|give) (?:me |us |you )?|let (?:me|us) have )(?:your |any |my )?(?:comments|thoughts|feedback|changes|edits)',
    String.raw`(?:\S+ ){2,4}(?:on|in|to|for|with) (?:it|them)\b`,
    String.raw`[\w-]+(?: (?:back|me|us))?(?: (?:next|this (?:week|month)|to|by|before|with|as|so|in writing|asap|today|tomorrow|accordingly)\b|\W*$)`,
  ])}`,
  'i',
);

const BRINGS_SOMETHING = /\b(?:back to \S+|revert) with (?:the|an?|my|our|your) /i;

function hasObject(order: string): boolean {
  const words = order.split(/[ ,]+/).filter((word) => !/^(?:and|or|up|out|in|over|ahead|a|look)$/i.test(word));
  return (
    words.slice(1).some((word) => word !== '' && !isVerb(word)) || /^\S+ (?:the|an?|my|your|our) (?!look)/i.test(order)
  );
}

/** The clause that begins at a joint, if what follows is an ask of its own. */
function clauseAfter(
  left: string,
  right: string,
  kind: AskClause['kind'],
): Pick<AskClause, 'kind' | 'borrows'> | undefined {
  if (ENDS_ON_A_DATE.test(left) && THING_WITH_A_DATE.test(right)) return { kind, borrows: 'verb' };
  const before = openingIn(left);
  const done = before && left.slice(before.verb);
  if (done === undefined ? !PROPOSES_MEETING.test(left) : !hasObject(done) || ONLY_A_PREAMBLE.test(done))
    return undefined;
  if (right.search(PROPOSES_MEETING) === 0 && /^(?:let|(?:can|could|shall) we)/i.test(right)) return {};
  const opening = openingIn(right);
  if (!opening) return QUESTION.test(right) && !SUBORDINATE.test(done ?? '') ? { kind: 'ask' } : undefined;
  const owner = OWNER.exec(right)?.[0].length ?? 0;
  if (opening.from > owner) return undefined;
  const sameErrand =
    owner === 0 && !onlyShows(left) && !BRINGS_SOMETHING.test(right) && SAME_ERRAND.test(right.slice(opening.verb));
  if (!opening.bare || owner > 0) return opening.kind === kind && sameErrand ? undefined : { kind: opening.kind };
  if (done === undefined || sameErrand || SUBORDINATE.test(done)) return undefined;
  return opensWithVerb(right.replace(/\?$/, '')) ? { kind, borrows: 'opening' } : undefined;
}

/** Cuts a sentence, with its names masked, into its asks. Most sentences are one. */
export function clausesOf(sentence: string): AskClause[] {
  const clauses: AskClause[] = [];
  let open: Omit<AskClause, 'to'> = { from: 0, kind: openingIn(sentence)?.kind };
  for (const { 0: joint, index } of [...sentence.matchAll(JOINT)].slice(0, MOST_JOINTS)) {
    const left = sentence.slice(open.from, index);
    const next = clauseAfter(left, sentence.slice(index + joint.length), open.kind);
    if (!next) continue;
    clauses.push({ ...open, to: index, ...(open.from === 0 && { kind: openingIn(left)?.kind }) });
    open = { from: index + joint.length, ...next };
  }
  return [...clauses, { ...open, to: sentence.length }];
}

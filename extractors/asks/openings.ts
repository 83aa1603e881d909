import { anyOf } from '../patterns.ts';
import { NAMES } from '../people/masking.ts';
import { isVerb, opensWithVerb } from './verbs.ts';

/** Where an ask or a promise begins in a clause, and where its verb stands. */
export interface Opening {
  kind: 'ask' | 'promise';
  from: number;
  verb: number;
  /** An imperative with no "please" or "could you" before it. */
  bare: boolean;
}

export const EVERYONE =
  '(?:every(?:one|body)|(?:all|every|each) (?:staff|(?:employee|manager|colleague|team member)s?))';

// biome-ignore format: word lists
const WORDS = {
  reader: ['you(?: (?:all|both|two|guys|each))?', 'u', "y'?all", 'your (?:team|side|group|office)', '(?:some|any)(?:one|body)', EVERYONE, '(?:one|each|all|either|both|any) of you', NAMES],
  padding: ['please', 'pls', 'plz', 'kindly', 'also', 'just', 'possibly', 'perhaps', 'maybe', 'quickly', 'then', 'now', 'still', 'first', 'therefore', 'definitely', 'certainly', 'probably', 'urgently', 'immediately', 'promptly', 'personally', 'gladly', 'at least', 'be (?:able|willing|sure|kind enough|so kind as|happy) to', 'go ahead and', 'try (?:to|and)', 'make sure (?:to|(?:that )?you)', 'remember to', "(?:don't|do not) forget to", 'do the needful and', '(?:have|find) (?:the )?(?:time|a (?:moment|minute|chance)) to', 'do me a favou?r and', 'take (?:a (?:moment|minute|few minutes)|(?:the|some) time)[^,.]{0,30}?,? (?:to|and)', 'have(?= \\w+ed\\b)', 'plan to', '(?:if|when) (?:you (?:can|could|would|get a \\w+|have (?:a )?\\w+)|possible)'],
  connective: ['and', 'also', 'so', 'but', 'then', 'just', 'now', 'first', 'next', 'finally', 'otherwise', 'ok', 'plus'],
  noVerb: ['the', 'an?', 'i', 'we', 'you', 'it', 'this', 'that', 'my', 'your', 'our', 'can', 'could', 'would', 'will', 'and', 'or', 'if', 'as', 'by', 'in', 'on', 'at', 'to', 'for', 'so', 'before', 'when', 'with', 'thanks?', 'mind', 'like', 'prefer', 'rather', 'want', 'need', 'know', 'think', 'happen', 'believe', 'not', 'never', 'been?', 'have(?! (?:a|the|it|this|that|them|these|your|someone|\\W))', 'asap', 'today', 'tomorrow'],
};
const READER = anyOf(WORDS.reader);
const PADDING = new RegExp(`(?:,? ?${anyOf(WORDS.padding)}\\b,?)* ?`, 'iy');
const NO_VERB = new RegExp(`^(?:${anyOf(WORDS.noVerb)}\\b|\\W|$)`, 'i');

/** Wordings after which any word is taken for the verb. */
const ASKING = [
  '(?:so|just|then)(?= let (?:me|us) know)',
  `(?:can|could|would|will|might) ${READER}(?! (?:agree|say|object|live with)\\b)`,
  '(?:please|pls\\.?|plz|kindly)(?: do(?= (?!not|the|so|this|it|an?\\b)))?',
  `(?:I|we)(?:'d|'ll| would| will)? (?:\\w+ )?(?:need|like|want|ask|request|love|urge|encourage) (?:for |that )?${READER}(?: to)?`,
  `(?:need|(?:can|could|may) (?:I|we) (?:ask|get|trouble)|must ask|asking|asked) (?:you|everyone)(?: again)? to`,
  `(?:if|whether|hoping|hope|think|chance|way|perhaps|maybe)(?: that)? ${READER}(?: (?:on|in|from) your \\w+)?(?: could| would| might| can(?=.*\\?)|'d)(?<!^if \\w+(?: would|'d| can))`,
  `(?:I|we) suggest (?:that )?you|(?:are|were) you (?:able|ok|okay|happy|willing) to`,
  `(?:possible|helpful|great|good) for you to`,
  `(?:don't|do not) forget to|(?:be|make) sure (?:to|(?:that )?you)|remember to|(?:a |friendly )reminder to`,
];
/** Wordings that ask only when a verb that we know follows. */
const ASSIGNING = [
  `${READER}(?:'ll| will)? (?:still |also )?(?:needs? to|must|should|ha(?:ve|s) to|(?:are|is) (?:asked|required|requested|expected) to)`,
  `${NAMES}(?: to| will|'ll| is to| agreed to)?`,
  `^(?:action\\W{1,3})?(?:all|everyone) to`,
  `(?:are|is) (?:asked|required|requested|instructed) to|why don't you|^need to`,
];
const PROMISING = [
  "(?:I|we)(?:'ll| will| shall|(?:'m| am|'re| are) (?:also )?(?:going|planning|aiming|happy|glad) to| (?:plan|intend|promise|undertake|aim|hope|expect) to|(?:'d| would) be (?:happy|glad) to)",
  'let me(?! know| have (?:your|any|the|it|them))',
  'what (?:I|we) (?:can|will) do is',
];
const OFFERING = [
  '(?:I|we) (?:can|should be able to|should(?= (?:have|get) .{1,60} (?:to|for) you))',
  '^(?:me|myself) ?(?:[:–—-]|to)',
  '(?<=^|[,-] |\\b(?:and|but|so) )(?:will|happy to|am (?:going|aiming|planning) to)',
];

const finder = (phrases: string[]): RegExp => new RegExp(`(?<![\\w'\uE000])${anyOf(phrases)}(?![\\w'])`, 'gi');
const CLAUSE_START = new RegExp(
  `(?:^|[,:;|–—)\\]] ?| - ?|(?<=[\\w\uE000])- |-- ?)(?:${anyOf(WORDS.connective)},? ){0,3}(?=\\w)`,
  'gi',
);

const LONGEST_LEAD = 50;
const SUBORDINATE_LEAD =
  /^[\uE000\W]*(?:if|when|once|before|after|as|since|while|to|in order|for|provided|assuming|given)\b/i;
const IS_A_QUESTION = /^[^\uE000].*\?$|^[\uE000\W]*(?:is|are|do|does|did) (?:you|we|it|th)/i;

/** Far into a statement, a verb after a comma goes on with the statement: "... systems that price deals, feed the ledger". */
const isInAList = (clause: string, at: number): boolean =>
  at > LONGEST_LEAD &&
  clause[at] === ',' &&
  !/^, (?:so|but|then)\b/.test(clause.slice(at)) &&
  !SUBORDINATE_LEAD.test(clause);

const anyVerb = (rest: string): boolean => !NO_VERB.test(rest);
const knownVerb = (rest: string): boolean =>
  anyVerb(rest) && (isVerb(/^[\w:-]*/.exec(rest)?.[0] ?? '') || opensWithVerb(rest));
/** A name leads an ask only at the head of a clause: "John to draft", but not "ask John to draft". */
const leadsClause = (before: string): boolean => /(?:^|[,:;–—-] ?|^and )$/i.test(before);

interface Frame {
  kind: Opening['kind'];
  pattern: RegExp;
  fits(rest: string, match: RegExpExecArray): boolean;
}

const FRAMES: Frame[] = [
  { kind: 'ask', pattern: finder(ASKING), fits: anyVerb },
  {
    kind: 'ask',
    pattern: finder(ASSIGNING),
    fits: (rest, { 0: words, index, input }) =>
      knownVerb(rest) && (!words.startsWith('\uE000') || leadsClause(input.slice(0, index))),
  },
  { kind: 'promise', pattern: finder(PROMISING), fits: anyVerb },
  { kind: 'promise', pattern: finder(OFFERING), fits: knownVerb },
  {
    kind: 'ask',
    pattern: CLAUSE_START,
    fits: (rest, { index, input }) =>
      opensWithVerb(rest, /^[\uE000,/& ]*$/.test(input.slice(0, index))) &&
      (index === 0 || !(IS_A_QUESTION.test(input) || /^let'?s /i.test(input) || isInAList(input, index))),
  },
];

/** The first opening in a clause whose names are masked, of either kind unless one is `wanted`. */
export function openingIn(clause: string, wanted?: Opening['kind']): Opening | undefined {
  let first: Opening | undefined;
  for (const { kind, pattern, fits } of FRAMES) {
    if (wanted && kind !== wanted) continue;
    for (const match of clause.matchAll(pattern)) {
      const bare = pattern === CLAUSE_START;
      PADDING.lastIndex = match.index + match[0].length;
      PADDING.test(clause);
      const [from, verb] = [bare ? match.index + match[0].length : match.index, PADDING.lastIndex];
      if (first && from >= first.from) break;
      if (!fits(clause.slice(verb), match)) continue;
      first = { kind, from, verb, bare: bare && from === verb };
    }
  }
  return first;
}

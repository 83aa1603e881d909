import { anyOf } from '../patterns.ts';
import { NAMES } from '../people/masking.ts';
import { hintedOrder, hintedPromise } from './hints.ts';
import { EVERYONE, type Opening, openingIn } from './openings.ts';
import { baseForm, isVerb } from './verbs.ts';

/** What a clause asks or promises, still in the author's voice. */
export interface Wording {
  /** An `order` opens with its verb, and so does a `hint`, which is reworded from an indirect ask. A `remark` is as written. */
  form: 'order' | 'hint' | 'question' | 'remark';
  words: string;
  /** As in "if legal agrees". */
  condition?: string;
}

/** A stretch of a sentence, as written and with its names masked. */
export interface Stretch {
  text: string;
  blanked: string;
}

// biome-ignore format: word lists
const WORDS = {
  leadIn: ['also', 'and', 'but', 'so', 'ok(?:ay)?', 'oh', 'well', 'btw', 'fyi(?: (?=\\w))?', 'by the way', 'finally', 'lastly', 'separately', 'sorry', 'hi', 'hey', 'hello', 'thanks', 'all', 'team', 'p\\.?s\\.?', '(?:one|a|another|quick) (?:more |other |quick |last )?(?:thing|question|one)', 'question'],
  auxiliary: ['is', 'are', 'was', 'were', 'do', 'does', 'did', 'has', 'have', 'can', 'could', 'will', 'would', 'should', 'shall', 'may'],
  conditional: ['if', 'once', 'unless', '(?<!ha(?:ve|s|d) )provided(?= (?:that|the|you|we|it|they|there)\\b)', 'assuming', 'as long as', 'as soon as(?! possible| practic| (?:you|I|we) can)', 'only if', 'subject to'],
  polite: ['(?:at all )?possible', 'you (?:can|could|would|will|like|wish|are able)', "you (?:don't|wouldn't|do not) mind", 'you (?:have|get|find) (?:a |the |some )?(?:chance|time|moment|minute|sec\\w*)', "(?:that|it)(?:'s| is) (?:ok|okay|alright|not too much trouble)", 'so', 'not', 'needed', 'necessary', 'any', 'convenient', 'I can'],
};
const REMINDING =
  '(?:this is )?(?:just )?(?:as )?(?:a )?(?:friendly |gentle |quick )?(?:reminder|heads[- ]up)(?: that|[:,]| [–—-]) ';
const LEAD_IN = new RegExp(
  `^[\\s?(*>-]*(?:(?:${anyOf(WORDS.leadIn)}\\b|${NAMES})(?: ?[,:!–—-]+ ?| (?=${NAMES}|(?:wh|how|do|did|is|are|can)\\w*\\b)))*(?:${REMINDING})?`,
  'i',
);
const QUESTION_START = new RegExp(
  `(?<=^|[,:;–—] |- |--|—)(?:(?:what|when|where|which|who|whose|why|how)\\b(?! (?:you|I|we|they)\\b)|${anyOf(WORDS.auxiliary)}(?:n't)? (?!like|love|be |appreciate|send|do\\b)(?<!should (?=(?:you|there|any\\w*) [^?]*$)))`,
  'i',
);
/** "Have Ann call them" and "Don't forward this" open as questions do. */
const COMMANDS = /^(?:have|do not|don't) (?!(?:you|u|we|I|they|any\w*|all|the|a|been|got|know|think|\w+ed)\b)[^?]*$/i;
const LAST_NAME = new RegExp(String.raw`(?<!${NAMES})(?:, | [–—-] | [([])${NAMES}[)\]]?[\s.?!]*$`);
/** In "everyone must sign their form", the form is the reader's. */
const TO_ALL = new RegExp(`\\b${EVERYONE}`, 'i');
const CONDITIONAL = anyOf(WORDS.conditional);
const CONDITION_BEFORE = new RegExp(
  `\\b(?:${CONDITIONAL}|(?<=^|, |but |and |so )(?:when|after|should(?! (?:I|we) ))) [^,;:]{2,90}?(?=,? (?:then )?$|, )`,
  'i',
);
const CONDITION_AFTER = new RegExp(`(?<! (?:on|about|as to)),? (?:but )?(${CONDITIONAL} [^,;]+)`, 'i');
/** A condition before one of these belongs to another thought: "I understand if you can't, but could you ...". */
const NEW_THOUGHT = /^.*(?:, (?:but|so)|;) /;
const POLITE = new RegExp(`^(?:${CONDITIONAL}|when) ${anyOf(WORDS.polite)}\\W*$`, 'i');
/** After these, "if" means "whether". */
const REPORTING =
  /\b(?:know|see|check|ask|confirm|tell|advise|find out|determine|say|wonder|indicate|verify|clarify|decide)\b/i;

export const sliceOf = ({ text, blanked }: Stretch, from: number, to?: number): Stretch => ({
  text: text.slice(from, to),
  blanked: blanked.slice(from, to),
});

export const isOrder = ({ form }: Wording): boolean => form === 'order' || form === 'hint';

const plain = (text: string): string => text.replaceAll('’', "'");

/** "Can you sign it, Ann?" and "Book the hall (Ann)" end on whom they call. */
function withoutLastName(clause: Stretch): Stretch {
  const end = clause.blanked.search(LAST_NAME);
  if (end <= 0) return clause;
  const { text, blanked } = sliceOf(clause, 0, end);
  const mark = clause.text.endsWith('?') ? '?' : '';
  return { text: text + mark, blanked: blanked + mark };
}

function withCondition(form: Wording['form'], words: string, before: string): Wording {
  const after = CONDITION_AFTER.exec(words);
  const trails = after && !(/^if/i.test(after[1] ?? '') && REPORTING.test(words.slice(0, after.index)));
  const condition = [CONDITION_BEFORE.exec(before.replace(NEW_THOUGHT, ''))?.[0], trails ? after[1] : undefined]
    .find((found) => found && !POLITE.test(found))
    ?.replace(/(?: and|[\s.?!])+$/, '');
  return {
    form,
    words: trails ? words.replace(after[0], '') : words,
    ...(condition && { condition: condition.charAt(0).toLowerCase() + condition.slice(1) }),
  };
}

/** The wording of a clause that opens with its verb. */
export const orderOf = (clause: string): Wording => withCondition('order', plain(clause), '');

export function wordingOf(whole: Stretch, kind: Opening['kind']): Wording {
  const clause = withoutLastName(whole);
  const opening = openingIn(clause.blanked, kind);
  const text = plain(clause.text);
  if (opening) {
    const order = text
      .slice(opening.verb)
      .replace(/^\w+ed\b/, (slip) => (isVerb(slip) ? slip : (baseForm(slip) ?? slip)));
    const isToAll = TO_ALL.test(text.slice(opening.from, opening.verb));
    return withCondition('order', isToAll ? order.replace(/\btheir\b/g, 'your') : order, text.slice(0, opening.from));
  }
  const words = text.slice(LEAD_IN.exec(clause.blanked)?.[0].length) || text;
  const hinted = kind === 'ask' ? hintedOrder(words) : hintedPromise(words);
  if (hinted) return withCondition('hint', hinted, /^(?:if|once|unless)\b[^,]*, /i.exec(words)?.[0] ?? '');
  if (kind === 'ask' && COMMANDS.test(words)) return orderOf(words);
  const start = words.search(QUESTION_START);
  if (kind === 'promise' || (!/\?(?!\w)/.test(words) && start !== 0)) return { form: 'remark', words };
  // What comes before a question often holds its subject: "The lease ends in May, is that right?"
  const question = words.slice(Math.max(0, start));
  return { form: 'question', words: question.split(' ').length > 5 || words.length > 110 ? question : words };
}

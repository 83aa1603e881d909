import type { Act } from '../../core/reading.ts';
import { hintedOrder, hintedPromise } from '../asks/hints.ts';
import { EVERYONE, openingIn } from '../asks/openings.ts';
import { isVerb, opensWithVerb } from '../asks/verbs.ts';
import type { Line } from '../lines.ts';
import { anyOf, phrasePattern } from '../patterns.ts';

/** What plain wording is worth when the model misses it: enough for a task, too little to skip asking the user. */
export const PLAIN = 0.7;
/** What is left of the model's chance when nothing bears it out. */
export const DOUBTED = 0.02;

// biome-ignore format: word lists
const WORDS = {
  chasing: ['any (?:updates?|news|word|progress|luck) (?:on|with|about|regarding)', 'where are we (?:on|with)', '(?:just )?(?:checking in|chasing(?: up)?|circling back|following up) on(?! (?:our|my|your|the) (?:\\w+ )?(?:call|conversation|meeting|discussion|chat|visit))', "(?:I'm|I am|we're|we are) still (?:waiting (?:for|on)|missing) (?=your|.* from you)"],
  otherActs: ['withdraw', 'accept', 'decline', 'propose', 'move', 'cancel', 'correction'] as const,
};
const CHASES = new RegExp(`^(?:[\\w ]{1,20}[,-] )?${anyOf(WORDS.chasing)}[^,;:]*$`, 'i');
const ASKS = phrasePattern([
  '(?:can|could|would) you',
  "(?:I|we)(?:'d| would)? (?:need|like) you to",
  `(?:you|${EVERYONE}) must`,
]);
const NEEDS = /\b(?:I|we) (?:now |still |really )?need (?!to )/i;
const EXPECT_IT = /^expect (?:the|an?|my|our|it) /i;
const ON_CONDITION =
  /^(?:if|once|as soon as) (?:(?!\byou|\bnot\b)[^,]){5,50}, (?:then |please )?(\w+ (?:it|them|the)\b.*)/i;
/** "Aisle or window?" has none of the words by which the model knows a question. */
const CHOICE = /^(?:[\w$£€'-]+,? ){1,4}or (?!not|so|what|something)(?:[\w$£€'-]+ ){0,3}[\w$£€'-]+\?$/i;
const PROMISES = /\bI(?:'ll| will)\b/;
const LOOKS_AHEAD =
  /\b(?:will|shall|going to|can|could|should|let me|on it|leave it|expect|coming|promise)\b|['’]ll\b/i;

/** The act that a sentence is worded as. */
export function wordedAct({ text }: Line): Act | undefined {
  const kind = openingIn(text)?.kind;
  if (kind) return kind === 'ask' ? 'request' : 'promise';
  return hintedOrder(text) ? 'request' : text.endsWith('?') ? 'question' : undefined;
}

function opensWith(frame: RegExp, { text }: Line): boolean {
  const from = text.search(frame);
  const opening = from === -1 ? undefined : openingIn(text.slice(from));
  return opening?.from === 0 && isVerb(/^[\w-]*/.exec(text.slice(from + opening.verb))?.[0] ?? '');
}

/** "If legal agrees, sign it". A condition on the reader ("if you get lost") mostly leads to advice. */
function ordersOnCondition(text: string): boolean {
  const order = ON_CONDITION.exec(text)?.[1] ?? '';
  return isVerb(/^\w*/.exec(order)?.[0] ?? '') && opensWithVerb(order);
}

/** The act that the wording leaves no doubt of. */
function plainAct(line: Line): Act | undefined {
  const { text, times, acts } = line;
  if (WORDS.otherActs.some((act) => (acts[act] ?? 0) >= 0.5)) return undefined;
  if (CHASES.test(text)) return 'chase';
  if (CHOICE.test(text) && times.length === 0 && wordedAct(line) === 'question') return 'question';
  const hasDeadline = times.some(({ deadline }) => deadline);
  if (opensWith(ASKS, line) || (hasDeadline && NEEDS.test(text) && !LOOKS_AHEAD.test(text))) return 'request';
  if (ordersOnCondition(text)) return 'request';
  return hasDeadline && opensWith(PROMISES, line) ? 'promise' : undefined;
}

/** Raises an ask or promise that the model missed, and lowers a promise that is worded as an ask. */
export function revisedAsks(line: Line): Line['acts'] {
  const { text, acts } = line;
  if (EXPECT_IT.test(text)) return { request: 0, promise: Math.max(PLAIN, acts.promise ?? 0) };
  const plain = plainAct(line);
  const raised = plain && { [plain]: Math.max(PLAIN, acts[plain] ?? 0) };
  const promise = acts.promise ?? 0;
  const isAsk = promise > 0.3 && !LOOKS_AHEAD.test(text) && !hintedPromise(text) && wordedAct(line) === 'request';
  return isAsk
    ? { promise: promise * DOUBTED, request: Math.max(promise, acts.request ?? 0), ...raised }
    : { ...raised };
}

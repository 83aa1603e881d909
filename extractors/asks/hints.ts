import { anyOf } from '../patterns.ts';
import { baseForm, isGrammarWord, isVerb, opensWithVerb } from './verbs.ts';

// biome-ignore format: word lists
const WORDS = {
  wanting: ["(?:I'm|we're|I am|we are) going to need", 'any chance of(?= an? | the | your )', "(?:I|we)(?:'d|'ll| would| will)? (?:still |do |really |also |just |now |urgently |greatly )*(?:need|like|love|appreciate|welcome|value|want|require|request|expect|could use|be grateful for)(?: to (?:(?:have|get)(?= (?:an?|some|your|the) )(?! .{1,50} (?:off|out|down|away|ready|done|involved|together|going|started)\\b)|see|hear|receive))?", "(?:would|'d) (?:be )?(?:\\w+ )?(?:great|good|helpful|useful|nice|help) to (?:have|get|see|hear)", '(?:can|could|may) (?:I|we) (?:please |also )?(?:have|get|see)', '^(?:still |just )?need', "(?:can't|cannot) [^,]{1,40} without", 'would (?:love|appreciate|welcome|be grateful for)', "(?:I'm|we're|I am|we are) (?:still )?(?:after|looking for|hoping for)"],
  lacking: ['(?:waiting|(?<!^)wait) (?:for|on)', 'still missing', "(?:haven't|have not|not yet|yet to) (?:yet )?(?:received?|seen?|got|had)", "(?:don't|do not) (?:yet )?have(?= your| the)"],
  chasing: ['any (?:updates?|news|word|progress|luck|movement) (?:on|with|about|regarding|re)', 'where (?:are we|do we stand) (?:on|with)', '(?:following|follow|checking|check|circling|chasing) (?:up|in|back) (?:on|about|regarding)', "what(?:'s| is) the (?:status|latest) (?:of|on|with)", 'an? (?:\\w+ )?(?:nudge|reminder) (?:on|about)'],
  opinion: ['comments?', 'thoughts', 'edits', 'feedback', 'input', 'views?', 'opinion', 'advice', 'take', 'guidance', 'answer', 'decision', 'response', 'reaction', 'ok', 'go-ahead'],
};

/** Nouns that stand for something to do, as in "needs your approval". */
const DEEDS: Record<string, string> = {
  approval: 'approve',
  authorisation: 'authorise',
  authorization: 'authorize',
  'sign-off': 'sign off',
  'sign off': 'sign off',
  signoff: 'sign off',
  signature: 'sign',
  review: 'review',
  confirmation: 'confirm',
  decision: 'decide on',
  attention: 'look at',
  vote: 'vote on',
  help: 'help with',
  assistance: 'help with',
};
const DEED = `your (?:\\w+ )?(?<deed>${anyOf(Object.keys(DEEDS))})`;
const THING =
  '(?<=^|[,:;–—] |\\b(?:and|but|so) )(?!(?:I|we|you|no|nothing|how|what|which|who|there|if|and|but|so|just|still)\\b)(?<thing>(?:(?! (?:and|but|so) )[^,:;]){2,80}?)';
const IS_NEEDED =
  '(?:is|are|will be|would be) (?:still |now |also |much |greatly )?(?:needed|required|requested|appreciated|welcome)(?! to )';
const NOT_SENT = /^(?:\w+ ){0,2}(?:access|permission|help|support|clarity|direction|an? (?:answer|decision|update))\b/i;
const OPINION = new RegExp(`^(?:your|any) (?:\\w+ )?${anyOf(WORDS.opinion)}\\b`, 'i');

type Parts = Partial<Record<'thing' | 'deed' | 'done' | 'rest', string>>;

const lowered = (thing = ''): string =>
  thing.replace(/^(?:The|An?|Any|All|Your|My|Our|Her|His|Their|Th(?:is|ese|ose|at)|It)\b/, (word) =>
    word.toLowerCase(),
  );
const doDeed = ({ deed = '', thing, rest = '' }: Parts): string =>
  `${DEEDS[deed.toLowerCase()]} ${lowered(thing) || 'it'}${rest}`;
const doVerb = ({ done = '', thing, rest = '' }: Parts): string | undefined => {
  const verb = baseForm(done);
  const object = lowered(thing).replace(
    /^(?:they|she|he)$/i,
    (word) => ({ she: 'her', he: 'him' })[word.toLowerCase()] ?? 'them',
  );
  return verb && `${verb}${object && ` ${object}`}${rest}`;
};
const handOver = ({ thing = '', rest = '' }: Parts): string =>
  `${OPINION.test(thing) || NOT_SENT.test(thing) ? 'give' : 'send'} me ${lowered(thing)}${rest}`
    .replace(/ from you\b/, '')
    .replace(/ to (\w+) .*/, (purpose, verb: string) => (isVerb(verb) ? '' : purpose));

const hint = (
  source: string,
  order: (parts: Parts) => string | undefined,
): { pattern: RegExp; order: typeof order } => ({
  pattern: new RegExp(source, 'i'),
  order,
});

const doAsOwner = ({ thing = '', rest = '' }: Parts): string | undefined =>
  opensWithVerb(rest, true) && !thing.split(' ').some(isGrammarWord) ? rest : undefined;

/** "with write access update the table" gives "update the table". */
function fromFirstVerb({ rest = '' }: Parts): string | undefined {
  const words = rest.split(' ');
  return words
    .map((_, index) => words.slice(index).join(' '))
    .slice(1, 5)
    .find((order) => opensWithVerb(order));
}

const HINTS = [
  hint('(?:missing|need|outstanding|left)[^,]{0,25} (?:is|are) (?<thing>your .+)', handOver),
  hint('(?:can|could|would) (?:some|any)(?:one|body) (?:with|in|from|on|at) (?<rest>.+)', fromFirstVerb),
  hint(
    String.raw`\b(?<thing>(?:the|an?) [^,;]{2,50}) for you to (?<rest>\w+(?: in| out| off| at)?)\W*$`,
    ({ thing, rest }) => `${rest} ${lowered(thing)}`,
  ),
  hint(String.raw`\b(?:for you|a volunteer|for someone(?: in \w+)?) to (?<rest>.+)`, ({ rest }) => rest),
  hint(
    String.raw`^(?!.*:)(?<rest>over to you|(?:all )?yours\W*$|(?:this )?one(?:'s| is)? (?:for you|yours))`,
    () => 'take this',
  ),
  hint(String.raw`^(?<thing>[\w -]{3,40}) (?:back )?to me(?<rest> by .*)`, handOver),
  hint(
    String.raw`^(?:[\w-]+: )?(?!happy|glad|good|great|nice|want|hard|time|going|trying)(?<thing>[\w-]+(?: [\w-]+){0,2}) to (?<rest>.+)`,
    doAsOwner,
  ),
  hint(
    String.raw`\b(?:(?:would|do) you mind|^mind|any chance of(?: you)?|(?:would|'d) (?:\w+ )?appreciate (?:you|your)) (?:\w+ly |also |just )?(?<done>\w+ing)\b(?<rest>.*)`,
    doVerb,
  ),
  hint(String.raw`\b(?:I|we) (?:can't|cannot) [^,]{1,60} (?:until|unless) you (?<rest>.+)`, ({ rest = '' }) =>
    opensWithVerb(rest) ? rest : undefined,
  ),
  hint(String.raw`\bworth a (?:\w+ )?look\b`, () => 'look at it'),
  hint(String.raw`\byour eyes on (?<thing>.+)`, ({ thing }) => `look at ${thing}`),
  hint(`\\b${DEED} ${IS_NEEDED} (?:for|on|of) (?<thing>.+)`, doDeed),
  hint(
    `\\b(?:need|requires?|requested|requests|appreciate|like|love|get|have|waiting (?:for|on)) ${DEED} (?:for|on|of|with) (?<thing>.+)`,
    doDeed,
  ),
  hint(
    `${THING} (?:still |just |now )?(?:needs?|requires?|awaits?|(?:is|are) (?:still |now )?(?:awaiting|pending|(?:waiting|ready) (?:for|on))) ${DEED}(?<rest>.*)`,
    doDeed,
  ),
  hint(`\\b(?:attached|enclosed|here) (?:is|are) (?<thing>.+?) for ${DEED}`, doDeed),
  hint(`\\b(?:for|on|needs?|requires?|awaits?|awaiting) ${DEED}`, doDeed),
  hint(
    `${THING} (?:still |also |now |will )?(?:(?:needs?|ha(?:s|ve)|ought) to|must|should)(?: also)? be (?!\\w+ing)(?<done>\\w+)(?<rest>.*)`,
    doVerb,
  ),
  hint(`${THING} (?:still |also )?(?:needs?|wants) (?<done>\\w+ing)\\b(?<rest>.*)`, doVerb),
  hint(String.raw`\b(?:can|could) (?<thing>(?!you|I\b|we\b).{2,80}?) (?:please )?be (?<done>\w+)(?<rest>.*)`, doVerb),
  hint(
    String.raw`\b(?:need|like|want|(?<=(?:I|we) )(?:get|have)) (?<thing>(?:the|this|these|it|your|my|our)\b[^,;]{0,50}?) (?:to be )?(?<done>\w+ed|done|sent|paid)(?<rest>(?: (?:by|before|to|today|asap)\b.*)?\W*)$`,
    doVerb,
  ),
  hint(
    String.raw`\b(?:did|have) you (?:ever |yet )?(?:(?:get|had|have) (?:a chance|time|(?:an|the) opportunity)|managed?|been able) to (?<rest>.+)`,
    ({ rest }) => rest,
  ),
  hint(`\\b${anyOf(WORDS.chasing)} (?<thing>.+)`, ({ thing }) => `update me on ${thing}`),
  hint(
    `\\b${anyOf(WORDS.wanting)}(?: to (?:know|understand)| (?=what|how|why|whether)) ?(?<rest>.+)`,
    ({ rest }) => `tell me ${rest}`,
  ),
  hint(
    String.raw`\b(?:wondering|wonder|curious) (?<rest>(?:if|whether|what|when|how|why|who|where) .+)`,
    ({ rest }) => `tell me ${rest}`,
  ),
  hint(
    `(?<!\\b(?:do|did|if|will) )\\b${anyOf([...WORDS.wanting, ...WORDS.lacking])} (?!(?:to|you|if|it if|that|being|\\w+one|some time)\\b)(?<thing>.+)`,
    handOver,
  ),
  hint(
    `${THING} (?:${IS_NEEDED}|(?:is|are) (?:still |now )?(?:due|overdue|outstanding)|ha(?:s|ve) (?:still )?not (?:yet )?(?:been received|arrived))(?<rest>.*)`,
    handOver,
  ),
  hint(
    String.raw`^(?:any |your )?(?:thoughts|comments|views|feedback)(?<rest>(?: on .+)?)\?`,
    ({ rest }) => `give me your thoughts${rest || ' on it'}`,
  ),
];

/** An indirect ask put as an order in the author's voice: "I need the figures" is "send me the figures". */
export function hintedOrder(clause: string): string | undefined {
  for (const { pattern, order } of HINTS) {
    const parts = pattern.exec(clause)?.groups;
    const words = parts && order(parts);
    if (words) return words;
  }
  return undefined;
}

const PROMISED = [
  hint(
    String.raw`(?:\byou(?:'ll| will| should| can) (?:have|get|receive|see|expect)|^expect) (?<thing>.+)`,
    ({ thing = '' }) => `send you ${thing.replace(/ from (?:me|us)\b/, '')}`,
  ),
  hint(
    `${THING} (?:(?:will|should) be (?:with you|in your inbox|ready|sent|on (?:its|their) way)|(?:will|to) follow|(?:is|are) coming(?: your way)?)(?: to you)?(?<rest>.*)`,
    ({ thing, rest }) => `send you ${lowered(thing)}${rest}`,
  ),
  hint(`${THING} will be (?<done>\\w+)(?<rest>.*)`, doVerb),
  hint(
    String.raw`\b(?:I'm|I am|we're|we are|I'll be|I will be|we will be|we'll be) (?<done>\w+ing)\b(?<rest>.*)`,
    doVerb,
  ),
];

/** An indirect promise put as what the author will do: "You'll have it Monday" is "send you it Monday". */
export const hintedPromise = (clause: string): string | undefined =>
  PROMISED.map(({ pattern, order }) => {
    const parts = pattern.exec(clause)?.groups;
    return parts && order(parts);
  }).find(Boolean);

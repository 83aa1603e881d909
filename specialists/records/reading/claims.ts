import { SHAPES, shapeOf } from './fields.ts';

/** A clause's word that something should have this value. Whose field it is, is not yet known. */
export interface Claim {
  clause: number;
  /** The clause up to the value. */
  lead: string;
  value: string;
  /** What the clause says stands there now. */
  old?: string;
  /** It asks for the value, where a weak claim only states it and may be chatter. */
  strong: boolean;
  quoted: boolean;
  /** As in "is in the Aula", which gives a place or a unit, and never what something is called. */
  placed: boolean;
  /** It offers more than one value, or is unsure of it. */
  hedged: boolean;
}

const ADVERBS = '(?: (?:now|just|actually|really|simply|instead|currently|in fact))*';
const cue = (source: string): RegExp => new RegExp(`${source}(?<rest>.+)`, 'i');

const STRONG = [
  cue('\\b(?:replac|swap)\\w* (?<old>.+?) (?:with|by|for) '),
  cue('\\b(?:chang|updat|correct|mov|switch|amend|renam)\\w* .*?\\bfrom (?<old>.+?) to '),
  cue('(?<old>\\S+) ?(?:->|=>|→) ?'),
  cue(
    `(?<old>"[^"]+"|“[^”]+”|\\S+) (?:should|ought to|needs to|must)${ADVERBS} (?:be(?: (?:changed to|updated to|listed as|spel[lt]\\w*))?|read|say|show)${ADVERBS}:? `,
  ),
  cue(
    '\\b(?:chang|updat|correct|amend|set|switch|renam|retitl|point|mov|promot|transferr?)(?:e|ed|ing)?\\b.*? to:? (?!(?:my|the staff|let)\\b)',
  ),
  cue('\\bmake (?:it|that|this) '),
  cue(
    '(?:^|\\b(?:please|you|could the [\\w ]+) )(?:list|put|show|give|record|mark|enter) (?:me|him|her|my|his|their)\\b.*? as ',
  ),
  cue('\\b(?:use|put|show|write) (?=.+ (?:instead|from now on))'),
  cue('^[^:,]{2,25}: (?!.*\\b(?:is|should)\\b)'),
];
const WEAK = [
  cue('^(?:my|his|her|their) (?:\\w+ ){1,2}to '),
  cue(`\\b(?:is|are|will be)${ADVERBS} (?:spel[lt]\\w*|written|called) `),
  cue('\\b(?:works?|working|lives?|living|sits?|based|signed up|joined|joins us.*?) (?:at|for|in|as) '),
  cue(`(?:\\b(?:is|are|am|will be|have been|has been)|\\b(?:I'm|it's|he's|she's|they're))${ADVERBS}:? `),
  cue('\\b(?:add|set) (?:my|his|her|their) [\\w ]+ (?=\\()'),
];

/** The clause tells what the register says today. */
const REPORT = /\b(?:says|shows|lists|gives|has me|have me|got me|(?:listed|marked|shown|down) (?:as|under|for))\b/i;
const HEDGE = /\b(?:maybe|perhaps|might|possibly|not sure|don't|do not|shouldn't|no need)\b/i;
const PASSING = /^(?:in|at) .*(?<!from |since )\b(?:(?:next|this) week|today|tomorrow|until)\b/;
const QUOTED = /^(?:"([^"]+)"|“([^”]+)”|'(.+)'(?!\w)|\(([^)]+)\))/;
const LEAD_IN = /^(?:(?:in|at|from|under|with|on) )?(?:(?:an?|the) )?/;
const END =
  /, |,$| \(|(?: (?:and )?(?:not|now|instead|please|pls|thanks|rather|when|whenever|since|because|as|these days|nowadays|from (?:now|next|today|\w+day)|next to|going forward|if|too|(?:last|this|next) (?:week|month|year)|(?:on|in|for) (?:the|my|our|your|his|her|me)\b(?! \p{Lu}))\b)/u;

const unquoted = (text: string): string => QUOTED.exec(text)?.slice(1).find(Boolean) ?? text;

function valueIn(rest: string): string {
  const text = rest.replace(LEAD_IN, '');
  if (QUOTED.test(text)) return unquoted(text);
  const shaped = Object.values(SHAPES).flatMap((shape) => text.match(shape)?.find((one) => text.startsWith(one)) ?? []);
  return shaped[0] ?? text.split(END)[0]?.trim() ?? '';
}

function claimIn(text: string, clause: number): Claim | undefined {
  const isReport = REPORT.test(text.replace(/\b(?:not|as) .*\bsays$/, ''));
  for (const pattern of isReport ? STRONG : [...STRONG, ...WEAK]) {
    const { rest, old } = pattern.exec(text)?.groups ?? {};
    if (!rest) continue;
    const [value, quoted] = [valueIn(rest), QUOTED.test(rest)];
    const lead = text.slice(0, -rest.length);
    const hedged = HEDGE.test(lead) || (!quoted && / or /.test(rest.split(END)[0] ?? '')) || HEDGE.test(value);
    const runsOn =
      !quoted && !shapeOf(value) && /^, (?!I\b)\p{Lu}/u.test(rest.slice(rest.indexOf(value) + value.length));
    if (!STRONG.includes(pattern) && PASSING.test(rest)) return undefined;
    const placed = /^(?:in|at|from) /.test(rest);
    return {
      clause,
      lead,
      value,
      old: old && unquoted(old),
      strong: STRONG.includes(pattern),
      quoted,
      placed,
      hedged: hedged || runsOn,
    };
  }
  return undefined;
}

export const claimsIn = (clauses: string[]): Claim[] =>
  clauses.flatMap((text, index) => claimIn(text, index) ?? []).filter(({ value }) => value);

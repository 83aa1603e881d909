import type { Annotations } from '../../core/extractor.ts';
import { masked, NAMES } from './masking.ts';

type Mention = Annotations['person'];

/** Whom a sentence turns to, by its own words. */
export interface Call {
  /** `named` with no `people` is a label that names nobody known, such as "Legal:". */
  who: 'named' | 'everyone' | 'anyone' | 'author';
  people: Mention[];
  /** A greeting holds until the next, a vocative for its paragraph, an aside or an owner's label for one sentence or item. */
  manner: 'greeting' | 'vocative' | 'aside' | 'owner';
}

const HELLO = '(?:hi|hiya|hello|hey|dear|(?:good )?(?:morning|afternoon|evening))';
const LEAD = `(?:(?:${HELLO}|also|and|but|so|ok|okay|finally|lastly|separately|meanwhile|thanks|thank you|sorry|ps|for|as for)[,:.]? )`;
const CROWD = '(?:all|both|team|everyone|everybody|folks|guys|colleagues|you all|you both|you two|all of you)';
const ASKING = "(?:please|pls|kindly|(?:can|could|would|will|do|did|have|are) (?:you|u)|you(?:'ll| will| need))\\b";
const PAUSE = String.raw`(?: \([^)]{1,20}\))?\s?[,:;!–—-]`;
const ACTION = String.raw`(?:[\w -]{2,20}:\s?|\[ ?\] )?`;
const WILL_DO = "(?: (?:to|will|should|must|needs? to|(?:is|are) (?:going )?to|owns?|agreed to)|'ll) ";
const APPOSITION = String.raw`, (?:(?:our|my|the|an?|who|from) [^,]{1,40}, (?!${ASKING})|(?:${NAMES} )?and I\b)`;

const pattern = (source: string): RegExp => new RegExp(source, 'di');

const NAMED: [Call['manner'], RegExp][] = [
  ['greeting', pattern(String.raw`^${LEAD}?(${NAMES})(?:,? (?:and |& )?(?:${CROWD}|et al))?[\s,:;!.–—-]{0,4}$`)],
  ['vocative', pattern(`[,;:–—-] ?(?:(?:and|so|but) )?(${NAMES})${PAUSE}? ?${ASKING}`)],
  ['vocative', pattern(`^\\(?${LEAD}{0,2}(${NAMES})(?!${APPOSITION})(?:${PAUSE}(?! ?${NAMES})| ${ASKING})`)],
  ['vocative', pattern(`^${HELLO} (${NAMES})`)],
  [
    'vocative',
    pattern(
      `(?:copying|cc'?ing|adding|looping in|\\+) ?(${NAMES}),? (?:to|who (?:can|will)|so (?:he|she|they) can) (?!keep|stay|be |see|know)`,
    ),
  ],
  ['aside', pattern(`\\b(?:you|please|question for|one for|over to),? (${NAMES})${PAUSE}`)],
  ['aside', pattern(String.raw`(?<!${NAMES}), (${NAMES})\s?[?.!]*$`)],
  ['owner', pattern(`^${ACTION}[[(]?(${NAMES})(?:[\\]):]| \\|)`)],
  ['owner', pattern(String.raw`^${ACTION}(${NAMES})${WILL_DO}(?!.*\b(?:please|(?:can|could|would) you)\b)`)],
  [
    'owner',
    pattern(
      `\\b(?:(?:I|we)(?:'d| would)? (?:like|need|want)|(?:I'm|I am) asking|(?:I've|I have) asked) (${NAMES}) to `,
    ),
  ],
  ['owner', pattern(`^(?:please )?(?:can|could) (${NAMES}) (?!and I|be )`)],
  ['owner', pattern(`\\b(?:owner|assigned to|action):? (${NAMES})`)],
];
const ITEM_LABELS = [
  pattern(String.raw`^(${NAMES})\s?[:–—-]`),
  pattern(String.raw` \| (${NAMES})(?: \||$)`),
  pattern(String.raw`(?:[([]|[–—:>-] )(${NAMES})(?:,[^,]{1,30})?[)\]]?\.?$`),
];
const OTHER_LABEL = /^\p{Lu}[\p{L}&/]*(?: \p{Lu}[\p{L}]*){0,2}(?:: | [–—-] | to )/u;
const AUTHOR_LABEL = /^(?:me|myself)(?:\s?[:–—-]| to )/i;
const CROWD_GREETING = pattern(`^${LEAD}?${CROWD}[\\s,:!.–—-]{0,4}$`);
const CROWD_VOCATIVE = pattern(`^${LEAD}?(?:${CROWD}|everyone else|the rest of you)${PAUSE}`);
const EVERYONE = pattern(
  String.raw`\b(?:(?:each|all|both) of you|you (?:all|both|each)|^all to|(?:every(?:one|body)|all (?:staff|employees|managers)) (?:to|should|must|needs?|please|(?:is|are) (?:asked|required))|(?:can|could|would|need|like) every(?:one|body))\b`,
);
const ANYONE = pattern(
  String.raw`\b(?:(?:can|could|would|will|does|has|did|is|if|need) (?:(?:some|any)(?:one|body)|(?:one|any|either) of you)|^(?:some|any)(?:one|body)|a volunteer|any (?:volunteers|takers)|who (?:can|wants to))\b`,
);

function namedCall(text: string, mentions: Mention[], listItem: boolean): Call | undefined {
  const blanked = masked(
    text,
    mentions.map(({ span }) => span),
  );
  const labels = listItem ? ITEM_LABELS.map((label): [Call['manner'], RegExp] => ['owner', label]) : [];
  for (const [manner, wording] of [...NAMED.slice(0, 1), ...labels, ...NAMED.slice(1)]) {
    const [from, to] = wording.exec(blanked)?.indices?.[1] ?? [];
    if (from === undefined || to === undefined) continue;
    return { who: 'named', manner, people: mentions.filter(({ span }) => span.from >= from && span.to <= to) };
  }
  const pinged = mentions.filter(
    ({ span }) => text[span.from] === '@' && !/\b(?:cc|fyi|with|to):? $/i.test(text.slice(0, span.from)),
  );
  return pinged.length > 0 ? { who: 'named', manner: 'vocative', people: pinged } : undefined;
}

export function callIn({ text, listItem }: Annotations['sentence'], mentions: Mention[]): Call | undefined {
  const named = mentions.length > 0 ? namedCall(text, mentions, listItem) : undefined;
  if (named) return named;
  if (AUTHOR_LABEL.test(text)) return { who: 'author', manner: 'owner', people: [] };
  if (ANYONE.test(text)) return { who: 'anyone', manner: 'aside', people: [] };
  if (CROWD_GREETING.test(text)) return { who: 'everyone', manner: 'greeting', people: [] };
  if (CROWD_VOCATIVE.test(text)) return { who: 'everyone', manner: listItem ? 'owner' : 'vocative', people: [] };
  if (EVERYONE.test(text)) return { who: 'everyone', manner: 'aside', people: [] };
  return listItem && OTHER_LABEL.test(text) ? { who: 'named', manner: 'owner', people: [] } : undefined;
}

import type { Line } from '../lines.ts';
import { anyOf } from '../patterns.ts';

// biome-ignore format: word lists
const WORDS = {
  politeness: ['please', 'pls', 'kindly', 'asap', 'a\\.s\\.a\\.p\\.?', 'urgently', 'as (?:soon|quickly) as (?:possible|you can|I can)', 'at your (?:earliest )?convenience', '(?:when|whenever|if|once) you (?:get|have|find) (?:a |the |some )?(?:chance|moment|minute|sec(?:ond)?|time)', 'when you can', 'if (?:at all )?possible', 'in the near future', 'in due course', 'at some point', 'at the (?:latest|earliest)', 'without (?:further )?delay', 'right away', 'shortly', 'real quick', '(?<=you )guys', 'myself$', 'ideally', 'preferably'],
  lastWords: ['too', 'as well', 'also', 'thanks', 'thank you', 'thx', 'tx', 'though', 'instead', 'then', 'now', 'yet', 'soon', 'first thing', 'for me(?<=(?:this|that|it) for me)', 'and', 'by', 'on', 'before'],
  reason: [",? (?:I|we)(?:'d| would) (?:be )?(?:\\w+ )?(?:obliged|grateful|appreciate)", ', or (?:\\w+ ){1,3}(?:will|stops?|lapses?)\\b', ', even if ', ",? so(?: that)? (?:I|we|he|she|they|it|you|the|this|\\w+ can)\\b", ',? because ', ',? or (?:else|we|I|they)\\b', ',? since (?:I|we|it|they|you)\\b', ', as ', ' as (?:I|we)\\b', ', (?:which|but|since|otherwise|before|I|we|it|they|there|that would|that\'d)\\b', ",? (?:that|it)(?: would|'d) be (?:great|helpful|appreciated)", ' and (?:I|we)\\b', ' in order to ', ' but ', ', and (?:maybe|perhaps|then|in|if) ', '; ', ' \\| ', ', mine ', ' to avoid ', ' [–—-]+ ', '--', '—', '\\.\\.\\.', '[?!] ', ',? and (?:let (?:me|us|you) know|get back to|revert|tell me what)'],
};
const POLITENESS = new RegExp(`,? ?\\(?\\b${anyOf(WORDS.politeness)}(?![\\w])\\)?`, 'gi');
const SIGN_OFF = /[ ,.-]+(?:tx|thx|thanks|thank you),? \w+\W*$/i;
const LAST_WORDS = new RegExp(`(?:[ ,]+${anyOf(WORDS.lastWords)}|[\\s.,:;?!|–—-])$`, 'i');
const REASON = new RegExp(anyOf(WORDS.reason), 'gi');
const LIMIT = '(?:by|before|no later than|not later than|on or before|due(?: by| on)?|until|within|on|at|in|sometime)';
const NAMES_THE_MATTER =
  /\b(?:for|of|from|since|to|over|during|next|\d+|about|the|our|my|your|and|or|between|meeting on|call on) $/i;
const LONGEST = 110;
const SHORTEST_CUT = 40;

const escaped = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

/** The task has its own due date, and "tomorrow" in a description would soon be wrong. */
export function withoutDeadline(words: string, times: Line['times']): string {
  return times.reduce((text, time) => {
    if (time.kind === 'duration') return text;
    const phrase = new RegExp(
      `(?:,? \\(?(?:(${LIMIT}) )?(?:the )?(?:end of (?:the )?(?:day )?)?)${escaped(time.text.replaceAll('’', "'"))}(?![\\w'])\\)?`,
      'i',
    );
    return text.replace(phrase, (found: string, limit: string | undefined, at: number) => {
      const [before, after] = [text.slice(0, at + 1), text.slice(at + found.length)];
      const isLast = /^(?:\W*$|,| (?:and|so|if|please|with|to)\b)/.test(after);
      return time.deadline ||
        /^(?:by|no)/i.test(limit ?? '') ||
        (isLast && !NAMES_THE_MATTER.test(before) && !/\b(?:meeting|call) $/.test(before))
        ? ''
        : found;
    });
  }, words);
}

export function withoutEnding(words: string): string {
  const shorter = words.replace(LAST_WORDS, (found, at) =>
    /^ (?:on|by)$/.test(found) && words.slice(0, at).split(' ').length < 3 ? found : '',
  );
  return shorter === words ? words : withoutEnding(shorter);
}

const unshouted = (words: string): string =>
  /\p{Ll}/u.test(words) || words.split(' ').length < 4 ? words : words.toLowerCase();

const SHORTHAND: Record<string, string> = {
  u: 'you',
  ur: 'your',
  yr: 'your',
  b4: 'before',
  abt: 'about',
  'w/': 'with',
};
/** After a number or "next", "yr" is a year. */
const SHORT_WORD = /(?<= )(?:u|ur|(?<!(?:\d|this|last|next|per|a) )yr|b4|abt|w\/)(?= )/g;

/** Words fit to be read in a list: no shouting, no phone shorthand, no "thanks Ann" at the end, and links cut down to their site. */
export const tidied = (words: string): string =>
  unshouted(words)
    .replace(SIGN_OFF, '')
    .replace(SHORT_WORD, (word) => SHORTHAND[word] ?? word)
    .replace(/ ?<(?:https?|mailto):[^>\s]*>?/gi, '')
    .replace(/\bhttps?:\/\/(?:www\.)?([^\s/]+)(?:\S*[\w/])?/gi, '$1');

/** An order without its courtesies and reasons. */
export function bareOrder(words: string): string {
  const order = words.replace(POLITENESS, '').trim();
  const cut = [...order.matchAll(REASON)].find(({ index }) => index > 0 && !/\([^)]*$/.test(order.slice(0, index)));
  return withoutEnding(order.slice(0, cut?.index).replace(/ \([^)]*$/, ''));
}

/** Cuts at the last joint that leaves the text short enough, and at a word where there is none. */
export function shortened(text: string, longest = LONGEST): string {
  if (text.length <= longest) return text;
  const head = text.slice(0, longest);
  const joint =
    [...head.matchAll(/, | \(| (?:and|which|that|including|before|after|when|while|regarding) /g)].at(-1)?.index ?? 0;
  return `${withoutEnding(head.slice(0, joint > SHORTEST_CUT ? joint : Math.max(head.lastIndexOf(' '), SHORTEST_CUT)))}…`;
}

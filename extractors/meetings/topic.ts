import type { Annotations } from '../../core/extractor.ts';
import { bareSubject } from '../../core/message.ts';
import { anyOf, phrasePattern } from '../patterns.ts';
import { GATHERINGS } from './words.ts';

// biome-ignore format: word lists
const WORDS = {
  meeting: ['meet', 'talk', 'speak', 'discuss', 'sit down', 'get together', 'touch base', 'regroup', 'connect', 'cancel', 'move', 'reschedule', 'find (?:some )?time', 'minutes', 'an hour'],
  discussing: ['(?:talk|chat|speak) (?:about|through|over)', 'go (?:over|through)', '(?:walk|run|work|think|take) (?:\\w+ )?through', 'look (?:at|over)', 'catch up on', 'sync on', 'align on', 'agree on', 'decide on', 'work on', 'discuss', 'review', 'cover'],
  purpose: ['plan', 'agree', 'finish', 'finali[sz]e', 'kick off', 'sort out', 'prepare(?: for)?', 'prep(?: for)?', 'settle', 'decide', 'brainstorm', 'scope', 'close out', 'wrap up', 'draft', 'rehearse', 'debug', 'figure out', 'map out', 'sign off'],
  handling: ['set up', 'book', 'schedule', 'arrange', 'organi[sz]e', 'hold', 'have', 'do', 'move', 'moving', 'push(?:ing)?(?: back)?', 'shift(?:ing)?', 'postpon(?:e|ing)', 'reschedul(?:e|ing)', 'rearrange', 'bump', 'bring(?: forward)?', 'cancel(?:l?ing)?', 'call(?:ing)? off', 'skip', 'drop', 'scrap', 'make', 'need', 'forget', 'for'],
  ending: ['with', 'on', 'at', 'in', 'from', 'to', 'for', 'by', 'before', 'after', 'until', 'into', 'and (?:then|i|we|see|also)', 'if', 'so', 'as', 'because', 'since', 'when', 'while', 'please', 'sometime', 'some time', 'together', 'instead', 'back', 'out(?= §)', 'forward', 'is', 'are', 'has', 'have', 'had', 'will', 'that', 'which', 'or', 'but', 'soon', 'again', 'altogether', 'over', 'scheduled', 'planned', 'booked', 'was'],
  empty: ['it', 'above', 'below', 'issues', 'this', 'that', 'them', 'these', 'those', 'us', 'me', 'you', 'things', 'everything', 'what', 'how', 'whether', 'times?', 'slots?', 'room', 'location', 'venue', 'date', 'phone', 'teams', 'zoom', 'webex', 'calendar', 'diary', 'books', 'invite', 'quick', 'short', 'brief', 'few', 'some', 'one', 'a', 'an', 'the', 'our', 'my', 'your', 'video', 'meeting', 'call', 'chat', 'catch[- ]?up', 'catching', 'up', 'meet', 'request', 'further', 'more', 'hi', 'hello', 'question', 'note', 'availability', 'two', 'three', 'four', 'of', 'both', 'all', 'weekly', 'new'],
};

export const MEETING_WORDS = phrasePattern([...GATHERINGS, ...WORDS.meeting]);

/** Stands in for the words of a time, so that a topic stops there. */
const TIME = '§';
const NOUN = String.raw`((?:[\p{L}\d][\p{L}\d'’&/:.+-]*)(?: (?!(?:${anyOf(WORDS.ending)}|I|we|you)\b)[\p{L}\d&][\p{L}\d'’&/:+-]*){0,6})`;
const ABOUT = [
  String.raw`\b${anyOf(WORDS.discussing)} (?:the |our )?(?:§+(?:['’]s)? )?(?!(?:about|with|at|on|in|for|to|is|and|next)\b)`,
  String.raw`(?<!\b(?:how|what) )\b(?:about|regarding|concerning|re:?) (?:the |our )?(?:§+['’]s )?`,
  String.raw`\bto ${anyOf(WORDS.purpose)} `,
  String.raw`(?:§|\b(?:meet|meeting|call|sync|chat|time)) (?:on|for) `,
].map((lead) => new RegExp(`(${lead})${NOUN}`, 'giu'));
const NAMED = new RegExp(
  String.raw`(\b${anyOf(WORDS.handling)} (?:(?:the|our|my|your|an?|this) |§+(?:['’]s)? ){1,3}|^(?:for )?(?:(?:the|our) |§+['’]s ){1,2})${NOUN}`,
  'giu',
);
const TURNS_TO_MEETING = /[,;]? (?:and|then) (?:let['’]?s|(?:can|could|shall) we) /i;
const IS_EMPTY = new RegExp(String.raw`^(?:${anyOf(WORDS.empty)}\b\W*)*$`, 'i');
const IS_GATHERING = new RegExp(`\\b${anyOf(GATHERINGS)}$`, 'i');

export interface Topic {
  /** As in the mail, with any article: "the renewal". */
  words: string;
  /** The words name the meeting itself ("the roadmap sync") and not its subject. */
  isName: boolean;
  isSubjectLine?: boolean;
}

type Words = { text: string; times: Annotations['time'][]; people: Annotations['person'][] };

function withoutTimes({ text, times }: Words): string {
  const letters = text.slice(0, 600).split('');
  // In "the February numbers" the month is part of the topic.
  for (const { span, said, kind } of times)
    if (!(kind === 'range' && said.month && !said.day)) letters.fill(TIME, span.from, span.to);
  // In "review the policy, and let's talk about the launch" only the last clause is the meeting's.
  return letters.fill(TIME, 0, Math.max(0, text.search(TURNS_TO_MEETING))).join('');
}

function firstTopic(pattern: RegExp, text: string, { people }: Words, fits = /./): string | undefined {
  for (const { 1: lead = '', 2: noun = '', index } of text.matchAll(pattern)) {
    const words = noun.replace(/[.:]+$/, '').replace(/(?: (?:the|an?|and|our|vs|of))+$/, '');
    const isPerson = people.some(
      ({ span }) => span.from === index + lead.length && !/^['’]s/.test(text.slice(span.to)),
    );
    const isNone =
      IS_EMPTY.test(words) ||
      /^(?:you|me|us|it|this|that|we|i|how|what|when|who|where|why|if|for|tomorrow|after|before|\d+(?![:-]))\b|\broom$/i.test(
        words,
      );
    if (!isPerson && !isNone && fits.test(words))
      return /\b(?:the|our|my|your) (?:§+\S* )?$|['’]s (?:§+ )?$/i.test(lead)
        ? `the ${words}`
        : /\ban? (?:§+ )?$/i.test(lead)
          ? `${/^[aeiou]/i.test(words) ? 'an' : 'a'} ${words}`
          : words;
  }
  return undefined;
}

/** The name that a sentence gives the meeting. When one is moved or cancelled, any name will do. */
export function nameIn(line: Words, anyName = false): Topic | undefined {
  const words = firstTopic(NAMED, withoutTimes(line), line, anyName ? undefined : IS_GATHERING);
  return words ? { words, isName: true } : undefined;
}

export function topicIn(line: Words): Topic | undefined {
  const text = withoutTimes(line);
  const name = nameIn(line);
  if (name?.words.startsWith('the ')) return name;
  const words = ABOUT.map((pattern) => firstTopic(pattern, text, line)).find(Boolean);
  return words ? { words, isName: false } : name;
}

/** The subject line, unless it says no more than "Quick call?". */
export function topicOfSubject(subject: string): Topic | undefined {
  const words = bareSubject(subject.slice(0, 200))
    .replace(
      /^(?:(?:meeting|call|chat|catching up|catch[- ]?up)(?: request)?(?: (?:about|on|re|to discuss|regarding)\b:?|:| -)|(?:cancel(?:l?ed|l?ing)?|mov(?:e|ing)|reschedul(?:e|ing))\b:?) /i,
      '',
    )
    .replace(/[?!. ]+$/, '');
  if (IS_EMPTY.test(words)) return undefined;
  return { words, isName: false, isSubjectLine: true };
}

/** The author's "my objectives" are "their objectives", unless the user wrote the mail. */
export const toldToUser = ({ words, isSubjectLine }: Topic, own: boolean): string =>
  isSubjectLine ? words : words.replace(/\b(?:my|your)\b/g, (owner) => ((owner === 'my') === own ? 'your' : 'their'));

/** Fit for a calendar entry: "Renewal". */
export const titleOf = ({ words }: Topic): string =>
  words.replace(/^(?:the|our|an?|my|your) /i, '').replace(/^\p{Ll}(?!\p{Lu})/u, (first) => first.toUpperCase());

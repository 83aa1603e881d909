import { anyOf, phrasePattern } from '../patterns.ts';
import type { Wording } from './wording.ts';

// biome-ignore format: word lists
const WORDS = {
  trouble: ['questions?', 'queries', 'concerns?', 'problems?', 'issues?', 'trouble', 'difficult\\w+', 'anything(?: else| further)?', '(?:more|further|additional) (?:info\\w*|details?|help|assistance)', 'help', 'assistance'],
  contact: ['let (?:me|us) know', 'call', 'contact', 'e-?mail', 'ping', 'shout', 'reach out', 'get in touch', 'ask', 'holler', 'visit', 'direct', 'phone'],
  pointing: ['note', 'be (?:advised|aware|informed|assured)', 'accept (?:my|our)', 'excuse', 'forgive', 'disregard', 'ignore', 'enjoy', 'take care', 'have (?:a (?:good|great|nice|safe|happy|lovely|wonderful)|fun)', 'bear with', 'let me(?! know| have| see)', '(?:get back|talk|speak) to you', 'see you', 'mark your calendars?', 'click', '(?:continue|proceed|walk|drive) (?:through|down|past|along|north|south|east|west)', 'turn (?:left|right)', 'take the (?:elevator|lift|stairs|escalator)', 'follow the link', 'select the .{1,40} (?:tab|button|link|option)', 'scroll', 'double[- ]click', 'keep (?:this|a copy)', 'keep .{1,40} in mind', 'leave .{1,40} (?:to|with) me', 'keep (?:up the|in mind|in touch|your chin)', 'stay (?:tuned|safe|in touch)', 'join (?:me|us) in (?:congratulating|welcoming|thanking|wishing)', 'say (?:hi|hello)', '(?:give|send|pass(?: on| along)?|convey) (?:my|our) (?:thanks|congratulations|best|regards|love)'],
  idle: ['be', 'introduce myself', 'write to (?:update|inform|let|tell|ask|say|follow)', '(?:start|begin) by', 'apologi[sz]e', 'thank', 'congratulate', 'assure', '.* (?:from time to time|periodically|as (?:needed|necessary|things develop))', 'have my (?:cell|phone|mobile|laptop|pager)', 'miss', 'see(?: you| what| how)', 'keep (?:you|everyone) (?:all )?(?:posted|updated|up to date|informed|in the loop|advised)', 'keep (?:it|that|this|you) in mind', 'keep an eye', 'talk (?:to you )?(?:soon|later)', 'do (?:my|our) best', 'try', 'watch', 'wait', 'think about', 'leave (?:it|that) (?:to|with)', 'stay', 'continue', 'take (?:the )?(?:first|second|third|last)'],
};
const TROUBLE = anyOf(WORDS.trouble);
const IN_CASE = new RegExp(
  `\\b(?:(?:if|should) (?:you|there|anyone|u)(?:'s)? (?:\\w+ ){0,4}${TROUBLE}|(?:with |w/ ?)(?:any )?(?:\\w+ )?(?:questions|concerns)|if (?:this|that|it) (?:causes|creates|presents|poses|is) (?:\\w+ ){0,2}${TROUBLE}|if (?:I|we) can (?:help|be of|assist|do anything)|if anything(?:'s| is)? (?:unclear|comes up|changes)|any questions,|for (?:(?:more|further|full|additional) (?:\\w+ )?information|(?:\\w+ ){0,2}details(?! o))|if (?:you|anyone)(?:'d| would)? (?:like|want|wish) (?:to know )?more|if you(?:'d| would)? (?:like|want|wish|need) to (?:discuss|talk|chat))`,
  'i',
);
const CONTACT = phrasePattern(WORDS.contact);
const OPTIONAL = phrasePattern([
  'feel free',
  'as you (?:will|wish|like|please)(?=\\W*$)',
  "(?:don't|do not) hesitate",
  'no (?:need|action)',
  '^no(?:thing)? (?:\\w+ ){0,4}(?:is|are) (?:needed|required|necessary)',
  "(?:don't|do not) (?:worry|bother|need to)",
]);
const POINTING = new RegExp(`^${anyOf(WORDS.pointing)}\\b`, 'i');
const SHOWING = phrasePattern([
  '(?:find|see) (?:\\w+ ){0,2}(?:attached|enclosed|below|above)',
  '(?:attached|enclosed|below),? please (?:find|see)',
  '^pfa',
]);
const HOW_TO =
  /^to (?:join|participate|access|view|unsubscribe|learn)\b[^,]*, (?:please )?(?:use|dial|click|visit|go to)\b/i;
const THANKS_AHEAD =
  /^(?:I|we) (?:\w+ )?appreciate (?:any|all|your) (?:help|assistance|support|patience|cooperation)\b/i;
const FORBIDDING = /^(?:do not|don't|dont|never)\b/i;
const SMALL_TALK =
  /^how(?: are (?:you|things)|'s (?:it going|life|everything|the family)| (?:is|was) (?:it going|everything|your (?:weekend|trip|holiday|vacation|family))| have you been)|^(?:what else|(?:need|want) (?:help|more \w+)|questions|guess what)\W*$|^(?:can you believe|why not|who knew|who would have|isn't (?:it|that) (?:great|amazing|funny))/i;
/** Asked to vent, and not to be answered. */
const RHETORICAL = phrasePattern([
  'are you (?:kidding|joking|serious)',
  'how (?:hard|difficult) (?:can it be|is it to)',
  'how many (?:more )?times (?:do|must) (?:I|we)',
  'too much to ask(?=\\?)',
  '(?:do|did) you (?:seriously|honestly) (?:think|expect|believe)',
  'what could (?:possibly )?go wrong',
  'where (?:does|did|has) the (?:time|year|week) go(?:ne)?',
]);
const IDLE = new RegExp(`^${anyOf(WORDS.idle)}\\b`, 'i');

/** "Please see the attached" only leads up to what may be an ask. */
export const onlyShows = (clause: string): boolean => SHOWING.test(clause);

/** Worded like an ask, but nobody would put it on a list. */
export function isCourtesy(clause: string, { form, words }: Wording): boolean {
  if (onlyShows(clause) && /^(?:find|see|pfa)\b/i.test(words)) return true;
  if (HOW_TO.test(clause) || (form === 'remark' && /^(?:I )?hope\b/i.test(words))) return true;
  if (THANKS_AHEAD.test(clause) || SMALL_TALK.test(clause) || RHETORICAL.test(clause)) return true;
  if (form === 'question') return SMALL_TALK.test(words);
  if (form === 'order' && (POINTING.test(words) || FORBIDDING.test(words))) return true;
  const [lead = ''] = form === 'order' ? words.split(/ and | if |,/) : [clause];
  return (
    (IN_CASE.test(clause) && CONTACT.test(lead)) || (form !== 'order' && OPTIONAL.test(clause)) || OPTIONAL.test(lead)
  );
}

/** A promise with nothing in it to wait for: "I'll keep you posted". */
export const isIdlePromise = ({ form, words }: Wording): boolean =>
  form === 'remark'
    ? IDLE.test(words.replace(/^(?:I|we)(?:'ll| will) /i, ''))
    : IDLE.test(words) || (form === 'order' && IN_CASE.test(words));

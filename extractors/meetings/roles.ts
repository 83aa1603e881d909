import { DAY, elapsed, type Instant } from '../../core/time/instant.ts';
import type { Line } from '../lines.ts';
import { phrasePattern } from '../patterns.ts';
import type { Talk, Time } from './talks.ts';
import { MEETING_WORDS } from './topic.ts';

/** What a time does for the meeting. A `shift` is the length in "push it back an hour". */
export type Role = 'offered' | 'ruled-out' | 'existing' | 'length' | 'shift' | 'arrival';

export interface Cast {
  time: Time;
  role: Role;
  line: Line;
}

// biome-ignore format: word lists
export const SAYS_FREE = phrasePattern(['free', 'available', 'availability', 'open', 'clear', 'flexible', 'works?', 'suits?', 'good', 'fine', 'best', 'better', 'ideal(?:ly)?', 'easiest', 'ok(?:ay)?', '(?:can|could)(?: only| also)? (?:do|make|meet|offer|manage|come|talk)', 'have (?:\\w+ ){0,2}(?:time|slots?|gaps?|openings?|window)', "(?:i'm|i am|be) (?:around|in the office|in town)", 'any ?time', 'any day', 'prefer\\w*', 'options?']);
// biome-ignore format: word lists
const SETS_TERMS = phrasePattern(['(?:has|have|needs?) to be', 'must be', 'only', 'how about', 'what about', 'say', 'maybe', 'perhaps', 'thinking', 'suggest', 'alternatively', 'otherwise', 'failing that', 'aim for', 'make it', 'instead', 'start']);
const SETS_LENGTH = phrasePattern([
  'takes?',
  'needs?',
  'enough',
  'plenty',
  'do',
  'allow',
  'block',
  'plan',
  'last',
  'long',
  'tops',
  'max',
  'keep',
  'make it',
  'should',
  'budget',
]);
const ARRIVES = /\b(?:land|arriv|get (?:in|back)|back|return)\w*\b(?: [\w']+){0,4} $/i;
const NEW_TIME =
  /\b(?:to|until|till|into|be|do|how about|what about|try|make it|start|meet|do it|hold it|put it|have it|for (?:something|sometime))(?: (?:on|at|the|in|for|some ?time|any ?time|after|before|around|say|between|from|a slot|same (?:time|slot))){0,3} $/i;
const OLD_TIME =
  /\b(?:our|my|your|from|instead of|rather than|(?:planned|booked|scheduled|set|arranged|have) (?:for|on|at))(?: (?:the|on|at))? $/i;
const CLAUSE_BREAK = /[,;:] | [–—-] | (?:but|as|because|since) /;
const ELSEWHERE = /\b(?:I|we)(?:['’](?:m|re|ve|ll be)| (?:am|are|have|will be)) (?!back)/i;
const LONGEST_MEETING = 10 * 60;
const MAX_TIMES = 60;

const before = ({ text }: Line, { span }: Time): string => text.slice(Math.max(0, span.from - 70), span.from);
const after = ({ text }: Line, { span }: Time): string => text.slice(span.to, span.to + 40);
const isPossessive = (line: Line, time: Time): boolean =>
  /^['’]s\b(?! (?:fine|good|ok|best|better|free|out|no))/.test(after(line, time));

/** "Send the deck by Tuesday, and let's meet": that Tuesday is the deck's. */
function servesAnotherAsk(line: Line, time: Time): boolean {
  const clauses = /[,;] (?:and then|and|then|so) |; | and (?=let|then|we can|can we|please|send)/i;
  const own = (before(line, time).split(clauses).at(-1) ?? '') + (after(line, time).split(clauses)[0] ?? '');
  const sends =
    /\b(?:send|submit|share|finish|sign|approve|let me know|reply|confirm|tell me|get back|rsvp)\b(?! (?:me |over )?(?:some|a few|an invite|your avail))/i.test(
      own,
    );
  return sends && (time.deadline === true || (clauses.test(line.text) && !MEETING_WORDS.test(own)));
}

/** "About Friday's launch", "the March figures", "before the board meets on the 12th". */
const namesSomethingElse = (line: Line, time: Time): boolean =>
  (isPossessive(line, time) && time.kind !== 'open') ||
  /\b(?:(?<!how |what )about|discuss|review|(?:go|going) (?:over|through)|plan|prepare for) (?:the |our )?$/i.test(
    before(line, time),
  ) ||
  (time.kind === 'range' &&
    elapsed(time.start ?? '', time.end ?? '') > 20 * DAY &&
    !time.said.day &&
    /\b(?:the|our|for|of) $/i.test(before(line, time))) ||
  (time.kind !== 'open' &&
    /\b(?:before|ahead of|prior to|after) (?:the|our|my|i|we|you) (?:[\w-]+ ){1,3}(?:on |at )?$/i.test(
      before(line, time),
    ));

function roleOfLength(line: Line, time: Time, talk: Talk, isCall: boolean): Role | undefined {
  if (
    talk.action === 'move' &&
    isCall &&
    (/\b(?:by|back|forward|out|up) $/i.test(before(line, time)) || /^ (?:later|earlier)/.test(after(line, time)))
  )
    return 'shift';
  const fits =
    (time.minutes ?? 0) >= 5 &&
    (time.minutes ?? 0) <= LONGEST_MEETING &&
    !/^ (?:late|ago|before|ahead|behind|drive|away|notice)/.test(after(line, time));
  return fits && (isCall || SETS_LENGTH.test(line.text) || line.text.length < time.text.length + 20)
    ? 'length'
    : undefined;
}

function roleInChange(line: Line, time: Time, talk: Talk, earlier: Cast | undefined): Role | undefined {
  const words = before(line, time);
  const inSentence = earlier?.line === line ? earlier.role : undefined;
  if (isPossessive(line, time)) return 'existing';
  if (talk.action === 'cancel')
    return /\b(?:until|till|see you|again|resume|back|pick \w+ up)\b/i.test(words) ? undefined : 'existing';
  if (NEW_TIME.test(words) && !time.excluded) return 'offered';
  if (
    /\b(?:reschedul|rebook|rearrang)\w* (?:\w+ ){0,4}for $/i.test(words) ||
    /^,? instead(?! of)/.test(after(line, time))
  )
    return 'offered';
  if (
    inSentence === 'offered' &&
    !/\b(?:instead of|rather than) $/i.test(words) &&
    !/^(?:[^,]* )?from $/.test(line.text.slice(earlier?.time.span.to, time.span.from))
  )
    return time.excluded ? 'ruled-out' : 'offered';
  const changes = Math.max(line.acts.move ?? 0, line.acts.cancel ?? 0) >= (line.acts.propose ?? 0);
  const offers =
    SAYS_FREE.test(words.split(/[,;]/).at(-1) ?? '') || /^ (?:works?|would|suits?)\b/.test(after(line, time));
  return OLD_TIME.test(words) || (changes && !offers) ? 'existing' : time.excluded ? 'ruled-out' : 'offered';
}

function roleBeside(line: Line, time: Time, talk: Talk): Role | undefined {
  const { availability = 0, decline = 0, request = 0, promise = 0 } = line.acts;
  const speaksOfMeeting = MEETING_WORDS.test(line.text);
  if (talk.action !== 'arrange' && /\bour $/i.test(before(line, time))) return 'existing';
  if (
    talk.action !== 'arrange' &&
    speaksOfMeeting &&
    (isPossessive(line, time) || time.excluded || /\b(?:our|the|have)\b/i.test(line.text)) &&
    !SAYS_FREE.test(line.text)
  )
    return 'existing';
  if (time.excluded) return 'ruled-out';
  if (namesSomethingElse(line, time) || servesAnotherAsk(line, time) || promise > 0.5) return undefined;
  if (availability > 0.3 && ARRIVES.test(before(line, time))) return 'arrival';
  const isBare =
    line.text.length - line.times.reduce((sum, { text }) => sum + text.length, 0) < 12 + 5 * line.times.length;
  const asksForTimes = /\b(?:times?|slots?|options)\b/i.test(line.text);
  if (request > 0.5 && !asksForTimes) return undefined;
  // In "none of those work, I'm in court on Monday", the word for being free is not Monday's.
  const clause = `${before(line, time).split(CLAUSE_BREAK).at(-1)} ${after(line, time).split(CLAUSE_BREAK)[0]}`;
  if (decline > 0.5 && ELSEWHERE.test(clause) && !SAYS_FREE.test(clause) && !SETS_TERMS.test(clause))
    return 'ruled-out';
  if (
    SAYS_FREE.test(line.text) &&
    (availability > 0.2 || time.kind === 'pattern' || !/\b(?:is|are) (?:due|out)\b/.test(line.text))
  )
    return 'offered';
  if (SETS_TERMS.test(line.text) || asksForTimes || (isBare && decline < 0.5)) return 'offered';
  // Someone who tells where else they will be cannot meet then.
  return Math.max(availability, decline) > 0.5 && time.kind !== 'point' ? 'ruled-out' : undefined;
}

function isOver({ start, end, kind, timeOfDay }: Time, sentAt: Instant | null): boolean {
  if (!sentAt || timeOfDay || (kind === 'open' && !end)) return false;
  return Date.parse(end ?? start ?? sentAt) + (kind === 'day' ? 86_400_000 : 0) < Date.parse(sentAt);
}

/** Says what each time in the talk does for the meeting, and leaves out those that do nothing. */
export function castTimes(talk: Talk, sentAt: Instant | null): Cast[] {
  const cast: Cast[] = [];
  const calls = new Set(talk.calls);
  for (const line of talk.lines) {
    for (const time of line.times) {
      if (cast.length >= MAX_TIMES || isOver(time, sentAt)) continue;
      const isCall = calls.has(line);
      let role: Role | undefined;
      if (time.kind === 'duration') role = roleOfLength(line, time, talk, isCall);
      else if (!isCall) role = roleBeside(line, time, talk);
      else if (talk.action !== 'arrange') role = roleInChange(line, time, talk, cast.at(-1));
      else if (time.excluded) role = 'ruled-out';
      else if (!servesAnotherAsk(line, time) && !namesSomethingElse(line, time)) role = 'offered';
      if (role) cast.push({ time, role, line });
    }
  }
  return cast;
}

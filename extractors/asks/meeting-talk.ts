import { calibrate } from '../model/calibration.ts';
import { anyOf, phrasePattern } from '../patterns.ts';
import { LIKELY, type Line } from './ask.ts';
import { askChance, meetingChance } from './chances.ts';
import { openingIn } from './openings.ts';
import { matterOf } from './substance.ts';

// biome-ignore format: word lists
const WORDS = {
  gathering: ['meeting', 'call', 'chat', 'catch-?up', 'sync', 'session', 'workshop', '1:1', 'one-on-one', 'lunch', 'coffee', 'time', 'slot', 'hours?', 'minutes', 'mins', 'invit(?:e|ation)'],
  arranging: ['find', 'set up', 'schedule', 'arrange', 'organi[sz]e', 'book', 'grab', 'block(?: out| off)?', 'hold', 'put', 'move', 'push', 'reschedule', 'cancel', 'pencil in', '(?:hop|jump|get) on', 'spare'],
  attending: ['meet', 'come', 'join', 'attend', 'do', 'make', 'take', 'have', 'see', 'talk', 'speak', 'discuss', 'call', 'visit', 'stop', 'drop', 'swing', 'pop', 'sit', 'walk', 'go', 'get', 'shift', 'bring', 'postpone', 'change', 'switch', 'bump', 'skip', 'scrap', 'start', 'suggest', 'propose', 'pick', 'choose', 'count', 'be'],
  logistics: ['(?:some|few|what|which|any|other|good|convenient|suitable|possible|of|a|the best|these|those) (?:\\w+ )?(?:times?|slots?|days?|dates?)', 'suits?', 'works? (?:best |better )?(?:for|with)', '(?:that|this|what|which|either|any|one|those|these|it|\\w+day|tomorrow|\\w+) (?:would |will |might |still )?works?(?= best| better|\\W*$)', 'availab\\w+', "(?:you(?:'re| are)?|be) (?:free|around|in town)", 'convenient', '(?:your|my|the) (?:calendar|diary|schedule)', '(?:an?|the|calendar|meeting|teams|zoom) (?:invite|invitation|link|dial-in)', 'room', 'make it', 'when (?:is|would be|are you|you|can)', '(?:which|what)(?:ever)? (?:one )?(?:do |would )?you prefer', '(?:good|ok|okay|fine|better|best) (?:for|with) you', 'how (?:about|does|is)', 'what about', 'are you (?:in|up for|interested)', 'can you (?:do|come|join|attend)', 'pick one'],
};

/** Words that call for a meeting, or for one to be moved or called off. */
export const PROPOSES_MEETING = phrasePattern([
  "(?:let's|lets|let us|(?:can|could|shall|should) we)(?: \\w+)? (?:meet|talk|chat|speak|discuss|sync|regroup|connect|touch base|catch up|sit down|get together|go (?:over|through))",
  `(?:(?:let's|lets|let us|(?:can|could|shall|should) we) (?:also |then )?(?:have|take|do|get|${anyOf(WORDS.arranging)})|${anyOf(WORDS.arranging)}) (?:[\\w'-]+ ){0,4}${anyOf(WORDS.gathering)}`,
  'meet',
  'get together',
]);

const GATHERING = phrasePattern(WORDS.gathering);
const MEETING_VERB = new RegExp(`^${anyOf([...WORDS.arranging, ...WORDS.attending])}\\b`, 'i');
const LOGISTICS = phrasePattern(WORDS.logistics);
const WANTS_AN_ANSWER = /\?|\b(?:let (?:me|us) know|confirm|advise|rsvp)\b/i;

/** Words that only settle when and where, or only ask for an answer. */
function settles(line: Line, clause: string): boolean {
  const undated = line.times.reduce((words, time) => words.replace(time.text, ''), clause);
  return LOGISTICS.test(clause) || (WANTS_AN_ANSWER.test(clause) && matterOf(undated).size === 0);
}

/** "Could you raise the invoice?" is an ask even if the model hears a meeting in it too. */
function ordersSomethingElse({ blanked }: Line, clause: string): boolean {
  const opening = openingIn(blanked);
  return (
    opening !== undefined &&
    !MEETING_VERB.test(blanked.slice(opening.verb)) &&
    !GATHERING.test(clause) &&
    !LOGISTICS.test(clause)
  );
}

/** Is this clause, `alone` in its sentence or not, the business of a meeting task rather than an ask of its own? */
export function servesMeeting(line: Line, clause: string, alone: boolean, mailIsAboutMeeting: boolean): boolean {
  const { accept = 0, decline = 0, availability = 0 } = line.acts;
  const meeting = Math.max(meetingChance(line), accept);
  const otherwise = Math.max(LIKELY, askChance(line), line.acts.promise ?? 0);
  if (alone && Math.max(meeting, decline, availability) >= otherwise && !ordersSomethingElse(line, clause)) return true;
  if (calibrate(meeting) >= LIKELY && (PROPOSES_MEETING.test(clause) || /^let['’]?s\b/i.test(clause))) return true;
  return mailIsAboutMeeting && settles(line, clause);
}

import { askChance } from '../asks/chances.ts';
import { openingIn } from '../asks/openings.ts';
import type { Line } from '../lines.ts';
import {
  booksAThing,
  CANCELS_MEETING,
  GATHERINGS,
  LOGISTICS,
  MEETING_VERB,
  MOVES_MEETING,
  PROPOSES_MEETING,
} from '../meetings/words.ts';
import { anyOf, phrasePattern } from '../patterns.ts';
import { DOUBTED, PLAIN, wordedAct } from './asks.ts';

type Acts = Line['acts'];

// biome-ignore format: word lists
const WORDS = {
  meeting: ['meet(?! (?:the|that|this|our|your|their|its|a) (?:\\w+ )?(?:deadline|target|requirement|need|goal|obligation)s?)', 'meetings', 'mtgs?', 'get(?:ting)? (?:\\w+ ){0,2}together(?<!get \\w+s together)', 'heads together', 'sit(?:ting)? down', 'discuss(?:ion)?', 'talk(?:ing)?', 'speak', 'catch(?:ing)? up', 'touch base', 'regroup', 'connect', 'convene', 'get (?:on|in) (?:\\S+ ){1,2}(?:calendar|diary|schedule)', 'see (?:you|each other)', '(?:stop|drop|swing|come|pop) (?:by|in|over|round|up|down)', 'join (?:me|us)', 'attend', 'drinks?', '(?:walk|take|run) (?:me|us|you) through', '(?:video ?|tele)?conference', 'zoom', 'face[- ]to[- ]face', 'in person', 'of your time', 're-?schedul\\w+', 'rain ?check', '(?:a|some|another|different|better|new|later|earlier) (?:time|slot|day|date)s?'],
  offering: ['we', 'us', "let['’]?s", 'free', 'available', 'works?', 'suits?', 'how (?:about|is|does)', 'what about', 'offer', 'propose', 'suggest', 'prefer', 'better', 'instead', 'ok(?:ay)?', 'good', 'fine', '(?:can|could) (?:\\w+ )?(?:do|make|manage|come)', 'make it', '(?:got|have|spare)', 'book', 'block', 'hold', 'set up', 'schedule', 'arrange'],
  moving: ['mov(?:e|ed|ing)', 'push\\w*', 'shift\\w*', 'bump\\w*', 'postpon\\w+', 'swap\\w*', 'switch\\w*', 'chang(?:e|ed|ing)', 'delay\\w*', 'defer', 'slide', 're-?(?:schedul|arrang|book)\\w*', '(?:bring|pull) (?:\\S+ ){0,5}(?:forward|in|up)', 'put (?:\\S+ ){0,5}(?:back|off)', 'instead', 'rather than', '(?<!no )(?:later|earlier)(?! (?:today|this|than))', 'make it', '(?:another|different|new|better) (?:time|day|date|slot)', 'rain ?check'],
  cancelling: ['cancel\\w*', 'call(?:ed|ing)? (?:\\S+ ){0,4}off', 'skip\\w*', 'scrap\\w*', 'drop\\w*', 'scratch', 'kill', 'forget', 'off', 'no (?:need|longer|point)', "(?:don['’]t|do not|won['’]t) (?:\\w+ ){0,2}need", 'not (?:be )?(?:going ahead|happening|needed|meet\\w*)', 'remove', 'delete', 'pull out', 'without', 'no \\S+ (?:this|next|today|tomorrow|on)'],
  movables: ['deadlines?', 'due date', 'deliver(?:y|ies)', 'shipments?', 'orders?', 'payments?', 'invoices?', 'subscriptions?', 'accounts?', 'licen[cs]es?', 'contracts?', 'releases?', 'launch', 'go-live', 'deploy(?:ment)?', 'flights?', 'hotel', 'files?', 'folders?', 'reports?', 'leave'],
};
const NAMES_A_GATHERING = new RegExp(
  String.raw`(?:^|\b(?:an?|the|our|my|your|this|that|for|over|at|do|have|grab|no)\s(?:[\w:-]+ ){0,3}|['’]s (?:[\w-]+ ){0,3})${anyOf(GATHERINGS)}s?\b`,
  'i',
);
const ANY_GATHERING = phrasePattern(GATHERINGS);
const MEETS = phrasePattern(WORDS.meeting);
const OFFERS = phrasePattern(WORDS.offering);
const MOVES = phrasePattern(WORDS.moving);
const CANCELS = phrasePattern(WORDS.cancelling);
const MOVABLE = phrasePattern(WORDS.movables);
const CHANGES_IT = new RegExp(
  String.raw`\b${anyOf([...WORDS.moving, ...WORDS.cancelling])}(?: (?:it|this|that|things|ours)(?: one)?)?(?= (?:to|back|off|by|until|forward|for|then|altogether)\b|\W*$)`,
  'i',
);
const PLAINLY_CANCELS =
  /\b(?:let['’]?s|please|(?:can|could|shall) (?:we|you)|(?:have|need|like) to) (?:cancel|call off)\b/i;
const PLAINLY_PROPOSES = /\b(?:let['’]?s|(?:can|could|shall) we|like to) (?:meet|get together|sit down)\b/i;
const ONE_DAY =
  /\b(?:(?:one of these days|some ?day|at some point|when(?:ever)? (?:you['’]re|you are) (?:next )?in town|if you(?:['’]re| are) ever|some ?time when you(?:['’]re| are) (?:passing|nearby|in the area|\w+ (?:this|our|my) way))\b|some ?time(?: soon)?(?=[,.!]|$))/i;
const HAS_A_PURPOSE = /\?|\b(?:discuss|about|go (?:over|through)|review)\b/i;

const THANKS_FOR_ONE =
  /^(?:\w+, )?(?:(?:I|we) (?:\w+ )?(?:appreciated?|enjoyed)|thanks?(?: you)?(?: again)? for|it was (?:\w+ )?(?:great|good|nice|a pleasure))\b[^,;?]*$/i;
const OF_OTHERS = phrasePattern(['he', 'she', 'they']);
const CONCERNS_US = phrasePattern([
  'I',
  'we',
  'me',
  'us',
  'our',
  'your?',
  'please',
  "let['’]?s",
  'like',
  'want\\w*',
  'ask\\w*',
  'available',
  'free',
]);
const WISHES =
  /(?:\b(?:(?:can|could|shall|should) (?:we|I)|let['’]?s|ok(?:ay)? to|mind if (?:we|I)|(?:I|we)(?:['’]d| would)? (?:need|have|like) to)(?: \w+)? )$/i;
const BACKS_OUT =
  /\b(?:I|we)(?:['’](?:ll|m going to|re going to)| will)? (?:have|need) to cancel(?: (?:it|this|that|on you|after all))?\W*$/i;
const NEEDS_NO_MEETING = new RegExp(
  String.raw`\b(?:no need|(?:don['’]t|do not|no longer|won['’]t) need) (?:(?:for us )?to meet\b|(?:for )?(?:the|our|this|that|\w+['’]s) ${anyOf(GATHERINGS)}(?= (?:any ?more|after all|now|today|tomorrow|on)\b|,|\W*$))`,
  'i',
);
const OUGHT_TO_MEET =
  /\b(?:we (?:\w+ )?(?:should|ought to|need to|must)|let['’]?s|(?:I['’]d|would) like to) (?:[^,.]{0,40} )?(?:together|meet|talk|sit down|in person|face[- ]to[- ]face)\b/i;
const HEDGED = /\b(?:if|unless|might|may|in case|don['’]t|do not|not to|let['’]?s not|rather than|instead)\b/i;
const AGREES = /\b(?:works?|suits? (?:me|us)|(?:is|sounds) (?:fine|good|great|perfect))(?: for (?:me|us))?[.!]?$/i;
const PARTS_UNTIL_THEN = /^(?:see|speak(?: to)?|talk(?: to)?) (?:you )?(?:then|there)\b/i;

/** The least chance at which the model has a meeting in mind. */
const HEARING = 0.1;
/** From here up the model knows more ways to move or cancel than any list of words. */
const SURE = 0.9;
const SHORT_REPLY = 20;
/** This many times with no word of offering are a rota or opening hours. */
const TIMETABLE = 7;

/** A meeting that is over, or one between other people. */
const isOnlyReported = (text: string): boolean =>
  THANKS_FOR_ONE.test(text) || (OF_OTHERS.test(text) && !CONCERNS_US.test(text) && !text.includes('?'));

const isPleasantry = ({ text, times }: Line): boolean =>
  ONE_DAY.test(text) && times.every(({ deadline }) => deadline) && !HAS_A_PURPOSE.test(text);

const namesMeeting = (text: string): boolean => MEETS.test(text) || NAMES_A_GATHERING.test(text);

/** "Could you order lunch for the workshop?" speaks of a meeting, and asks for something else. */
function asksSomethingElse({ text }: Line): boolean {
  const opening = openingIn(text);
  if (!opening) return false;
  const order = text.slice(opening.verb);
  if (booksAThing(order) && !/ and /.test(order)) return true;
  return !MEETING_VERB.test(order) && !PROPOSES_MEETING.test(text) && !LOGISTICS.test(text);
}

/** Which of the meeting acts the words of a sentence bear out. */
function signsIn(line: Line, aboutMeeting: boolean): Record<'propose' | 'move' | 'cancel', boolean> {
  const { text, times, acts } = line;
  const named = namesMeeting(text) || PROPOSES_MEETING.test(text);
  const timed = times.some(({ deadline }) => !deadline);
  const possible = !asksSomethingElse(line) && (named || !MOVABLE.test(text));
  const isTerse = text.length - times.reduce((sum, time) => sum + time.text.length, 0) < SHORT_REPLY;
  const offers = timed && (OFFERS.test(text) || (times.length < TIMETABLE && (aboutMeeting || isTerse)));
  const changeable =
    possible &&
    (named ||
      aboutMeeting ||
      CHANGES_IT.test(text) ||
      times.some(({ kind, deadline }) => !deadline && kind !== 'duration'));
  return {
    propose: possible && !isPleasantry(line) && !isOnlyReported(text) && (named || offers || LOGISTICS.test(text)),
    move: changeable && (MOVES.test(text) || (acts.move ?? 0) >= SURE),
    cancel: changeable && (CANCELS.test(text) || (acts.cancel ?? 0) >= SURE),
  };
}

/**
 * The model hears a meeting in many a sentence that only has a date or a word such as "cancel". So a meeting needs
 * some sign in the words, and without one the sentence goes back to being what it is worded as.
 */
export function revisedMeeting(line: Line, aboutMeeting: boolean): Acts {
  const { propose = 0, move = 0, cancel = 0 } = line.acts;
  const signs = signsIn(line, aboutMeeting);
  const borneOut = (chance: number, sign: boolean, plainly: boolean): number =>
    !sign ? chance * DOUBTED : plainly && chance >= HEARING ? Math.max(chance, PLAIN) : chance;
  // A "move" with nothing moved is often a plain call to meet.
  const calls =
    signs.move || !(PROPOSES_MEETING.test(line.text) || propose >= HEARING) ? propose : Math.max(propose, move);
  const meeting: Acts = {
    propose: borneOut(calls, signs.propose, PLAINLY_PROPOSES.test(line.text)),
    move: borneOut(move, signs.move, false),
    cancel: borneOut(cancel, signs.cancel, PLAINLY_CANCELS.test(line.text) && namesMeeting(line.text)),
  };
  const heard = Math.max(propose, move, cancel);
  const other = Math.max(...Object.values(meeting)) < heard / 2 && !isPleasantry(line) ? wordedAct(line) : undefined;
  return other ? { ...meeting, [other]: Math.max(heard, line.acts[other] ?? 0) } : meeting;
}

function plainlyMoves({ text, times }: Line): boolean {
  const found = MOVES_MEETING.exec(text);
  if (!found) return false;
  const end = found.index + found[0].length;
  const opening = openingIn(text);
  const isAsked = (opening?.kind === 'ask' && opening.verb === found.index) || WISHES.test(text.slice(0, found.index));
  return isAsked && times.some(({ span }) => span.from <= end && span.to > end);
}

const plainlyCancels = ({ text }: Line, aboutMeeting: () => boolean): boolean =>
  !HEDGED.test(text) && (CANCELS_MEETING.test(text) || (BACKS_OUT.test(text) && aboutMeeting()));

/** What the wording leaves no doubt of, whatever the model hears: a call to meet, a cancellation, a move with its new time, or a time agreed. */
export function plainMeeting(line: Line, next: Line | undefined, aboutMeeting: () => boolean, isReply: boolean): Acts {
  const { propose = 0, move = 0, cancel = 0, accept = 0, withdraw = 0 } = line.acts;
  if (isReply && withdraw >= PLAIN && NEEDS_NO_MEETING.test(line.text)) return { cancel: Math.max(cancel, PLAIN) };
  // A wish to meet is meant when the author's free times follow it.
  if (OUGHT_TO_MEET.test(line.text) && (next?.acts.availability ?? 0) >= PLAIN && Math.max(move, cancel) < PLAIN)
    return { propose: Math.max(PLAIN, propose) };
  if (move < PLAIN && plainlyCancels(line, aboutMeeting)) return { cancel: Math.max(PLAIN, cancel, askChance(line)) };
  if (plainlyMoves(line)) return { move: Math.max(PLAIN, move, propose, askChance(line)) };
  const agrees = line.times.length === 1 && AGREES.test(line.text) && PARTS_UNTIL_THEN.test(next?.text ?? '');
  return agrees ? { propose: propose * DOUBTED, accept: Math.max(PLAIN, accept, propose) } : {};
}

export const mailNamesMeeting = (subject: string, lines: readonly Line[]): boolean =>
  ANY_GATHERING.test(subject) || lines.some(({ text }) => namesMeeting(text));

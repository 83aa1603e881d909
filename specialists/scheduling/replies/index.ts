import type { Mail } from '../../../core/mail.ts';
import type { Act, Sentence } from '../../../core/reading.ts';
import { type MeetingContents, meetingContentsSchema, type Window } from '../../../core/task-contents.ts';
import { later } from '../../../core/time/instant.ts';
import { overlaps, type Span } from '../../../core/time/spans.ts';
import { type Clause, clausesOf, does, namedIn, type Offer, refusesAll } from './clauses.ts';
import { atAnotherHour, inOfferedWeek, windowOf } from './windows.ts';
import { ABOUT_THE_TIMES, ANY_OF_THEM, CONDITIONAL, INVITING, OTHER_WEEK } from './words.ts';

export type Wish = Partial<MeetingContents> & { windows: Window[] };

/** What a mail in the thread says about the meeting that is being arranged. */
export type Reply =
  | { says: 'these'; times: Span[] }
  | { says: 'other-times'; wish: Wish }
  | { says: 'none-of-these' | 'yes' | 'no' | 'off' | 'invited' | 'later' | 'nothing' };

/** A mail, taken apart for reading. */
interface Answer {
  offer: Offer;
  sentences: Sentence[];
  clauses: Clause[];
  /** The clauses that are not negative. */
  willing: Clause[];
  /** The offered times that it rules out by name. */
  refused: Span[];
  /** The meeting that the extractors found in it, if any. */
  wish?: MeetingContents;
  /** Some sentence does one of these. */
  any(...kinds: Act[]): boolean;
}

type Reading = (answer: Answer) => Reply | undefined;

const WORTH_HEARING = 0.25;
/** A mail this short is about nothing but the offer, whatever its sentences seem to do. */
const BRIEF = 3;

/** A sentence about something else, such as a deadline for the slides, names no time for the meeting. */
const isOnTopic = (sentence: Sentence): boolean =>
  does(sentence, 'accept', 'decline', 'propose', 'move', 'availability') ||
  !does(sentence, 'request', 'promise', 'deliver', 'question');

function takeApart({ sentences, proposals }: Mail, offer: Offer): Answer {
  const clauses = sentences.filter(isOnTopic).flatMap(clausesOf);
  const meeting = proposals.find(({ type, confidence }) => type === 'meeting' && confidence >= WORTH_HEARING);
  return {
    offer,
    sentences,
    clauses,
    willing: clauses.filter(({ negative }) => !negative),
    refused: clauses.filter(({ negative }) => negative).flatMap((clause) => namedIn(clause, offer)),
    wish: meetingContentsSchema.safeParse(meeting?.contents).data,
    any: (...kinds) => sentences.some((sentence) => does(sentence, ...kinds)),
  };
}

const sendsInvitation: Reading = ({ sentences }) =>
  sentences.some(({ text }) => INVITING.test(text) && !CONDITIONAL.test(text)) ? { says: 'invited' } : undefined;

/** "Thursday the week after" is no pick, though a Thursday was offered. */
function meansAnotherWeek(picked: Span[], { willing, wish }: Answer): boolean {
  if (!wish || !willing.some(({ times }) => times.some(({ text }) => OTHER_WEEK.test(text)))) return false;
  const wanted = wish.windows.map(({ start, end }) => ({ start, end: end ?? later(start, 1) }));
  return !picked.some((time) => wanted.some((span) => overlaps(span, time)));
}

const picksSome: Reading = (answer) => {
  const { offer, sentences, clauses, willing, refused, any } = answer;
  const named = willing.flatMap((clause) => namedIn(clause, offer));
  const picked = offer.times.filter((time) => named.includes(time) && !refused.includes(time));
  const saysYes = any('accept', 'propose', 'move', 'availability') || sentences.length <= BRIEF;
  if (picked.length === 0 || !saysYes || refusesAll(clauses) || meansAnotherWeek(picked, answer)) return undefined;
  const instead = atAnotherHour(picked, willing, offer);
  return instead ? { says: 'other-times', wish: { windows: [instead] } } : { says: 'these', times: picked };
};

const callsItOff: Reading = ({ wish, any }) =>
  (wish ? wish.action === 'cancel' : any('cancel', 'withdraw')) ? { says: 'off' } : undefined;

const namesOtherTimes: Reading = ({ offer, clauses, willing, refused, wish, any }) => {
  const free = any('accept', 'availability') ? willing.flatMap(({ times }) => times.flatMap(windowOf)) : [];
  const isAsked = wish && (wish.windows.length > 0 || wish.only?.length);
  if (!isAsked && free.length === 0) return undefined;
  const said: Wish = isAsked ? wish : { windows: free, authorIsFree: true };
  const windows = inOfferedWeek(said.windows, clauses, offer);
  const isNamedAgain = (time: Span): boolean => windows.some(({ exact, start }) => exact && start === time.start);
  const turnedDown = (refusesAll(clauses) ? offer.times : refused).filter((time) => !isNamedAgain(time));
  return { says: 'other-times', wish: { ...said, windows, excluded: [...(said.excluded ?? []), ...turnedDown] } };
};

const takesWhatIsLeft: Reading = ({ offer, clauses, willing, refused, any }) => {
  const left = refusesAll(clauses) ? [] : offer.times.filter((time) => !refused.includes(time));
  const takesAny = willing.some(({ text }) => ANY_OF_THEM.test(text)) && any('accept', 'availability');
  const takesTheOne = left.length === 1 && any('accept');
  return left.length > 0 && (takesAny || takesTheOne) ? { says: 'these', times: left } : undefined;
};

/** Turning down the times is not turning down the meeting. */
const turnsDown: Reading = ({ offer, clauses, refused, wish, any }) => {
  const passesOver = refused.length > 0 || (wish !== undefined && offer.times.length > 0);
  if (!passesOver && !any('decline', 'move')) return undefined;
  const isAboutTimes =
    passesOver || wish || clauses.some(({ text, times }) => times.length > 0 || ABOUT_THE_TIMES.test(text));
  return { says: isAboutTimes ? 'none-of-these' : 'no' };
};

const agrees: Reading = ({ any }) => (any('accept') ? { says: 'yes' } : undefined);

const promisesToAnswer: Reading = ({ any }) => (any('promise') ? { says: 'later' } : undefined);

/** The first that applies is what the mail says. */
const READINGS = [
  sendsInvitation,
  picksSome,
  callsItOff,
  namesOtherTimes,
  takesWhatIsLeft,
  turnsDown,
  agrees,
  promisesToAnswer,
];

/** Reads a mail against the times that are on the table. */
export function readReply(mail: Mail, offer: Offer): Reply {
  const answer = takeApart(mail, offer);
  for (const reading of READINGS) {
    const reply = reading(answer);
    if (reply) return reply;
  }
  return { says: 'nothing' };
}

import type { Mail } from '../../../core/mail.ts';
import type { Act, Sentence } from '../../../core/reading.ts';
import { type MeetingContents, meetingContentsSchema, type Window } from '../../../core/task-contents.ts';
import { later } from '../../../core/time/instant.ts';
import { overlaps, type Span } from '../../../core/time/spans.ts';
import { type Clause, clausesOf, does, namedIn, type Offer, refusesAll } from './clauses.ts';
import { atAnotherHour, inOfferedWeek, onOfferedDays, windowOf } from './windows.ts';
import {
  ABOUT_THE_TIMES,
  ANY_OF_THEM,
  ASKS_ABOUT,
  ASKS_FOR,
  BOOK_IT,
  CHECKING,
  CONDITIONAL,
  GETTING_BACK,
  INVITING,
  NOT_YET,
  OTHER_WEEK,
  PREFERS,
  RETURNING,
  SETS_LENGTH,
  THE_REST,
} from './words.ts';

export type Wish = Partial<MeetingContents> & { windows: Window[] };

/** What a mail in the thread says about the meeting that is being arranged. */
export type Reply =
  /** `best` are those of them that the writer would rather have, and `minutes` a length that they ask for. */
  | { says: 'these'; times: Span[]; best?: Span[]; minutes?: number }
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
const LONGEST_MINUTES = 4 * 60;

/** A sentence about something else, such as a deadline for the slides, names no time for the meeting. */
const isOnTopic = (sentence: Sentence): boolean =>
  does(sentence, 'accept', 'decline', 'propose', 'move', 'availability') ||
  BOOK_IT.test(sentence.text) ||
  // "Either of the others" answers a question, which the model can take for a delivery.
  (ANY_OF_THEM.test(sentence.text) && THE_REST.test(sentence.text)) ||
  !does(sentence, 'request', 'promise', 'deliver', 'question');

const onlyEnquires = ({ text }: Sentence): boolean => ASKS_ABOUT.test(text) && !ASKS_FOR.test(text);

function takeApart({ sentences, proposals }: Mail, offer: Offer): Answer {
  const clauses = sentences.filter((one) => isOnTopic(one) && !onlyEnquires(one)).flatMap(clausesOf);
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

/** "Friday looks fine, but let me check" takes nothing yet. */
const holdsBack: Reading = ({ sentences, offer }) => {
  const namesOne = (sentence: Sentence): boolean => clausesOf(sentence).some((one) => namedIn(one, offer).length > 0);
  const isUnsure = sentences.some((one) => NOT_YET.test(one.text) || (CHECKING.test(one.text) && namesOne(one)));
  return isUnsure ? { says: 'later' } : undefined;
};

const lengthAskedFor = (sentences: Sentence[]): number | undefined =>
  sentences
    .flatMap(({ text, times }) => times.filter((time) => SETS_LENGTH.test(text.split(time.text)[0]?.slice(-25) ?? '')))
    .find(({ kind, minutes = 0 }) => kind === 'duration' && minutes >= 15 && minutes <= LONGEST_MINUTES)?.minutes;

const picksSome: Reading = (answer) => {
  const { offer, sentences, clauses, willing, refused, any } = answer;
  const named = willing.flatMap((clause) => namedIn(clause, offer));
  const picked = offer.times.filter((time) => named.includes(time) && !refused.includes(time));
  const saysYes = any('accept', 'propose', 'move', 'availability') || sentences.length <= BRIEF;
  if (picked.length === 0 || !saysYes || refusesAll(clauses) || meansAnotherWeek(picked, answer)) return undefined;
  const instead = atAnotherHour(picked, willing, offer);
  if (instead) return { says: 'other-times', wish: { windows: [instead] } };
  const preferred = willing.filter(({ text }) => PREFERS.test(text)).flatMap((clause) => namedIn(clause, offer));
  const best = picked.filter((time) => preferred.includes(time));
  return { says: 'these', times: picked, best: best.length > 0 ? best : undefined, minutes: lengthAskedFor(sentences) };
};

const callsItOff: Reading = ({ wish, any }) =>
  (wish ? wish.action === 'cancel' : any('cancel', 'withdraw')) ? { says: 'off' } : undefined;

const namesOtherTimes: Reading = ({ offer, clauses, willing, refused, wish, any }) => {
  const isFree = any('accept', 'availability');
  const dated = willing.filter(({ times, proposes }) => times.length > 0 && (isFree || proposes));
  const named = dated.flatMap(({ times }) => times.flatMap(windowOf));
  const isAsked = wish && (wish.windows.length > 0 || wish.only?.length);
  if (!isAsked && named.length === 0) return undefined;
  const said: Wish = isAsked ? wish : { windows: named, authorIsFree: isFree };
  const authorIsFree = said.authorIsFree && !(dated.length > 0 && dated.every(({ text }) => RETURNING.test(text)));
  const windows = onOfferedDays(inOfferedWeek(said.windows, clauses, offer), clauses, offer);
  const isNamedAgain = (time: Span): boolean => windows.some(({ exact, start }) => exact && start === time.start);
  const turnedDown = (refusesAll(clauses) ? offer.times : refused).filter((time) => !isNamedAgain(time));
  return {
    says: 'other-times',
    wish: { ...said, windows, authorIsFree, excluded: [...(said.excluded ?? []), ...turnedDown] },
  };
};

const takesWhatIsLeft: Reading = ({ offer, sentences, clauses, willing, refused, any }) => {
  const left = refusesAll(clauses) ? [] : offer.times.filter((time) => !refused.includes(time));
  const takesAny = willing.some(
    ({ text }) => THE_REST.test(text) || (ANY_OF_THEM.test(text) && any('accept', 'availability')),
  );
  const takesTheOne =
    left.length === 1 &&
    sentences.some((one) => does(one, 'accept') && clausesOf(one).some(({ negative }) => !negative));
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
  holdsBack,
  picksSome,
  callsItOff,
  namesOtherTimes,
  takesWhatIsLeft,
  turnsDown,
  agrees,
  promisesToAnswer,
];

/** "Please send an invite for Wednesday" takes a time, and asks for nothing besides. */
export const onlyTakesATime = (sentence: Sentence, offer: Offer): boolean =>
  BOOK_IT.test(sentence.text) && clausesOf(sentence).every((clause) => namedIn(clause, offer).length > 0);

/** "I'll check and get back to you" promises nothing but the answer. */
export const onlyPutsOff = ({ text }: Sentence): boolean =>
  [NOT_YET, CHECKING, GETTING_BACK].some((words) => words.test(text));

/** The times on the table that a mail rules out by name. */
export const refusedIn = (mail: Mail, offer: Offer): Span[] => takeApart(mail, offer).refused;

/** Reads a mail against the times that are on the table. */
export function readReply(mail: Mail, offer: Offer): Reply {
  const answer = takeApart(mail, offer);
  for (const reading of READINGS) {
    const reply = reading(answer);
    if (reply) return reply;
  }
  return { says: 'nothing' };
}

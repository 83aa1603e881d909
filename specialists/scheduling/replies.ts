import type { Mail } from '../../core/mail.ts';
import type { Act, Sentence } from '../../core/reading.ts';
import { type MeetingContents, meetingContentsSchema, type Window } from '../../core/task-contents.ts';
import { DAY, later } from '../../core/time/instant.ts';
import { inZone } from '../../core/time/local-time.ts';
import type { TimeMention } from '../../core/time/mention.ts';
import { overlaps, type Span } from '../../core/time/spans.ts';

/** What a mail in the thread says about the meeting that is being arranged. */
export type Reply =
  | { says: 'these'; times: Span[] }
  | { says: 'other-times'; wish: Partial<MeetingContents> & { windows: Window[] } }
  | { says: 'none-of-these' | 'yes' | 'no' | 'off' | 'invited' | 'later' | 'nothing' };

const LIKELY = 0.5;
const WORTH_HEARING = 0.25;

const ORDINALS: [RegExp, number][] = [
  [
    /\b(?:(?:first|1st|earliest|earlier|former)(?! (?:thing|half|week|of (?:all|the month)|in the))|(?:option|number|no\.|slot|choice) (?:1|one|a))\b|#1\b|^\W*1\W*$/i,
    0,
  ],
  [
    /\b(?:(?:second|2nd|middle)(?! (?:half|week|thought))|(?:option|number|no\.|slot|choice) (?:2|two|b))\b|#2\b|^\W*2\W*$/i,
    1,
  ],
  [/\b(?:(?:third|3rd)(?! (?:party|week))|(?:option|number|no\.|slot|choice) (?:3|three|c))\b|#3\b|^\W*3\W*$/i, 2],
  [
    /\b(?:last|latest|later|final) (?:one|option|slot|time|date|suggestion|of)\b|\bthe (?:last|latter)(?: (?:works|suits|is|would|please)\b|\W*$)/i,
    -1,
  ],
];
const ANY_OF_THEM =
  /\b(?:any(?:thing|time)?|all|either|both|whichever)\b|\byou (?:pick|choose)\b|\byour (?:pick|choice)\b/i;
const NEGATIVE =
  /n['’]t\b|\b(?:cannot|not|no good|none|neither|unable|won['’]?t|clash(?:es)?|conflict|tied up|busy|away|unavailable|except)\b|\b(?:is|are|['’]s|['’]m|am) out\b/i;
const NO_REFUSAL = /\bnot a problem\b|\bwhy (?:not|don['’]t)\b|\bcan['’]t wait\b/gi;
const ABOUT_THE_TIMES =
  /\b(?:those|these|them|times?|slots?|options?|dates?|days?|week|then|none|neither|other|another|else)\b/i;
const INVITE =
  /\b(?:(?:I|we)(?:['’]ve|['’]ll| have| will| just)*(?: just)? (?:sent|send|put|pop)\b.{0,40}\b(?:invit(?:e|ation)|in (?:the|your|our) (?:calendars?|diar(?:y|ies)))|invit(?:e|ation) (?:sent|to follow|is on its way|coming))/i;
const CLAUSE_BREAK =
  /[;:](?!\d)|\s[–—-]\s|,? (?:but|though|however|so|while)\b|,\s(?=(?:the|let|how|what|could|can|I)\b)|\s(?=except\b)/i;

const does = ({ acts }: Sentence, ...kinds: Act[]): boolean => kinds.some((kind) => (acts[kind] ?? 0) >= LIKELY);

interface Clause {
  text: string;
  times: TimeMention[];
  negative: boolean;
}

function clausesOf(sentence: Sentence): Clause[] {
  const times = sentence.times.filter(({ kind }) => kind !== 'duration');
  const parts = sentence.text.split(CLAUSE_BREAK);
  // A break inside a time, as in "2 - 3pm", is no break.
  const whole = times.every((time) => parts.some((part) => part.includes(time.text))) ? parts : [sentence.text];
  const refuses = whole.length === 1 && does(sentence, 'decline') && !does(sentence, 'accept', 'propose');
  return whole.map((text) => {
    const own = times.filter((time) => text.includes(time.text));
    const rulesOut = own.length > 0 && own.every(({ excluded }) => excluded);
    return { text, times: own, negative: refuses || rulesOut || NEGATIVE.test(text.replace(NO_REFUSAL, '')) };
  });
}

/** Only what was said counts: "Thursday at 3" fits an offered Thursday of any week. */
function fits(mention: TimeMention, time: Span): boolean {
  const { said, zone, kind, timeOfDay, start, end } = mention;
  const local = inZone(time.start, zone);
  const onDay = [
    [said.weekday, local.dayOfWeek],
    [said.day, local.day],
    [said.month, local.month],
  ].every(([wanted, actual]) => wanted === undefined || wanted === actual);
  const namesDay = said.weekday !== undefined || said.day !== undefined;
  if (!onDay || !start) return false;
  if (!namesDay && !timeOfDay && !overlaps(time, { start, end: end ?? later(start, kind === 'day' ? DAY : 1) }))
    return false;
  if (kind === 'day') return true;
  const [from, until] = [inZone(start, zone).toPlainTime(), end && inZone(end, zone).toPlainTime()];
  const clock = local.toPlainTime().toString();
  if (kind === 'point') return from.hour % 12 === local.hour % 12 && from.minute === local.minute;
  return from.toString() <= clock && (!until || until.hour === 0 || clock < until.toString());
}

function namedIn({ text, times }: Clause, offered: Span[]): Span[] {
  const byTime = offered.filter((time) => times.some((mention) => fits(mention, time)));
  // "The first" may have been read as a date. One that fits no offer is a place in the list after all.
  const rest = times.reduce(
    (left, time) =>
      time.said.weekday || time.said.month || time.said.hour !== undefined ? left.replace(time.text, '') : left,
    text,
  );
  const byPlace = ORDINALS.flatMap(([pattern, index]) => (pattern.test(rest) && offered.at(index)) || []);
  return byTime.length > 0 || byPlace.length === 0 ? byTime : byPlace;
}

function windowOf({ kind, start, end }: TimeMention): Window[] {
  if (!start) return [];
  return [
    kind === 'point' ? { start, exact: true } : { start, end: end ?? later(start, kind === 'day' ? DAY : DAY / 3) },
  ];
}

const wishIn = ({ proposals }: Mail): MeetingContents | undefined =>
  meetingContentsSchema.safeParse(
    proposals.find(({ type, confidence }) => type === 'meeting' && confidence >= WORTH_HEARING)?.contents,
  ).data;

/** Reads a mail against the times that are on the table. */
export function readReply(mail: Mail, offered: Span[]): Reply {
  const { sentences } = mail;
  const any = (...kinds: Act[]): boolean => sentences.some((sentence) => does(sentence, ...kinds));
  if (sentences.some(({ text }) => INVITE.test(text))) return { says: 'invited' };

  // Sentences that are about something else, such as a deadline for the slides, name no time for the meeting.
  const onTopic = sentences.filter(
    (sentence) =>
      does(sentence, 'accept', 'decline', 'propose', 'move', 'availability') ||
      !does(sentence, 'request', 'promise', 'deliver', 'question'),
  );
  const clauses = onTopic.flatMap(clausesOf);
  const willing = clauses.filter(({ negative }) => !negative);
  const refused = clauses.filter(({ negative }) => negative).flatMap((clause) => namedIn(clause, offered));
  const wish = wishIn(mail);
  const picked = offered.filter(
    (time) => !refused.includes(time) && willing.some((clause) => namedIn(clause, offered).includes(time)),
  );
  const saysYes = any('accept', 'propose', 'move', 'availability') || sentences.length <= 3;
  // "Thursday the week after" is no pick, though a Thursday was offered.
  const meansElsewhere =
    willing.some(({ times }) => times.some(({ text }) => /\b(?:week|after next|following)\b/i.test(text))) &&
    !picked.some((time) =>
      wish?.windows.some(({ start, end }) => overlaps(time, { start, end: end ?? later(start, 1) })),
    );
  if (picked.length > 0 && saysYes && !(meansElsewhere && wish)) return { says: 'these', times: picked };

  if (wish?.action === 'cancel' || (any('cancel', 'withdraw') && !wish)) return { says: 'off' };
  if (wish && (wish.windows.length > 0 || wish.only?.length)) return { says: 'other-times', wish };
  const windows = any('accept', 'availability')
    ? willing.flatMap(({ times }) => times.filter(({ excluded }) => !excluded).flatMap(windowOf))
    : [];
  if (windows.length > 0) return { says: 'other-times', wish: { windows, authorIsFree: true } };

  const left = offered.filter((time) => !refused.includes(time));
  const takesAny = willing.some(({ text }) => ANY_OF_THEM.test(text)) && any('accept', 'availability');
  if (left.length > 0 && (takesAny || (left.length === 1 && any('accept')))) return { says: 'these', times: left };
  if (any('decline', 'move') || refused.length > 0 || (wish && offered.length > 0)) {
    const aboutTimes =
      wish || refused.length > 0 || clauses.some(({ text, times }) => times.length > 0 || ABOUT_THE_TIMES.test(text));
    return { says: aboutTimes ? 'none-of-these' : 'no' };
  }
  if (any('accept')) return { says: 'yes' };
  return { says: any('promise') ? 'later' : 'nothing' };
}

import type { Annotation } from '../../core/extractor.ts';
import { dueOf } from '../../core/time/due.ts';
import { DAY, elapsed, HOUR, type Instant } from '../../core/time/instant.ts';
import { END_OF_BUSINESS } from '../../core/time/local-time.ts';

type Time = Annotation<'time'>;

/** Characters `from` up to `to` of the sentence `text` hold one ask. */
export interface Clause {
  text: string;
  from: number;
  to: number;
}

export interface Deadline {
  due: Instant;
  dueOptions?: Instant[];
  assumed: string[];
}

const EVENTS =
  'meeting|call|review|session|workshop|event|visit|trip|demo|party|conference|interview|launch|board|lunch';
const BEFORE_AN_EVENT = /\b(?:before|ahead of|prior to|in time for|in advance of|ready for|by) (?:[\w'’-]+ ){0,5}$/i;
const NAMES_A_THING_BEFORE = new RegExp(
  String.raw`\b(?:the|our|my|your|his|her|their|an?|of|from|for|about|dated|since|between|during|to|covering|regarding|starting|ending|(?:the|our|my|your|a) (?:[\w-]+ )?(?:${EVENTS}|leave|holiday|vacation|flight)(?: on| at| in)?) $`,
  'i',
);
const NAMES_A_THING_AFTER = /^['’]s\b/;
const NEEDED = /\b(?:need(?:ed|s)?|deadline|due|required?|ideally|preferably|want)\b[^,;]{0,30}$/i;
const ONLY_FILLER = /^[\s,:(–—-]*(?:(?:and|so|also|then|please|by|on|before|at|the|sometime|\w+,)\s+){0,3}$/i;
/** A date without a year that lies this far ahead is one that has just passed. */
const TOO_FAR = 300 * DAY;

const wordsBefore = (text: string, { span }: Time): string => text.slice(Math.max(0, span.from - 60), span.from);

/** In the ask, at the head of its sentence ("By Friday, please ..."), or in an afterthought ("..., I need it today"). */
function belongsTo({ text, from, to }: Clause, { span }: Time): boolean {
  if (span.to <= from)
    return (
      ONLY_FILLER.test(text.slice(0, Math.min(span.from, 60))) && !/\b(?:is|was|but)\b/.test(text.slice(span.to, from))
    );
  if (span.from < to) return true;
  const between = text.slice(to, span.from);
  return between.length < 60 && (ONLY_FILLER.test(between) || NEEDED.test(between));
}

/** 2 for words that set a limit, 1 for a time that may be one, 0 for a time that names the subject matter. */
function strength(text: string, time: Time): number {
  const before = wordsBefore(text, time);
  if (time.deadline || (time.kind === 'open' && !time.start)) return 2;
  if (BEFORE_AN_EVENT.test(before)) return 1;
  // "The night shift", "the morning report".
  if (time.timeOfDay && time.said.hour === undefined && !/\b(?:in|at|over|during) (?:the )?$/i.test(before)) return 0;
  if (NAMES_A_THING_AFTER.test(text.slice(time.span.to, time.span.to + 3))) return 0;
  if (time.kind === 'range' && (time.said.day ?? time.said.month ?? time.said.year) !== undefined) {
    if (time.start && time.end && elapsed(time.start, time.end) > DAY) return 0;
  }
  const neededFor = /\bfor $/i.test(before) && NEEDED.test(before) && time.kind !== 'range';
  return Number(neededFor || !NAMES_A_THING_BEFORE.test(before));
}

function toDeadline(time: Time, sentAt: Instant | null): Deadline | null {
  const due = dueOf(time);
  if (!due) return null;
  const ahead = sentAt ? elapsed(sentAt, due) : 0;
  // "Today", written in the evening, is still today's.
  if (ahead < -7 * HOUR || (ahead > TOO_FAR && time.said.month && !time.said.year && !time.otherStart)) return null;
  const other = time.otherStart && dueOf({ ...time, start: time.otherStart });
  const atClose = time.said.hour === undefined && (time.kind === 'day' || due !== time.end) && time.kind !== 'point';
  return {
    due,
    ...(other && { dueOptions: [due, other] }),
    assumed: atClose ? [`${END_OF_BUSINESS}, as no time was given`, ...time.assumed] : time.assumed,
  };
}

/** The deadline of one ask, among the times of its sentence. */
export function deadlineIn(clause: Clause, times: readonly Time[], sentAt: Instant | null): Deadline | null {
  const candidates = times
    .filter((time) => (!time.excluded || time.deadline) && time.kind !== 'pattern' && belongsTo(clause, time))
    .map((time) => ({
      time,
      rank: strength(clause.text, time),
      inside: time.span.to > clause.from && time.span.from < clause.to,
    }))
    .filter(({ rank }) => rank > 0)
    .sort((a, b) => b.rank - a.rank || Number(b.inside) - Number(a.inside));
  for (const { time } of candidates) {
    const deadline = toDeadline(time, sentAt);
    if (deadline) return deadline;
  }
  return null;
}

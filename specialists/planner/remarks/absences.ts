import type { Sentence } from '../../../core/reading.ts';
import { DAY, HOUR, type Instant, later, latest } from '../../../core/time/instant.ts';
import { instantOf, inZone } from '../../../core/time/local-time.ts';
import type { TimeMention } from '../../../core/time/mention.ts';
import { localInstant, spansOf } from '../../../core/time/patterns.ts';
import { intersect, type Span, subtract } from '../../../core/time/spans.ts';
import { CUES, type Cue, cueAround, NEGATION } from './cues.ts';

const CLAUSE = /;|:\s| - |[–—]|\b(?:but|though|although|however|whereas|otherwise)\b/gi;
/** Words about the reader, or about someone close to the writer. */
const OTHERS =
  /^\W*(?:(?:are|will|can|could|do|when \w+) you|(?:is|are) the|you(?:'re)?|(?:my|our) (?:son|daughter|wife|husband|partner|colleague|boss|assistant|student)\w* (?:is|are|will be|lands|arrives|leaves))\b(?!.*\b(?:I|me|my (?:talk|session))\b)/i;
const JOURNEY = /\b(?:fly\w*|flight|airport|trip|holiday|vacation|week|(?:for|to) \p{Lu}\p{L}+(?<!day)\b)/u;
/** What keeps someone for hours, and not for days. */
const ERRAND =
  /\b(?:appointment|dentist|doctor|physio\w*|busy|tied up|teaching|interviewing|training|be in (?:from|at|after)|start late)\b/i;
const TRAVEL = /\b(?:land|fly|fli|train\b|trip|travel|away|holiday|vacation|week|back from)/i;
const AGAIN = /\b(?:again|now|after all|no longer|any ?more)\b/i;
/** How far an arrival reaches back, and a departure on. */
const TRIP = 7 * DAY;

export interface Absence {
  /** A later arrival or departure of the same person replaces an earlier one, and `clear` frees its time again. */
  how: Cue;
  spans: Span[];
}

const dayOf = (instant: Instant, zone: string): Span => {
  const start = inZone(instant, zone).startOfDay();
  return { start: instantOf(start), end: instantOf(start.add({ days: 1 })) };
};

/** Hours that stand apart from their day, as in "On Tuesday I am out until 1", are joined to it. */
function joined(times: TimeMention[], earlier: TimeMention[]): TimeMention[] {
  const isDated = ({ kind, start, timeOfDay }: TimeMention): boolean => !!start && !timeOfDay && kind !== 'pattern';
  const dated = times.filter(isDated);
  const dayFor = (hours: TimeMention): TimeMention | undefined =>
    dated.findLast((one) => times.indexOf(one) < times.indexOf(hours)) ?? dated[0] ?? earlier.findLast(isDated);
  const spent = times.filter(({ timeOfDay }) => timeOfDay).map(dayFor);
  return times.flatMap((time) => {
    // "From Wednesday, for the rest of the week" is the rest of that week.
    const [last] = dated.filter((one) => times.indexOf(one) < times.indexOf(time)).slice(-1);
    if (last?.start && /rest of the week/i.test(time.text)) {
      const days = 8 - inZone(last.start, last.zone).dayOfWeek;
      return { ...time, start: last.start, end: later(dayOf(last.start, last.zone).start, days * DAY) };
    }
    const day = time.timeOfDay && dayFor(time);
    if (!day?.start) return time.kind === 'day' && spent.includes(time) ? [] : time;
    const whole = dayOf(day.start, day.zone);
    const date = inZone(day.start, day.zone).toPlainDate().toString();
    const onDay = (instant?: Instant): Instant | undefined =>
      instant && localInstant(date, inZone(instant, time.zone).toPlainTime().toString(), time.zone);
    const [start, end] = [onDay(time.start), onDay(time.end)];
    const bounds =
      time.kind === 'open'
        ? { kind: 'range' as const, start: start ?? whole.start, end: end ?? whole.end }
        : { start, end };
    return { ...time, ...bounds, said: { ...time.said, ...day.said }, timeOfDay: undefined };
  });
}

/** The time that the words cover, with an open end left open. */
function extentOf(time: TimeMention, before: string, horizon: Span): Span[] {
  const { kind, start, end, zone, text } = time;
  const pattern = kind === 'pattern' ? time.pattern : time.timeOfDay;
  if (pattern) return intersect(spansOf(pattern, horizon), [horizon]);
  if (!start)
    return end ? [{ start: /before|until|till/i.test(text) ? dayOf(end, zone).start : later(end, -TRIP), end }] : [];
  if (kind === 'day' || (kind === 'range' && /\b(?:all|whole) (?:of|day)(?: on)? $/i.test(before) && time.said.weekday))
    return [{ start: dayOf(start, zone).start, end: dayOf(later(end ?? later(start, 1), -1), zone).end }];
  if (end) return [{ start, end }];
  if (kind === 'point') return [{ start, end: later(start, HOUR) }];
  return [
    { start, end: /after|from/i.test(text) && !/onward/i.test(text) ? dayOf(start, zone).end : later(start, TRIP) },
  ];
}

/** The moment of an arrival or a departure. "Until Wednesday" may have been read as taking that day in. */
function momentOf({ start, end, zone, said }: TimeMention, how: Cue): Instant | undefined {
  if (start || !end) return start;
  const { start: midnight } = dayOf(later(end, -1), zone);
  const { dayOfWeek, day } = inZone(end, zone);
  const isNamedDay = said.weekday === dayOfWeek || said.day === day;
  return how === 'arrives' && dayOf(end, zone).start === end && !isNamedDay ? midnight : end;
}

interface Told {
  time: TimeMention;
  how: Cue;
  before: string;
  clause: string;
}

interface Setting {
  /** All the time that matters. */
  horizon: Span;
  sentAt: Instant;
  isColleague: boolean;
  /** The times of the absence told just before, whose day "Back by 1" means. */
  earlier: TimeMention[];
}

/** When a sentence says that its subject cannot come. */
export function absencesIn(sentence: Sentence, { horizon, sentAt, isColleague, earlier }: Setting): Absence[] {
  const text = sentence.text.replaceAll('’', "'");
  if (OTHERS.test(text)) return [];
  const breaks = [0, ...[...text.matchAll(CLAUSE)].map(({ index }) => index), text.length];
  let from = 0;
  const read = joined(
    sentence.times.filter(({ kind }) => kind !== 'duration'),
    earlier,
  ).flatMap((time): Told | never[] => {
    const at = Math.max(0, sentence.text.indexOf(time.text, from));
    from = at + time.text.length;
    const before = text.slice(
      breaks.findLast((one) => one <= at),
      at,
    );
    const after = text.slice(
      from,
      breaks.find((one) => one >= from),
    );
    const cue = cueAround(before, after, isColleague);
    // "I'm out on Thursday, not Wednesday."
    if (cue === 'none' || (cue && cue !== 'free' && /, not (?:on )?$/.test(before) && !/\bI\b.*n't/.test(before)))
      return [];
    if (cue === 'clear') return { time, how: cue, before, clause: before + after };
    const isRuledOut =
      time.excluded &&
      !/can(?:'t| ?not) wait|\b(?:send|go|goes|sent)\b.* out\b/i.test(before) &&
      cue !== 'arrives' &&
      cue !== 'leaves';
    // "I won't be there until …" is an arrival, and "I can't get there on Monday" is not.
    const isLate = NEGATION.test(before) && /\b(?:until|till|before) $/i.test(before) && !time.start;
    const isMissed =
      cue === 'arrives' && NEGATION.test(before) && time.kind !== 'open' && !/until|till|before/i.test(before);
    const how = isLate && cue !== 'leaves' ? 'arrives' : isRuledOut || isMissed ? 'away' : cue;
    // "Monday and Tuesday morning" may be all of Monday.
    const isWholeDay = how === 'away' && /^\w+day$/.test(time.text) && /^ and \w+ morning\b/.test(after);
    return how ? { time: isWholeDay ? { ...time, kind: 'day' } : time, how, before, clause: before + after } : [];
  });

  const moments = (how: Cue): Instant[] =>
    read.flatMap((one) => (one.how === how && momentOf(one.time, how)) || []).sort();
  const arrival = moments('arrives').at(-1);
  // "Away from the 15th, and back on the 22nd."
  const outset = read.find(
    ({ how, time, before }) =>
      arrival &&
      how === 'away' &&
      !/\b(?:until|till|before) $/i.test(before) &&
      time.kind !== 'pattern' &&
      time.start &&
      time.start < arrival,
  )?.time.start;
  const departure =
    moments('leaves').at(0) ??
    outset ??
    (arrival && /\bback\b/i.test(text)
      ? earlier.find(({ start, kind }) => start && start < arrival && kind !== 'pattern')?.start
      : undefined);
  const absences: Absence[] = [];
  const isErrand = isColleague && ERRAND.test(text) && !TRAVEL.test(text);
  const morningOf = (end: Instant): Span => ({ start: dayOf(end, read[0]?.time.zone ?? 'UTC').start, end });
  if (arrival && departure && departure < arrival)
    absences.push({ how: 'away', spans: [{ start: departure, end: arrival }] });
  else {
    if (arrival && isErrand && morningOf(arrival).start < arrival)
      absences.push({ how: 'away', spans: [morningOf(arrival)] });
    else if (arrival)
      absences.push({ how: 'arrives', spans: [{ start: latest(sentAt, later(arrival, -TRIP)), end: arrival }] });
    // A speaker who leaves is gone, and a colleague is back the next day unless they travel.
    const isBrief = isColleague && !JOURNEY.test(text);
    const until = (start: Instant): Instant =>
      isBrief ? dayOf(start, read[0]?.time.zone ?? 'UTC').end : later(start, TRIP);
    if (departure)
      absences.push({ how: isBrief ? 'away' : 'leaves', spans: [{ start: departure, end: until(departure) }] });
  }
  const extents = (wanted: typeof read): Span[] =>
    wanted.flatMap(({ time, before }) =>
      isErrand && !time.start && time.end && time.said.hour && !time.timeOfDay
        ? morningOf(time.end)
        : extentOf(time, before, horizon),
    );
  absences.push({
    how: 'away',
    spans: extents(read.filter(({ how, time }) => how === 'away' && !(outset && time.start === outset))),
  });
  const only = read.filter(({ how, clause }) => how === 'free' && /\b(?:only|just for)\b/i.test(clause));
  // "Only on Tuesday" says nothing of other weeks.
  const around = extents(only).map(({ start, end }) => ({ start: later(start, -4 * DAY), end: later(end, 4 * DAY) }));
  absences.push({ how: 'free', spans: subtract(around, extents(only)) });
  const freed = read.filter(
    (one) => (one.how === 'clear' || one.how === 'free') && !only.includes(one) && AGAIN.test(one.clause),
  );
  absences.push({ how: 'clear', spans: extents(freed) });
  return absences
    .map(({ how, spans }) => ({ how, spans: intersect(spans, [horizon]) }))
    .filter(({ spans }) => spans.length > 0);
}

/** Could the sentence be about when someone can come? */
export const speaksOfPresence = ({ text, times, acts }: Sentence): boolean =>
  (acts.availability ?? 0) >= 0.5 ||
  (times.length > 0 && [CUES.away, CUES.arrives, CUES.leaves].some((cue) => text.search(cue) >= 0));

/** People who write of a conference mean its own Tuesday, and not the next one. */
export function aimedAt(days: Span, time: TimeMention): TimeMention {
  const last = time.end ?? time.start;
  if (
    !last ||
    time.said.weekday === undefined ||
    time.said.day !== undefined ||
    /\b(?:this|tomorrow|today)\b/i.test(time.text)
  )
    return time;
  const weeks = Math.ceil(
    (Date.parse(dayOf(days.start, time.zone).start) - Date.parse(last) + (time.end ? 1 : 0)) / (7 * DAY),
  );
  const moved = (instant?: Instant): Instant | undefined =>
    instant && instantOf(inZone(instant, time.zone).add({ weeks }));
  return weeks > 0 ? { ...time, start: moved(time.start), end: moved(time.end) } : time;
}

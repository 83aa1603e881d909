import type { Sentence } from '../../../core/reading.ts';
import { DAY, HOUR, type Instant, later, latest } from '../../../core/time/instant.ts';
import { instantOf, inZone } from '../../../core/time/local-time.ts';
import type { TimeMention } from '../../../core/time/mention.ts';
import { localInstant, spansOf } from '../../../core/time/patterns.ts';
import { intersect, type Span, subtract } from '../../../core/time/spans.ts';

/** What the words before a time make of it. Of several cues the nearest counts, and of two as near, the first here. */
const CUES = {
  away: /^ off\b|\b(?:(?:can ?not|can't)(?! wait)|couldn't|won't|unable|unavailable|not (?:be )?(?:available|free|able|around|possible|there|here|in\b)|away|absent|(?<=(?:\b(?:am|be|is|are|time|day)|'m|'s|'re) (?:\w+ )?)(?:out|off)\b|on (?:\w+ )?(?:leave|holiday|vacation|call|duty)|busy|tied up|booked|committed|occupied|stuck|teach\w*|lectur\w+|examin\w+|chairing|travell?ing|appointment|dentist|doctor|hospital|surgery|jury|funeral|wedding|viva|clash\w*|conflict\w*|commitment|engagement|avoid|rule[sd]? out|impossible|no good|(?:doesn't|does not|don't|do not) (?:work|suit|schedule|put|book|move)|keep\b.{0,25}\b(?:free|clear)|elsewhere|off-?site|in transit|in the air|in court|on (?:a|the) (?:plane|train|flight|road|course)|(?:at|with|visiting) (?:a|the|our) (?:customer|client|supplier)|(?<=(?:\b(?:am|be|is)|'m) )flying(?! (?:in|back|out|home)))/gi,
  leaves:
    /\b(?:(?<!\bon (?:\w+ )?)leav(?:e|es|ing)|depart\w*|(?:fly(?:ing)?|flies|flight|train|head(?:ing)?|go(?:ing)?|driv(?:e|ing)|travel(?:ling|ing)?) (?:back )?(?:out|home|off)|(?:flight|train) back|return (?:flight|train)|(?:be|am|'m) gone|catch (?:a|my|the)|(?:to|for) the (?:airport|station)|set(?:ting)? off|takes? off|(?:can )?(?:only )?stay(?:ing)?(?= (?:until|till)))\b/gi,
  arrives:
    /\b(?:land(?:s|ing)?|arriv\w+|(?:get(?:s|ting)?|fly(?:ing)?|flies|com(?:es?|ing)|pulls?) (?:me )?(?:in(?:to)?|there|back|to)|touch(?:es)? down|(?:be|am|'m|is) back|(?<=(?:,|and) )back|back (?:on|at|in)|be (?:with you|t?here|in) (?:by|around)|return(?:s|ing)?(?! (?:flight|train))|reach(?:es)?|earliest)\b/gi,
  free: /\b(?:(?<!(?:not|n't) (?:be )?)(?:available|free|around|here|there|with you|in town|on site)|can(?! ?not|'t)|could(?!n't| you)|fine|works?|suits?|attend(?:ing)?(?= only))\b/gi,
} as const;
type Cue = keyof typeof CUES;

const CLAUSE = /;|:\s| - |[–—]|\b(?:but|though|although|however|whereas|otherwise)\b/gi;
/** Words about the reader, or about someone close to the writer. */
const OTHERS =
  /^\W*(?:(?:are|will|can|could|do|when \w+) you|you(?:'re)?|(?:my|our) (?:son|daughter|wife|husband|partner|colleague|boss|assistant|student)\w* (?:is|are|will be|lands|arrives|leaves))\b(?!.*\b(?:I|me|my (?:talk|session))\b)/i;
/** "I'll be in Denver": away from the office, but perhaps at the conference. */
const IN_A_PLACE = /(?:\b(?:am|be)|'m) (?:over )?in \p{Lu}/u;
const JOURNEY = /\b(?:fly\w*|flight|airport|trip|holiday|vacation|week|(?:for|to) \p{Lu}\p{L}+(?<!day)\b)/u;
const NEGATION = /\b(?:can ?not|can't(?! wait)|won't|unable|not|don't|doesn't)\b/i;
/** How far an arrival reaches back, and a departure on. */
const TRIP = 7 * DAY;

export interface Absence {
  /** A later arrival or departure of the same person replaces an earlier one. */
  how: Cue;
  spans: Span[];
}

function cueIn(words: string, isBefore: boolean): Cue | undefined {
  const found = Object.entries(CUES).flatMap(([cue, pattern]) =>
    [...words.matchAll(pattern)].map(({ index, 0: match }) => ({
      cue: cue as Cue,
      at: isBefore ? -(index + match.length) : index,
      length: match.length,
    })),
  );
  const cue = found.sort((a, b) => a.at - b.at || b.length - a.length)[0]?.cue;
  return cue === 'free' && NEGATION.test(words) ? 'away' : cue;
}

const dayOf = (instant: Instant, zone: string): Span => {
  const start = inZone(instant, zone).startOfDay();
  return { start: instantOf(start), end: instantOf(start.add({ days: 1 })) };
};

/** Hours that stand apart from their day, as in "On Tuesday I am out until 1", are joined to it. */
function joined(times: TimeMention[]): TimeMention[] {
  const dated = times.filter(({ kind, start, timeOfDay }) => start && !timeOfDay && kind !== 'pattern');
  const dayFor = (hours: TimeMention): TimeMention | undefined =>
    dated.findLast((one) => times.indexOf(one) < times.indexOf(hours)) ?? dated[0];
  const spent = times.filter(({ timeOfDay }) => timeOfDay).map(dayFor);
  return times.flatMap((time) => {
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

/** The moment of an arrival or a departure. "Until Wednesday" has been read as taking that day in. */
function momentOf({ start, end, zone }: TimeMention, how: Cue): Instant | undefined {
  if (start || !end) return start;
  const { start: midnight } = dayOf(later(end, -1), zone);
  return how === 'arrives' && dayOf(end, zone).start === end ? midnight : end;
}

/** When a sentence says that its subject cannot come. `horizon` is all the time that matters. */
export function absencesIn(sentence: Sentence, horizon: Span, sentAt: Instant, isColleague = false): Absence[] {
  const text = sentence.text.replaceAll('’', "'");
  if (OTHERS.test(text)) return [];
  const breaks = [0, ...[...text.matchAll(CLAUSE)].map(({ index }) => index), text.length];
  let from = 0;
  const read = joined(sentence.times.filter(({ kind }) => kind !== 'duration')).flatMap((time) => {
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
    const cue =
      cueIn(before, true) ?? cueIn(after, false) ?? (isColleague && IN_A_PLACE.test(before) ? 'away' : undefined);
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
    return how ? { time, how, before, clause: before + after } : [];
  });

  const moments = (how: Cue): Instant[] =>
    read.flatMap((one) => (one.how === how && momentOf(one.time, how)) || []).sort();
  const arrival = moments('arrives').at(-1);
  // "Away from the 15th, and back on the 22nd."
  const outset = read.find(
    ({ how, time }) => arrival && how === 'away' && time.kind !== 'pattern' && time.start && time.start < arrival,
  )?.time.start;
  const departure = moments('leaves').at(0) ?? outset;
  const absences: Absence[] = [];
  if (arrival && departure && departure < arrival)
    absences.push({ how: 'away', spans: [{ start: departure, end: arrival }] });
  else {
    if (arrival)
      absences.push({ how: 'arrives', spans: [{ start: latest(sentAt, later(arrival, -TRIP)), end: arrival }] });
    // A speaker who leaves is gone, and a colleague is back the next day unless they travel.
    const isBrief = isColleague && !JOURNEY.test(text);
    const until = (start: Instant): Instant =>
      isBrief ? dayOf(start, read[0]?.time.zone ?? 'UTC').end : later(start, TRIP);
    if (departure)
      absences.push({ how: isBrief ? 'away' : 'leaves', spans: [{ start: departure, end: until(departure) }] });
  }
  const extents = (wanted: typeof read): Span[] =>
    wanted.flatMap(({ time, before }) => extentOf(time, before, horizon));
  absences.push({
    how: 'away',
    spans: extents(read.filter(({ how, time }) => how === 'away' && !(outset && time.start === outset))),
  });
  const only = read.filter(({ how, clause }) => how === 'free' && /\b(?:only|just for)\b/i.test(clause));
  // "Only on Tuesday" says nothing of other weeks.
  const around = extents(only).map(({ start, end }) => ({ start: later(start, -4 * DAY), end: later(end, 4 * DAY) }));
  absences.push({ how: 'free', spans: subtract(around, extents(only)) });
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

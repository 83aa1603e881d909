import type { Instant } from '../../core/time/instant.ts';
import type { Zone } from '../../core/time/local-time.ts';
import type { TimeMention } from '../../core/time/mention.ts';
import { clockText, type Day, type Days, dayText, instantAt, onOrAfter, weekdayOf, weekOf } from './calendar.ts';
import { boundOf, isAhead, isDeadline, isPast } from './cues.ts';
import { extentFromNow, extentOf, patternOf, saidIn } from './mention.ts';
import { namesDays, type Phrase } from './phrases.ts';
import { dayOfDate, daysOf, type Standpoint } from './resolve-days.ts';
import { type Hours, hoursOf } from './resolve-hours.ts';

/** What a phrase is read against. */
export interface Frame {
  now: Instant;
  today: Day;
  /** Minutes from midnight on the writer's clock. */
  minutesNow: number;
  zone: Zone;
  /** Present unless the text names the zone. */
  zoneNote?: string;
  excluded: boolean;
  /** The days and the week last spoken of. */
  days?: Days;
  week?: Days;
  /** The phrase continues a list, and so shares the day before it: "Tuesday at 2 or 4". */
  listed: boolean;
}

export interface PhraseReading {
  mention: Omit<TimeMention, 'text'>;
  /** The days that the phrase itself names. */
  days?: Days;
}

const EVENING_TALK = /\b(?:dinner|supper|drinks)\b/;

/** Talk of dinner puts a bare hour in the evening, and so does a morning that is over: "from now until 8". */
function isInTheEvening(phrase: Phrase, plain: string, { today, minutesNow }: Frame, past: boolean): boolean {
  const before = plain.slice(Math.max(0, phrase.from - 60), phrase.from);
  const isToday = phrase.day === today || (!namesDays(phrase) && /\bnow \w+ $/.test(before));
  return (
    EVENING_TALK.test(before) ||
    (isToday && !past && !phrase.until && ((phrase.clock?.hour ?? 24) + 1) * 60 < minutesNow)
  );
}

/** "The week after" counts from the day under discussion, and only failing that from today. */
function following(phrase: Phrase, anchor: Day, today: Day): Phrase {
  if (phrase.day !== undefined) return { ...phrase, day: phrase.day + anchor - today };
  return { ...phrase, period: { ...weekOf(anchor + 7), unit: 'week' } };
}

function dayNotes(phrase: Phrase, days: Days, today: Day): string[] {
  const { weekday, which, date, period } = phrase;
  if (date?.ambiguous || (date && weekday && weekdayOf(days.from) !== weekday))
    return [`the date is ${dayText(days.from)}`];
  if (!weekday || date || period || phrase.shift) return [];
  const inDoubt =
    which === 'next' ? onOrAfter(today + 1, weekday) !== days.from : !which && weekday === weekdayOf(today);
  return inDoubt ? [`the day is ${dayText(days.from)}`] : [];
}

function otherStartOf(
  { date }: Phrase,
  standpoint: Standpoint,
  hours: Hours | undefined,
  zone: Zone,
): Instant | undefined {
  const day =
    date?.ambiguous && date.month ? dayOfDate({ ...date, day: date.month, month: date.day }, standpoint) : undefined;
  return day === undefined ? undefined : instantAt(day, hours?.from ?? 0, zone);
}

function weekdaysOf({ weekdays, weekday, until }: Phrase): number[] | undefined {
  const first = weekdays ?? (weekday ? [weekday] : undefined);
  const [from, last] = [first?.[0], until?.weekdays?.[0] ?? until?.weekday];
  return from && last && last > from ? Array.from({ length: last - from + 1 }, (_, step) => from + step) : first;
}

/** Gives a phrase its place in time, and notes what had to be assumed. */
export function readPhrase(phrase: Phrase, plain: string, frame: Frame): PhraseReading | undefined {
  const { now, today, zone, excluded } = frame;
  const deadline = isDeadline(plain, phrase);
  const common = { zone, ...(excluded && !phrase.length && { excluded }), ...(deadline && { deadline }) };
  if (phrase.fromNow === 0 && phrase.until) {
    const far = readPhrase({ ...phrase.until, lead: 'until', timeLead: 'until' }, plain, { ...frame, days: undefined });
    return far && { mention: { ...far.mention, kind: 'range', start: now } };
  }
  if (phrase.until?.fromNow === 0) {
    const near = readPhrase({ ...phrase, until: undefined, lead: 'since', timeLead: '' }, plain, frame);
    return near && { mention: { ...near.mention, kind: 'range', end: now } };
  }
  const counted = extentFromNow(phrase, now);
  if (counted) return phrase.fromNow === 0 ? undefined : { mention: { ...counted, ...common, said: {}, assumed: [] } };

  const bound = phrase.until ? undefined : boundOf(plain, phrase, excluded);
  const past = isPast(plain, phrase);
  const hours = hoursOf(phrase, isInTheEvening(phrase, plain, frame, past));
  const todayCounts = deadline && (!hours || hours.from >= frame.minutesNow || phrase.clock?.closeOfBusiness === true);
  const standpoint = { today, past, ahead: isAhead(plain, phrase), todayCounts, week: frame.week };
  const own = daysOf(phrase.follows && frame.days ? following(phrase, frame.days.from, today) : phrase, standpoint);
  const said = saidIn(phrase, hours);
  // "Next week, Wednesday or later" ends with that week.
  if (own && bound?.inclusive && !hours && phrase.weekday && phrase.period && !phrase.lead) {
    const days = bound.side === 'start' ? { ...phrase.period, from: own.from } : { ...phrase.period, to: own.to };
    return { mention: { ...extentOf(phrase, days, hours, undefined, zone), ...common, said, assumed: [] }, days };
  }
  const assumed = frame.zoneNote ? [frame.zoneNote] : [];
  if (hours?.guessed) assumed.push(`the time is ${clockText(hours.from)}`);
  if (phrase.clock?.closeOfBusiness) assumed.push('the working day ends at 17:00');

  const recurs = phrase.recurs || phrase.until?.recurs || phrase.weekdays;
  if (recurs && !own) {
    const weekdays = weekdaysOf(phrase);
    const pattern = { ...(weekdays && { weekdays }), ...patternOf(hours, bound, zone) };
    const from = frame.week?.from ?? today + 1;
    const day = weekdays?.[0] ? onOrAfter(from, weekdays[0]) : from;
    // The pattern's next occurrence.
    const first = hours && !bound && extentOf(phrase, { from: day, to: day + 1 }, hours, undefined, zone);
    return { mention: { ...first, kind: 'pattern', pattern, ...common, said, assumed } };
  }
  if (!own && (!hours || namesDays(phrase))) return undefined;

  const hasPassed =
    !past &&
    hours !== undefined &&
    (hours.until ?? hours.from) < frame.minutesNow &&
    !phrase.clock?.closeOfBusiness &&
    bound?.side !== 'start';
  const days = own ?? frame.days ?? { from: today + Number(hasPassed), to: today + Number(hasPassed) + 1 };
  assumed.push(...(own ? dayNotes(phrase, own, today) : frame.listed ? [] : [`the day is ${dayText(days.from)}`]));
  const severalDays =
    days.to - days.from > 1 &&
    !(phrase.until && namesDays(phrase.until) && phrase.until.clock && namesDays(phrase) && phrase.clock);
  const floats = !own && !(frame.listed && frame.days);
  const otherStart = otherStartOf(phrase, standpoint, hours, zone);
  const mention = {
    ...extentOf(phrase, !own && severalDays ? { from: days.from, to: days.from + 1 } : days, hours, bound, zone),
    ...common,
    ...(floats && { timeOfDay: patternOf(hours, bound, zone) }),
    ...(!floats && hours && severalDays && { pattern: patternOf(hours, bound, zone) }),
    ...(otherStart && { otherStart }),
    said,
    assumed,
  };
  return { mention, days: past ? undefined : own };
}

import type { Length, Piece, Slots } from './piece.ts';

/** Pieces that together name one time. */
export interface Phrase extends Piece {
  /** The preposition before the whole phrase, and the one before its time of day. */
  lead: string;
  timeLead?: string;
  /** The far end of a range. */
  until?: Phrase;
  /** "Two weeks after ...", "the Monday before ...". */
  shift?: { length: Length; sign: number; weekday?: number };
  /** "For two hours from ...". */
  lasting?: Length;
}

const LEAD =
  /(?:\b(no later than|not later than|no earlier than|later than|earlier than|less than|prior to|ahead of|up (?:to|until)|as of|how about|what about|due(?: on| at| by)?|starting(?: from| at| on)?|at|on|by|before|after|until|till?|through|from|between|around|since|for|say|in|within)|(@))(?::| about| around| approx(?:\.|imately)?| roughly| the)? ?$/;
const GLUE =
  /^[.,]? ?[(:–—-]? ?(?:(?:maybe|perhaps|say|how about|ideally|preferably|sometime|some time|any ?time|only|starting|but only|no later than),? ){0,3}(?:(?:at|on|of|in|for|from|between|around|about|by|before|after|until|till?|during|@) ?){0,2}(?:the )?$/;
const TO =
  /^ ?(?:--?|[–—~]|and (?:ending|finishing) at|to|till?|'til|until|through(?: to)?|thru|up to) ?(?:the |about |around )?$/;

export const leadOf = (plain: string, at: number): string => {
  const [, word, sign] = LEAD.exec(plain.slice(Math.max(0, at - 28), at)) ?? [];
  return sign ? 'at' : (word ?? '');
};

export const namesDays = ({ date, day, period, weekday, weekdays }: Slots): boolean =>
  (date ?? day ?? period ?? weekday ?? weekdays) !== undefined;
const namesHours = ({ clock, part }: Slots): boolean => (clock ?? part) !== undefined;
const standsAlone = ({ length, fromNow, withinMinutes }: Slots): boolean =>
  (length ?? fromNow ?? withinMinutes) !== undefined;
const awaitsDays = (slots: Slots): boolean =>
  (slots.edge ?? slots.week ?? slots.portion) !== undefined && !namesDays(slots);

const SINGLE_SLOTS = [
  'date',
  'day',
  'period',
  'weekday',
  'weekdays',
  'clock',
  'part',
  'zone',
  'edge',
  'week',
  'portion',
] as const;

function fitTogether(phrase: Phrase, piece: Piece, gap: string): boolean {
  if (
    standsAlone(phrase) ||
    standsAlone(piece) ||
    SINGLE_SLOTS.some((slot) => phrase[slot] !== undefined && piece[slot] !== undefined)
  )
    return false;
  if (awaitsDays(phrase) && !namesHours(phrase))
    return /^[ -](?:the )?$/.test(gap) && (namesDays(piece) || piece.week !== undefined);
  if (piece.zone && !piece.date) return /^,? ?\(?(?:in )?$/.test(gap);
  if (phrase.zone && !namesDays(phrase) && !namesHours(phrase)) return false;
  if (piece.portion || (piece.edge && !piece.period) || (piece.recurs && gap.startsWith(','))) return false;
  const both = { ...phrase, ...piece };
  if (both.date && both.day !== undefined) return false;
  const picksFromWeek = phrase.period?.unit === 'week' && piece.weekday && /^,? from $/.test(gap);
  if (
    namesDays(phrase) &&
    namesDays(piece) &&
    !picksFromWeek &&
    /from|between|before|after|until|til|by|for|[–—-]/.test(gap)
  )
    return false;
  if (namesHours(phrase) && namesHours(piece) && /until|til|[–—-]/.test(gap)) return false;
  if (namesHours(phrase) && namesDays(piece) && /until|til|from|after|before/.test(gap)) return false;
  // "November 19-20" is a range, and in "Monday 9am, Tuesday 2pm" or "the 9th, 10th" a comma parts two options.
  if (piece.clock?.bare && /[–—-]|til/.test(gap) && phrase.date && !gap.startsWith(' ')) return false;
  if (phrase.clock?.bare && !namesDays(phrase) && piece.date && /^[–-]$/.test(gap)) return false;
  if (phrase.clock?.bare && !phrase.timeLead && namesDays(piece) && /by|before/.test(gap)) return false;
  if (piece.clock?.bare && !piece.clock.minute && /for|of|in |on |\./.test(gap)) return false;
  if (namesDays(phrase) && namesHours(phrase) && piece.weekday && gap.startsWith(',')) return false;
  return GLUE.test(gap.replace(/^(?:\)|-ish| sharp)/, ''));
}

function gather(pieces: readonly Piece[], plain: string): Phrase[] {
  const phrases: Phrase[] = [];
  for (const piece of pieces) {
    const last = phrases.at(-1);
    const lead = leadOf(plain, piece.from);
    const timeLead = namesHours(piece) && { timeLead: lead };
    // In "Tue 10-12, Wed 2-4" the hours before the comma have their day already.
    const opensItem =
      namesDays(piece) && plain[last?.to ?? 0] === ',' && last && !namesDays(last) && phrases.slice(-4).some(namesDays);
    if (last && !opensItem && piece.from - last.to < 40 && fitTogether(last, piece, plain.slice(last.to, piece.from))) {
      Object.assign(last, piece, { from: last.from }, (piece.clock || !last.clock) && timeLead);
    } else {
      phrases.push({ ...piece, lead, ...timeLead });
    }
  }
  return phrases;
}

/** A bare number beside a date is a day of the month too: "3 to 12 September", "March 9 or 10". */
function asDate(phrase: Phrase): Phrase {
  const { clock, timeLead, ...rest } = phrase;
  return clock?.bare && !clock.minute && clock.hour > 0 && !namesDays(phrase) && !phrase.part && timeLead !== 'at'
    ? { ...rest, date: { day: clock.hour } }
    : phrase;
}
const onlyADate = (phrase: Phrase): boolean => phrase.date !== undefined && !namesHours(phrase);

function asRange(first: Phrase, second: Phrase, gap: string): Phrase | undefined {
  const between = /^ (?:and|&) (?:the )?$/.test(gap) && (first.lead === 'between' || first.timeLead === 'between');
  if (first.until || first.length || !(between || TO.test(gap))) return undefined;
  if (standsAlone(second))
    return second.fromNow === 0 && /between|from/.test(first.lead)
      ? { ...first, until: second, to: second.to }
      : undefined;
  if (second.period?.unit === 'month' && second.clock?.bare && asDate(first).date) {
    // "4 to 22 next month" counts days.
    const { clock, timeLead, ...month } = second;
    return { ...asDate(first), period: month.period, until: { ...month, date: { day: clock.hour } }, to: second.to };
  }
  const [near, far] = [onlyADate(second) ? asDate(first) : first, onlyADate(first) ? asDate(second) : second];
  const hoursToHours = namesHours(near) && namesHours(far);
  const daysToDays =
    namesDays(near) &&
    namesDays(far) &&
    !(near.period && !near.date && !near.weekday && near.period.unit !== far.period?.unit);
  return hoursToHours || daysToDays || near.fromNow === 0 ? { ...near, until: far, to: far.to } : undefined;
}

function withLength(first: Phrase, second: Phrase, gap: string): Phrase | undefined {
  if (
    second.length &&
    !first.until &&
    !standsAlone(first) &&
    /^,? for $/.test(gap) &&
    /^(?:from|starting)/.test(first.timeLead || first.lead)
  ) {
    return { ...first, lasting: second.length, to: second.to };
  }
  const { length, from, lead, weekday } = first;
  const sign = /before|prior/.test(gap) ? -1 : 1;
  const isOneDay = (second.date ?? second.day) !== undefined && !second.until;
  if (weekday && !first.date && !namesHours(first) && isOneDay && /^ (?:after|before|following) (?:the )?$/.test(gap))
    return { ...second, shift: { length: { months: 0, days: 1, minutes: 0 }, sign, weekday }, from, lead };
  if (!length || standsAlone(second) || second.until) return undefined;
  const starts =
    /^,? (?:starting|beginning|commencing)(?: from| on| at)? $/.test(gap) ||
    (/^,? from $/.test(gap) && (lead === 'for' || length.minutes > 0));
  if (starts) return { ...second, lasting: length, from, lead: 'for' };
  if (lead === 'less than' && isOneDay && /^ (?:from|after) $/.test(gap))
    return { ...second, lasting: length, from, lead: 'for' };
  const weeksOn = /^ (?:on )?$/.test(gap) && length.days > 0 && length.days % 7 === 0 && lead !== 'for' && !second.date;
  if (
    length.minutes ||
    !namesDays(second) ||
    second.period ||
    !(weeksOn || /^ (?:from|after|before|prior to) $/.test(gap))
  )
    return undefined;
  // In "two months from today on Tuesday" the weekday is that of the day reached.
  const shift = { length, sign, weekday: second.day === undefined ? undefined : second.weekday };
  return { ...second, shift, week: first.week ?? second.week, from, lead };
}

/** "Move it from Tuesday to Wednesday" names two times and no range. */
const MOVES =
  /\b(?:re-?schedul|mov|push|shift|chang|switch|postpon|bump|bring|brought|swap|slip|delay|rearrang|rebook)\w*\b(?![^.;]*\b(?:to|until|for)\b)/;

function joinRanges(phrases: readonly Phrase[], plain: string): Phrase[] {
  const joined: Phrase[] = [];
  for (const phrase of phrases) {
    const last = joined.at(-1);
    const gap = last && phrase.from - last.to < 24 ? plain.slice(last.to, phrase.from) : '\n';
    const isMove = last && /to|til/.test(gap) && MOVES.test(plain.slice(Math.max(0, last.from - 80), last.from));
    const whole = last && !isMove && (asRange(last, phrase, gap) ?? withLength(last, phrase, gap));
    if (whole) joined[joined.length - 1] = whole;
    else joined.push(isMove ? { ...phrase, lead: 'at', timeLead: 'at' } : phrase);
  }
  return joined;
}

/** Whether only "or", "and" or a comma stands between two phrases. */
export const areListed = (plain: string, first: Phrase, second: Phrase): boolean =>
  second.from - first.to < 32 &&
  /^\)? ?(?:[,;/&]|,? ?(?:or|and|nor)(?: else| maybe| again| even)?) ?(?:(?:on|at|from|between|in|the) ){0,2}$/.test(
    plain.slice(first.to, second.from),
  );

/** In a list, what is said once holds for all: "the 9th or 10th of March", "Tuesday or Wednesday afternoon". */
function shareWithinLists(phrases: Phrase[], plain: string): Phrase[] {
  for (let index = phrases.length - 2; index >= 0; index -= 1) {
    const [one, next] = [phrases[index], phrases[index + 1]];
    if (!one || !next || !areListed(plain, one, next) || standsAlone(one) || standsAlone(next)) continue;
    if (onlyADate(one)) phrases[index + 1] = asDate(next);
    const shared = onlyADate(next) && !one.until ? asDate(one) : one;
    phrases[index] = shared;
    const far = next.until ?? next;
    if (shared.date && !shared.date.month && next.date?.month && shared.date.day < next.date.day)
      shared.date = { ...next.date, day: shared.date.day };
    if (shared.weekday && !shared.which && !shared.date && next.weekday && far.period) shared.period ??= far.period;
    const setApart =
      /, (?:or|and)|;/.test(plain.slice(one.to, next.from)) ||
      /(?:all day|any ?time)(?: on)? $/.test(plain.slice(Math.max(0, one.from - 16), one.from));
    if (
      namesDays(shared) &&
      !namesHours(shared) &&
      !shared.until &&
      namesDays(next) &&
      !setApart &&
      !(next.until && namesDays(next.until))
    ) {
      const { clock, part, timeLead, until, zone, recurs } = next;
      Object.assign(shared, { clock, part, timeLead, until, zone, recurs });
    } else if (
      !namesDays(shared) &&
      !(shared.until && namesDays(shared.until)) &&
      namesHours(next) &&
      !namesDays(phrases[index - 1] ?? {})
    ) {
      // "2pm or 4pm on Tuesday", but not "2pm or Tuesday at 4".
      const { date, day, period, weekday, which } = namesDays(far) ? far : next;
      if (
        /^(?:\d|noon|midday)/.test(plain.slice(next.from, next.from + 6)) &&
        !/^\d+(?:st|nd|rd|th|\/)/.test(plain.slice(next.from, next.from + 5))
      )
        Object.assign(shared, { date, day, period, weekday, which });
    }
  }
  return phrases;
}

/** Groups a sentence's pieces into the times that they name. */
export const phrasesOf = (pieces: readonly Piece[], plain: string): Phrase[] =>
  shareWithinLists(joinRanges(gather(pieces, plain), plain), plain);

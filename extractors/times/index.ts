import { type Annotations, defineExtractor } from '../../core/extractor.ts';
import { toInstant } from '../../core/time/instant.ts';
import { type Days, mondayOf, wallTime, weekOf } from './calendar.ts';
import { isAnHour, isRuledOut } from './cues.ts';
import { areListed, leadOf, namesDays, type Phrase, phrasesOf } from './phrases.ts';
import type { Setting } from './piece.ts';
import { type Frame, readPhrase } from './read-phrase.ts';
import { mayHoldATime, plainForm, scan } from './scan.ts';
import { readerZoneOf, writerZoneOf } from './zones.ts';

type Time = Annotations['time'];

/** Tables and logs hold thousands of numbers. Past this many, or this much text with times in it, the rest is left. */
const MAX_PIECES = 1500;
const MAX_CHARACTERS = 100_000;
/** For how many sentences a day stays under discussion. */
const MEMORY = 3;
const ALL_TIMES = /\b(?:all times|times are|times in|times below|times above)\b/;

/** Whether a locale writes the day before the month. Plain English, and Canada's, leave it open. */
function dayComesFirst(locale: string | undefined): boolean | undefined {
  if (!locale || /^en(?:[-_]CA)?$/i.test(locale)) return undefined;
  try {
    const parts = new Intl.DateTimeFormat(locale.replace('_', '-')).formatToParts(0).map(({ type }) => type);
    return parts.indexOf('day') < parts.indexOf('month');
  } catch {
    return undefined;
  }
}
const DATE_ORDERS = new Map<string | undefined, boolean | undefined>();

/** Drops bare numbers that are no hours. One beside a weekday may be the day of the month: "Monday 21". */
function settleNumbers(phrases: readonly Phrase[], plain: string): Phrase[] {
  const kept: Phrase[] = [];
  for (const [index, phrase] of phrases.entries()) {
    const { clock, timeLead, until, ...rest } = phrase;
    const [last, next] = [kept.at(-1), phrases[index + 1]];
    const listed =
      (last?.clock && areListed(plain, last, phrase)) ||
      (next?.clock && !next.clock.bare && areListed(plain, phrase, next));
    if (!clock?.bare) kept.push(phrase);
    else if (phrase.weekday && !phrase.date && !timeLead && !until && clock.hour > 12 && !clock.minute)
      kept.push({ ...rest, date: { day: clock.hour } });
    else if (isAnHour(plain, phrase, Boolean(listed))) kept.push(phrase);
    else if (namesDays(phrase)) kept.push(rest);
    else if (until && namesDays(until)) kept.push({ ...until, clock: undefined, lead: leadOf(plain, until.from) });
  }
  return kept;
}

/** The day and the week under discussion, and the sentence that last named them. */
interface Topic {
  sentence: number;
  days?: Days;
  week?: Days;
}

const weekAround = ({ from, to }: Days): Days | undefined =>
  mondayOf(from) === mondayOf(to - 1) ? weekOf(from) : undefined;

function timesIn(
  text: string,
  sentence: number,
  phrases: readonly Phrase[],
  plain: string,
  base: Omit<Frame, 'excluded' | 'listed'>,
  topic: Topic,
): Time[] {
  const zones = phrases.map((phrase) => phrase.zone ?? phrase.until?.zone);
  const sentenceZone = phrases.map((phrase, index) => (phrase.clock ? zones[index] : undefined)).find(Boolean);
  const ruledOut = phrases.map((phrase) => isRuledOut(plain, phrase));
  const listed = phrases.map((phrase, index) => index > 0 && areListed(plain, phrases[index - 1] ?? phrase, phrase));
  const times: Time[] = [];
  let previous: { days?: Days; excluded: boolean } | undefined;
  for (const [index, phrase] of phrases.entries()) {
    const joined = listed[index] === true && !/^, ?$/.test(plain.slice(phrases[index - 1]?.to, phrase.from));
    const continues = listed[index] && (joined || listed[index + 1]);
    const offered = /^ (?:is|works|would|suits|could|are)\b/.test(plain.slice(phrase.to, phrase.to + 8));
    const excluded = Boolean(
      ruledOut[index] ||
        (continues && previous?.excluded && !offered) ||
        (listed[index + 1] &&
          ruledOut[index + 1] &&
          /^ (?:and|or) $/.test(plain.slice(phrase.to, phrases[index + 1]?.from))),
    );
    const named = zones[index] ?? (phrase.clock ? sentenceZone : undefined);
    const recent = sentence - topic.sentence <= MEMORY ? topic : undefined;
    const days = listed[index] ? (previous?.days ?? recent?.days) : recent?.days;
    const frame = {
      ...base,
      ...(named && { zone: named, zoneNote: undefined }),
      excluded,
      days,
      week: recent?.week,
      listed: listed[index] === true && previous?.days !== undefined,
    };
    const reading = readPhrase(phrase, plain, frame);
    if (!reading) continue;
    times.push({
      text: text.slice(phrase.from, phrase.to),
      ...reading.mention,
      span: { sentence, from: phrase.from, to: phrase.to },
    });
    previous = { days: reading.days ?? (listed[index] ? previous?.days : undefined), excluded };
    if (!reading.days || excluded || reading.mention.deadline || reading.days.to <= base.today) continue;
    const setsWeek =
      phrase.period?.unit === 'week' || phrase.week !== undefined || (phrase.which === 'next' && listed[index + 1]);
    Object.assign(topic, { sentence, days: reading.days, week: setsWeek ? weekAround(reading.days) : recent?.week });
  }
  return times;
}

/** Finds every date, time, range and length in the author's words, read against the mail's own date and zone. */
export const times = defineExtractor({
  name: 'times',
  needs: ['sentence'],
  gives: ['time'],
  read({ message, context, sentence: sentences }) {
    const candidates = sentences
      .map(({ text }, index) => ({ text, index, plain: plainForm(text) }))
      .filter(({ plain }) => mayHoldATime(plain));
    if (candidates.length === 0) return {};

    const { locale } = context.me;
    if (!DATE_ORDERS.has(locale)) DATE_ORDERS.set(locale, dayComesFirst(locale));
    const writer = writerZoneOf(message, context);
    const now = message.sentAt ?? toInstant(0);
    const { day: today, minutes: minutesNow } = wallTime(now, writer.zone);
    const setting: Setting = {
      today,
      dayFirst: DATE_ORDERS.get(locale),
      writerZone: writer.zone,
      readerZone: readerZoneOf(message, context),
    };

    let [piecesLeft, charactersLeft] = [MAX_PIECES, MAX_CHARACTERS];
    const scanned = candidates.map((candidate) => {
      const pieces = scan(candidate.text, candidate.plain.slice(0, Math.max(0, charactersLeft)), setting, piecesLeft);
      piecesLeft -= pieces.length;
      charactersLeft -= candidate.text.length;
      return { ...candidate, pieces };
    });
    const declared = scanned.find(({ plain }) => ALL_TIMES.test(plain))?.pieces.find(({ zone }) => zone)?.zone;
    const base = {
      now,
      today,
      minutesNow,
      zone: declared ?? writer.zone,
      zoneNote: declared ? undefined : writer.note,
    };
    const topic: Topic = { sentence: 0 };
    const found = scanned.flatMap(({ text, index, plain, pieces }) =>
      timesIn(text, index, settleNumbers(phrasesOf(pieces, plain), plain), plain, base, topic),
    );
    // In a mail without a date, "tomorrow" could be any day.
    return { time: message.sentAt ? found : found.filter(({ said, start, end }) => said.year ?? !(start ?? end)) };
  },
});

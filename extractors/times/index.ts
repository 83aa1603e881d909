import { defineExtractor } from '../../core/extractor.ts';
import { toInstant } from '../../core/time/instant.ts';
import { wallTime } from './calendar.ts';
import { phrasesOf } from './phrases.ts';
import type { Setting } from './piece.ts';
import { mayHoldATime, plainForm, scan } from './scan.ts';
import { settleNumbers, type Topic, timesIn } from './sentence.ts';
import { readerZoneOf, writerZoneOf } from './zones.ts';

/** Tables and logs hold thousands of numbers. Past this many, or this much text with times in it, the rest is left. */
const MAX_PIECES = 1500;
const MAX_CHARACTERS = 50_000;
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

/** Finds every date, time, range and length in the author's words, read against the mail's own date and zone. */
export const times = defineExtractor({
  name: 'times',
  needs: ['sentence'],
  gives: ['time', 'verdict'],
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
    const time = message.sentAt ? found : found.filter(({ said, start, end }) => said.year ?? !(start ?? end));
    const stopped = piecesLeft <= 0 || charactersLeft < 0;
    return {
      time,
      verdict: stopped
        ? [{ status: 'analysed', reason: 'It holds so many dates and numbers that only the first were read' }]
        : [],
    };
  },
});

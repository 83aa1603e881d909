import type { Annotations } from '../../core/extractor.ts';
import { type Days, mondayOf, weekOf } from './calendar.ts';
import { isAnHour, isRuledOut } from './cues.ts';
import { areListed, leadOf, namesDays, type Phrase } from './phrases.ts';
import { type Frame, readPhrase } from './read-phrase.ts';

type Time = Annotations['time'];

/** For how many sentences a day stays under discussion. */
const MEMORY = 3;

/** Drops bare numbers that are no hours. One beside a weekday may be the day of the month: "Monday 21". */
export function settleNumbers(phrases: readonly Phrase[], plain: string): Phrase[] {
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
    else if (namesDays(phrase) || phrase.part) kept.push(rest);
    else if (until && namesDays(until)) kept.push({ ...until, clock: undefined, lead: leadOf(plain, until.from) });
  }
  return kept;
}

/** The day and the week under discussion, and the sentence that last named them. */
export interface Topic {
  sentence: number;
  days?: Days;
  week?: Days;
}

const weekAround = ({ from, to }: Days): Days | undefined =>
  mondayOf(from) === mondayOf(to - 1) ? weekOf(from) : undefined;

/** The times of one sentence. `topic` carries the day on to the next. */
export function timesIn(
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

import type { Act, Sentence } from '../../../core/reading.ts';
import { DAY, later } from '../../../core/time/instant.ts';
import { inZone } from '../../../core/time/local-time.ts';
import type { TimeMention } from '../../../core/time/mention.ts';
import { overlaps, type Span } from '../../../core/time/spans.ts';
import {
  ALL_OF_THEM,
  BARE_NUMBER,
  CLAUSE_BREAK,
  EXCEPT,
  INSTEAD,
  NAMES_A_ZONE,
  NEGATIVE,
  NO_REFUSAL,
  ONLY,
  PARTS_OF_DAY,
  PLACES,
} from './words.ts';

/** The times on the table, in the order and the zone in which they were written. */
export interface Offer {
  times: Span[];
  zone: string;
}

export interface Clause {
  text: string;
  times: TimeMention[];
  negative: boolean;
  /** It puts a time forward, rather than taking one. */
  proposes: boolean;
}

const LIKELY = 0.5;

export const does = ({ acts }: Sentence, ...kinds: Act[]): boolean => kinds.some((kind) => (acts[kind] ?? 0) >= LIKELY);

export function clausesOf(sentence: Sentence): Clause[] {
  const times = sentence.times.filter(({ kind }) => kind !== 'duration');
  const parts = sentence.text.split(CLAUSE_BREAK);
  // A break inside a time, as in "2 - 3pm", is no break.
  const texts = times.every((time) => parts.some((part) => part.includes(time.text))) ? parts : [sentence.text];
  // The model hears a refusal in "only Friday, sorry".
  const refuses =
    texts.length === 1 &&
    !ONLY.test(sentence.text) &&
    does(sentence, 'decline') &&
    !does(sentence, 'accept', 'propose');
  const clauses: Clause[] = [];
  for (const text of texts) {
    const own = times.filter((time) => text.includes(time.text));
    const rulesOut = own.length > 0 && own.every(({ excluded }) => excluded);
    // In "none of them work except Friday", the exception is the one that does.
    const negative = EXCEPT.test(text)
      ? !clauses.at(-1)?.negative
      : refuses || rulesOut || NEGATIVE.test(text.replace(NO_REFUSAL, ''));
    clauses.push({ text, times: own, negative, proposes: does(sentence, 'propose', 'move') || INSTEAD.test(text) });
  }
  return clauses;
}

export const refusesAll = (clauses: Clause[]): boolean =>
  clauses.some(({ negative, text, times }) => negative && times.length === 0 && ALL_OF_THEM.test(text)) &&
  !clauses.some(({ text }) => EXCEPT.test(text));

export const namesDay = ({ said }: TimeMention): boolean => said.weekday !== undefined || said.day !== undefined;

/** Only what was said counts: "Thursday at 3" fits an offered Thursday of any week. `zone` is whose clock is meant. */
export function fits(mention: TimeMention, time: Span, zone = mention.zone): boolean {
  const { said, kind, timeOfDay, start, end } = mention;
  const local = inZone(time.start, zone);
  const onDay = [
    [said.weekday, local.dayOfWeek],
    [said.day, local.day],
    [said.month, local.month],
  ].every(([wanted, actual]) => wanted === undefined || wanted === actual);
  if (!onDay || !start) return false;
  const isDated = !namesDay(mention) && !timeOfDay;
  if (isDated && !overlaps(time, { start, end: end ?? later(start, kind === 'day' ? DAY : 1) })) return false;
  if (kind === 'day') return true;

  const from = inZone(start, mention.zone).toPlainTime();
  if (kind === 'point') return from.hour % 12 === local.hour % 12 && from.minute === local.minute;
  const until = end && inZone(end, mention.zone).toPlainTime();
  const clock = local.toPlainTime().toString();
  return from.toString() <= clock && (!until || until.hour === 0 || clock < until.toString());
}

function byPartOfDay({ text, times }: Clause, offer: Offer): Span[] | undefined {
  const part = PARTS_OF_DAY.find(({ words }) => words.test(text));
  if (!part || times.some(namesDay)) return undefined;
  return offer.times.filter(({ start }) => {
    const { hour } = inZone(start, offer.zone);
    return part.from <= hour && hour < part.until;
  });
}

function byTime({ text, times, proposes }: Clause, offer: Offer): Span[] {
  const onOwnClock = offer.times.filter((time) => times.some((mention) => fits(mention, time)));
  if (onOwnClock.length > 0 || proposes || NAMES_A_ZONE.test(text)) return onOwnClock;
  // Someone in another zone who repeats an offered time means it as it was written.
  return offer.times.filter((time) => times.some((one) => one.kind === 'point' && fits(one, time, offer.zone)));
}

/** "The first" may have been read as a date. One that fits no offer is a place in the list after all. */
function byPlace({ text, times }: Clause, offer: Offer): Span[] {
  const numbered = offer.times[Number(BARE_NUMBER.exec(text)?.[1]) - 1];
  if (numbered && offer.times.length > 1 && !times.some(namesDay)) return [numbered];
  const dates = times.filter(({ said }) => said.weekday || said.month || said.hour !== undefined);
  const rest = dates.reduce((left, date) => left.replace(date.text, ''), text);
  return PLACES.flatMap(([words, index]) => (words.test(rest) && offer.times.at(index)) || []);
}

/** The offered times that a clause speaks of. */
export function namedIn(clause: Clause, offer: Offer): Span[] {
  const named = byPartOfDay(clause, offer) ?? byTime(clause, offer);
  return named.length > 0 ? named : byPlace(clause, offer);
}

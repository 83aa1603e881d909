import type { CalendarEntry } from '../../core/calendar.ts';
import type { Effect, SpecialistContext } from '../../core/specialist.ts';
import { elapsed, HOUR, type Instant, later, MINUTE } from '../../core/time/instant.ts';
import { USUAL_MINUTES } from './gather.ts';
import {
  type Choice,
  NO_TASTE,
  type Taste,
  type Traits,
  tasteInWords,
  tasteSchema,
  traitsOf,
  withChoices,
} from './search/taste.ts';
import { lengthInWords } from './wording.ts';

const TASTE = 'meeting-times';
const SAMPLE = 40;
const FEWEST_PAST_MEETINGS = 8;
const FEWEST_FOR_A_LENGTH = 3;

export const tasteOf = async ({ knowledge, me }: SpecialistContext): Promise<Taste> =>
  tasteSchema.safeParse(await knowledge.value(me.email, TASTE)).data ?? NO_TASTE;

async function learnTaste(choices: Choice[], context: SpecialistContext): Promise<Effect> {
  const taste = withChoices(await tasteOf(context), choices);
  const confidence = taste.choices.length / (taste.choices.length + 5);
  return {
    kind: 'learn',
    fact: { about: context.me.email, property: TASTE, value: taste, words: tasteInWords(taste), confidence },
  };
}

export const learnLength = (email: string, minutes: number): Effect => ({
  kind: 'learn',
  fact: {
    about: email,
    property: USUAL_MINUTES,
    value: minutes,
    words: `Your meetings with them usually last ${lengthInWords(minutes)}`,
    confidence: 0.7,
  },
});

/** An even sample that keeps the first. */
export const sampled = (starts: Instant[]): Instant[] =>
  starts.filter(
    (_, index) =>
      index === 0 ||
      Math.floor((index * SAMPLE) / starts.length) !== Math.floor(((index - 1) * SAMPLE) / starts.length),
  );

/** Learns from the user taking `chosen` when `considered` were possible. */
export async function learnFromChoice(
  chosen: Instant,
  considered: Instant[],
  weight: number,
  context: SpecialistContext,
): Promise<Effect[]> {
  const [first] = considered;
  if (!first || considered.length < 2) return [];
  const traits = (start: Instant): Traits => traitsOf(start, first, context.me.timeZone);
  return [
    await learnTaste(
      [{ chosen: traits(chosen), others: considered.filter((start) => start !== chosen).map(traits), weight }],
      context,
    ),
  ];
}

/** Learns days, hours and lengths from the meetings that the user has organised. A series counts once. */
export async function learnFromCalendar(past: CalendarEntry[], context: SpecialistContext): Promise<Effect[]> {
  const { email, timeZone } = context.me;
  const organised = past.filter(
    (entry) => entry.organizer === email && entry.attendees.length > 0 && !entry.allDay && entry.status === 'confirmed',
  );
  const meetings = [...new Map(organised.map((entry) => [entry.uid, entry])).values()];
  const week = [1, 2, 3, 4, 5].flatMap((weekday) =>
    [9, 10, 11, 12, 13, 14, 15, 16].map((hour): Traits => [weekday, hour, 0]),
  );
  const choices = meetings.map(({ start }) => ({
    chosen: traitsOf(start, later(start, -HOUR), timeZone),
    others: week,
    weight: 0.4,
  }));

  const lengths = new Map<string, number[]>();
  for (const {
    attendees: [guest, ...others],
    start,
    end,
  } of meetings) {
    if (guest && others.length === 0) lengths.set(guest, [...(lengths.get(guest) ?? []), elapsed(start, end) / MINUTE]);
  }
  const usual = [...lengths].flatMap(([guest, all]) => {
    const median = all.toSorted((a, b) => a - b)[all.length >> 1];
    return median && all.length >= FEWEST_FOR_A_LENGTH ? [learnLength(guest, median)] : [];
  });
  return meetings.length >= FEWEST_PAST_MEETINGS ? [await learnTaste(choices, context), ...usual] : usual;
}

import type { CalendarEntry } from '../../core/calendar.ts';
import type { Effect, SpecialistContext } from '../../core/specialist.ts';
import { elapsed, type Instant, MINUTE } from '../../core/time/instant.ts';
import { USUAL_MINUTES } from './gather.ts';
import {
  type Choice,
  type Field,
  NO_TASTE,
  type Taste,
  type Traits,
  tasteInWords,
  tasteSchema,
  traitsIn,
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

/** The field with an even sample of its starts, the first among them. */
export function sampled(field: Field): Field {
  const place = (index: number): number => Math.floor((index * SAMPLE) / field.starts.length);
  return { ...field, starts: field.starts.filter((_, index) => place(index) !== place(index - 1)) };
}

/** Merely approving Radar's first suggestion says less than picking a time. */
export function choiceOf(chosen: Instant, field: Field, picked: boolean): Choice {
  const traitsOf = traitsIn(field);
  const others = field.starts.filter((start) => start !== chosen).map(traitsOf);
  return { chosen: traitsOf(chosen), others, weight: picked ? 1 : 0.3 };
}

export async function learnFromChoice(
  chosen: Instant,
  field: Field | undefined,
  picked: boolean,
  context: SpecialistContext,
): Promise<Effect[]> {
  return field && field.starts.length > 1 ? [await learnTaste([choiceOf(chosen, field, picked)], context)] : [];
}

/** Learns days, hours and lengths from the meetings that the user has organised. A series counts once. */
export async function learnFromCalendar(past: CalendarEntry[], context: SpecialistContext): Promise<Effect[]> {
  const { email, timeZone } = context.me;
  const organised = past.filter(
    (entry) => entry.organizer === email && entry.attendees.length > 0 && !entry.allDay && entry.status === 'confirmed',
  );
  const meetings = [...new Map(organised.map((entry) => [entry.uid, entry])).values()];
  // What else was possible then is not known, so each is set against a plain week, half of it on the half hour.
  const others = [1, 2, 3, 4, 5].flatMap((weekday) =>
    [9, 10, 11, 12, 13, 14, 15, 16].map((hour): Traits => ({ weekday, hour: hour + ((weekday + hour) % 2) / 2 })),
  );
  const traitsOf = traitsIn({ starts: [], minutes: 0, zone: timeZone, busy: [] });
  const choices = meetings.map(({ start }) => ({ chosen: traitsOf(start), others, weight: 0.4 }));

  const lengths = new Map<string, number[]>();
  for (const { attendees, start, end } of meetings) {
    const [guest] = attendees;
    if (guest && attendees.length === 1)
      lengths.set(guest, [...(lengths.get(guest) ?? []), elapsed(start, end) / MINUTE]);
  }
  const usual = [...lengths].flatMap(([guest, all]) => {
    const median = all.toSorted((a, b) => a - b)[all.length >> 1];
    return median && all.length >= FEWEST_FOR_A_LENGTH ? [learnLength(guest, median)] : [];
  });
  return meetings.length >= FEWEST_PAST_MEETINGS ? [await learnTaste(choices, context), ...usual] : usual;
}

import { z } from 'zod';
import { DAY, elapsed, HOUR, type Instant, MINUTE } from '../../../core/time/instant.ts';
import { inZone, WEEKDAYS } from '../../../core/time/local-time.ts';
import { spanSchema } from '../../../core/time/spans.ts';
import { dot, fitChoices } from './logit.ts';

/** What a user's liking for a start can hang on. */
const traitsSchema = z.object({
  weekday: z.number(),
  /** The local hour, 10:30 being 10.5. */
  hour: z.number(),
  /** Days since the first start that was possible. */
  delay: z.number().optional(),
  /** It comes straight before or after another of the user's meetings. */
  backToBack: z.boolean().optional(),
  /** The hours that the user has booked on that day. */
  booked: z.number().optional(),
});
export type Traits = z.infer<typeof traitsSchema>;

/** `weight` is how much a choice says: taking a time that Radar proposed says less than picking another. */
const choiceSchema = z.object({ chosen: traitsSchema, others: z.array(traitsSchema), weight: z.number() });
export type Choice = z.infer<typeof choiceSchema>;

export const tasteSchema = z.object({ choices: z.array(choiceSchema), weights: z.array(z.number()) });
export type Taste = z.infer<typeof tasteSchema>;

export const NO_TASTE: Taste = { choices: [], weights: [] };

/** What a start was chosen against: the starts that were possible, earliest first, and the user's own calendar. */
export const fieldSchema = z.object({
  starts: z.array(z.string()),
  minutes: z.number(),
  zone: z.string(),
  busy: z.array(spanSchema),
});
export type Field = z.infer<typeof fieldSchema>;

const HOURS = Array.from({ length: 13 }, (_, index) => 7 + index);
const REMEMBERED = 60;
const NO_BREAK = 10 * MINUTE;

export function traitsIn({ starts: [first], minutes, zone, busy }: Field): (start: Instant) => Traits {
  const meetings = busy.map(({ start, end }) => ({ from: Date.parse(start), until: Date.parse(end) }));
  const isBrief = (gap: number): boolean => gap >= 0 && gap <= NO_BREAK;
  return (start) => {
    const local = inZone(start, zone);
    const hour = local.hour + local.minute / 60;
    const begins = Date.parse(start);
    const midnight = begins - hour * HOUR;
    const thatDay = meetings.filter(({ from }) => from >= midnight && from < midnight + DAY);
    return {
      weekday: local.dayOfWeek,
      hour,
      delay: Math.round(elapsed(first ?? start, start) / DAY),
      backToBack: thatDay.some(
        ({ from, until }) => isBrief(begins - until) || isBrief(from - begins - minutes * MINUTE),
      ),
      booked: thatDay.reduce((sum, { from, until }) => sum + (Math.min(until, midnight + DAY) - from) / HOUR, 0),
    };
  };
}

const bump = (distance: number, width: number): number => Math.exp(-((distance / width) ** 2) / 2);

/**
 * Hours are smooth bumps, broad and narrow, so that liking 10:00 says something of 10:30.
 * Each feature's factor is how far it is expected to sway a choice.
 */
const featuresOf = ({ weekday, hour, delay = 0, backToBack = false, booked = 0 }: Traits): number[] => [
  ...WEEKDAYS.map((_, index) => 1.4 * Number(index + 1 === weekday)),
  ...HOURS.map((centre) => bump(hour - centre, 1)),
  ...HOURS.filter((centre) => centre % 2 === 1).map((centre) => 3 * bump(hour - centre, 1.5)),
  0.7 * Number(Number.isInteger(hour)),
  0.2 * delay,
  1.4 * Number(backToBack),
  0.25 * booked,
];

export const liking = ({ weights }: Taste, traits: Traits): number => dot(featuresOf(traits), weights);

/** A few approvals of the earliest time show no taste yet, so until there is a whole choice's worth, none is fitted. */
export function withChoices(taste: Taste, added: Choice[]): Taste {
  const choices = [...taste.choices, ...added].slice(-REMEMBERED);
  const cases = choices.map(({ chosen, others, weight }) => ({ weight, options: [chosen, ...others].map(featuresOf) }));
  const evidence = choices.reduce((sum, { weight }) => sum + weight, 0);
  return { choices, weights: evidence >= 1 ? fitChoices(cases) : [] };
}

const NOTICEABLE = 0.6;

/** What the user seems to like about a start, as in "Tuesdays" and "around 10:00". */
export function likedAbout(taste: Taste, traits: Traits): string[] {
  const standsOut = (variants: Partial<Traits>[]): boolean => {
    const usual = variants.reduce((sum, variant) => sum + liking(taste, { ...traits, ...variant }), 0);
    return liking(taste, traits) - usual / variants.length > NOTICEABLE;
  };
  return [
    standsOut([1, 2, 3, 4, 5].map((weekday) => ({ weekday }))) && `${WEEKDAYS[traits.weekday - 1]}s`,
    standsOut([9, 10, 11, 12, 13, 14, 15, 16].map((hour) => ({ hour }))) && `around ${Math.round(traits.hour)}:00`,
    standsOut([{ backToBack: false }]) && 'next to another meeting',
  ].flatMap((words) => words || []);
}

export function tasteInWords(taste: Taste): string {
  const week = [1, 2, 3, 4, 5].flatMap((weekday) => HOURS.map((hour): Traits => ({ weekday, hour })));
  const best = week.reduce((a, b) => (liking(taste, b) > liking(taste, a) ? b : a));
  const liked = likedAbout(taste, best).join(', ');
  return liked
    ? `You like to meet ${liked.startsWith('around') ? liked : `on ${liked}`}`
    : 'You have shown no favourite time to meet yet';
}

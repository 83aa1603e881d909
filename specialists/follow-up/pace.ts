import { z } from 'zod';
import type { Mail } from '../../core/mail.ts';
import type { Effect, SpecialistContext } from '../../core/specialist.ts';
import { DAY, elapsed } from '../../core/time/instant.ts';
import type { Turn } from './followed.ts';

const PACE = 'days-to-answer';
const USUAL_WORKING_DAYS = 3;
const [FEWEST_ANSWERS, REMEMBERED] = [3, 10];
const LONGEST_WAIT = 10;

const answersOf = async (email: string, { knowledge }: SpecialistContext): Promise<number[]> =>
  z.array(z.number()).safeParse(await knowledge.value(email, PACE)).data ?? [];

/** The time within which four in five of their answers have come. */
const usually = (days: number[]): number =>
  Math.max(1, Math.ceil(days.toSorted((a, b) => a - b)[Math.floor(0.8 * (days.length - 1))] ?? 0));

/** How many working days to wait before a reminder is in order. */
export async function patienceWith(email: string, context: SpecialistContext): Promise<number> {
  const days = await answersOf(email, context);
  return days.length < FEWEST_ANSWERS ? USUAL_WORKING_DAYS : Math.min(LONGEST_WAIT, usually(days) + 1);
}

export async function learnPace({ from, sentAt, id }: Mail, { mail: [asked], context }: Turn): Promise<Effect[]> {
  if (!asked) return [];
  const took = Math.round((10 * elapsed(asked.sentAt, sentAt)) / DAY) / 10;
  const value = [...(await answersOf(from.email, context)), took].slice(-REMEMBERED);
  const words = `Has answered you within ${usually(value) === 1 ? 'a day' : `${usually(value)} days`}, going by ${value.length === 1 ? 'one answer' : `${value.length} answers`}`;
  return [
    {
      kind: 'learn',
      fact: {
        about: from.email,
        property: PACE,
        value,
        words,
        confidence: value.length / (value.length + FEWEST_ANSWERS),
        mailId: id,
      },
    },
  ];
}

import { chance } from '../../core/chance.ts';
import { WEEKDAYS } from '../../core/time/local-time.ts';
import { listed } from '../../core/wording.ts';

/** What the user did with a prompt. */
export type Response = 'answered' | 'put-off' | 'ignored';

/** How each trait of a moment moves the log-odds of an answer, and how much evidence that rests on. */
export type Habits = Record<string, { weight: number; evidence: number }>;

export const AFTER_MEETING = 'just after a meeting';
export const BEFORE_MEETING = 'just before a meeting';

const ALWAYS = 'always';
const UNKNOWN = { weight: 0, evidence: 1.5 };
/** Evidence stops growing here, so that a habit can still change. */
const MOST_EVIDENCE = 8;
/** An ignored prompt says less, since the user may have been away from the screen. */
const STRENGTH: Record<Response, number> = { answered: 1, 'put-off': 1, ignored: 0.5 };
const WORTH_TELLING = 0.3;

const oClock = (hour: number): string => `${String(hour % 24).padStart(2, '0')}:00`;

/** Traits are named in the user's words, so that what is learned can be read. Monday is 1. */
export const traitsOfTime = (weekday: number, hour: number): string[] => [
  `from ${oClock(hour)} to ${oClock(hour + 1)}`,
  hour < 12 ? 'in the morning' : 'after noon',
  `on ${WEEKDAYS[weekday - 1]}s`,
];

export function chanceOfAnswer(habits: Habits, traits: string[]): number {
  const odds = [ALWAYS, ...traits].reduce((total, trait) => total + (habits[trait]?.weight ?? 0), 0);
  return chance(odds);
}

/** One step of online logistic regression. A trait moves less the more is known of it. */
export function afterResponse(habits: Habits, traits: string[], response: Response): Habits {
  const chance = chanceOfAnswer(habits, traits);
  const strength = STRENGTH[response];
  const surprise = strength * (Number(response === 'answered') - chance);
  const changed = [ALWAYS, ...traits].map((trait) => {
    const before = habits[trait] ?? UNKNOWN;
    const evidence = Math.min(before.evidence + strength * chance * (1 - chance), MOST_EVIDENCE);
    return [trait, { weight: before.weight + surprise / evidence, evidence }];
  });
  return { ...habits, ...Object.fromEntries(changed) };
}

export function habitsInWords(habits: Habits): string {
  const strongest = (sign: number): string =>
    listed(
      Object.entries(habits)
        .filter(([trait, { weight }]) => trait !== ALWAYS && sign * weight >= WORTH_TELLING)
        .sort(([, a], [, b]) => sign * (b.weight - a.weight))
        .slice(0, 3)
        .map(([trait]) => trait),
    );
  const [good, bad] = [strongest(1), strongest(-1)];
  const found = [good && `you tend to answer ${good}`, bad && `you tend not to answer ${bad}`].filter(Boolean);
  return `When Radar prompts you: ${found.join('; ') || 'no clear habit yet'}`;
}

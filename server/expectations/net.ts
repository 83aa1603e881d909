import type { Remedy, Sign, Source } from '../../core/expectation.ts';

// A Bayes net with one hidden node, the failure. The source is its parent; signs and the success of each response are its children.

/** In the first two, Radar's expectation was wrong. In the others, the world has changed. */
export const FAILURES = ['hasty', 'misread', 'forgot', 'away', 'unwilling', 'broken'] as const;
export type Failure = (typeof FAILURES)[number];
export type Response = Remedy | 'wait';
export type Indication = Sign | 'silence' | 'past-its-date';
export type Beliefs = Record<Failure, number>;

/** A number for each failure, and `else` for those not named. */
type Row = Partial<Beliefs> & { else?: number };

const PRIORS: Record<Source, Row> = {
  person: { hasty: 0.3, forgot: 0.45, away: 0.1, unwilling: 0.1, broken: 0.05 },
  user: { hasty: 0.3, forgot: 0.5, away: 0.1, misread: 0.1 },
  room: { hasty: 0.2, unwilling: 0.5, broken: 0.3 },
  calendar: { hasty: 0.1, unwilling: 0.9 },
  mailbox: { hasty: 0.7, broken: 0.3 },
  specialist: { hasty: 0.3, broken: 0.7 },
  reading: { misread: 1 },
};

const SHOWS: Record<Indication, Row> = {
  silence: { misread: 0.1, else: 1 },
  'past-its-date': { hasty: 0.4, misread: 0.1, else: 1 },
  refusal: { unwilling: 1, else: 0.02 },
  change: { unwilling: 1, else: 0.02 },
  rejection: { misread: 1, else: 0.02 },
  error: { broken: 1, else: 0.1 },
  lockout: { broken: 1, else: 0.01 },
};

/** What each response costs the user and others, and its chance of mending each failure. */
const RESPONSES: Record<Response, { cost: number; mends: Row }> = {
  wait: { cost: 1, mends: { hasty: 0.9, away: 0.3 } },
  remind: { cost: 1.6, mends: { hasty: 0.9, forgot: 0.75, away: 0.3, unwilling: 0.1 } },
  'another-way': { cost: 2, mends: { hasty: 0.8, forgot: 0.5, unwilling: 0.7, else: 0.6 } },
  'fix-knowledge': { cost: 1, mends: { misread: 0.8 } },
  revise: { cost: 3, mends: { hasty: 0.9, misread: 0.5, unwilling: 0.6 } },
  'ask-user': { cost: 10, mends: { else: 0.85 } },
  'give-up': { cost: 30, mends: { else: 1 } },
};

const cell = (row: Row, failure: Failure): number => row[failure] ?? row.else ?? 0;

const sum = (term: (failure: Failure) => number): number => FAILURES.reduce((total, one) => total + term(one), 0);

/** The odds that it is merely still on its way, at the moment when it falls due. */
export const usualOdds = (of: Source): number => cell(PRIORS[of], 'hasty') / (1 - cell(PRIORS[of], 'hasty'));

export interface Evidence {
  of: Source;
  indication: Indication;
  /** What has been tried in vain. */
  failed: Response[];
  /** The odds that it is still on its way, going by the time that has passed. */
  odds: number;
}

export function assess({ of, indication, failed, odds }: Evidence): Beliefs {
  const survived = (failure: Failure): number =>
    failure === 'hasty'
      ? 0
      : failed.reduce(
          (chance, tried) => chance * (1 - cell(RESPONSES[tried].mends, failure)),
          cell(PRIORS[of], failure),
        );
  const weight = (failure: Failure): number =>
    (failure === 'hasty' ? odds * sum(survived) : survived(failure)) * cell(SHOWS[indication], failure);
  const total = sum(weight) || 1;
  return Object.fromEntries(FAILURES.map((failure) => [failure, weight(failure) / total])) as Beliefs;
}

export const likeliest = (beliefs: Beliefs): Failure =>
  FAILURES.reduce((best, failure) => (beliefs[failure] > beliefs[best] ? failure : best));

export const chanceOf = (response: Response, beliefs: Beliefs): number =>
  sum((failure) => beliefs[failure] * cell(RESPONSES[response].mends, failure));

/** The best first. Trying things in order of chance over cost mends a single fault at the least expected cost. */
export function ranked(options: Response[], beliefs: Beliefs, efficacy: (response: Response) => number): Response[] {
  const worth = (response: Response): number =>
    Math.min(1, chanceOf(response, beliefs) * efficacy(response)) / RESPONSES[response].cost;
  return options.toSorted((a, b) => worth(b) - worth(a));
}

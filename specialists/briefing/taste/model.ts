import { z } from 'zod';
import { type Briefing, shownIn } from '../../../core/briefing.ts';
import { spreadOf } from './traits.ts';

/** How much each trait makes a line likelier to be kept, and to be put first, in log-odds. */
export type Taste = Record<'keep' | 'lead', Map<string, number>>;

export const noTaste = (): Taste => ({ keep: new Map(), lead: new Map() });

/** The user preferred the traits in `for` to those in `against`. */
const example = z.object({ for: z.array(z.string()), against: z.array(z.string()), weight: z.number() });
type Example = z.infer<typeof example>;

export const evidenceSchema = z.object({ keep: z.array(example), lead: z.array(example) });
export type Evidence = z.infer<typeof evidenceSchema>;

/** With nothing learned, the log-odds that a line is kept. */
const KEPT_ANYWAY = 1.5;
/** How hard weights are pulled towards zero. The first leaves few lessons, so that the user can read them all. */
const PULL = {
  keep: { even: 0.3, growing: 0.1 },
  lead: { even: 0.3, growing: 0.3 },
};
/** An order that the user let stand says less than one that they made. */
const LET_STAND = 0.2;
/** What is surer to be kept is likelier to be put first, and cuts are far more plentiful than moves. */
const KEEP_IN_RANK = 0.5;
const SLIGHTEST = 0.2;
const ROUNDS = 60;

const sum = (traits: string[], weights: Map<string, number>): number =>
  traits.reduce((total, trait) => total + (weights.get(trait) ?? 0), 0);

export const isUnwanted = (traits: string[], { keep }: Taste): boolean => KEPT_ANYWAY + sum(traits, keep) < 0;

export const rankOf = (traits: string[], { lead, keep }: Taste): number =>
  sum(traits, lead) + KEEP_IN_RANK * sum(traits, keep);

/** What a briefing says of the user's taste, as they have left it. */
export function evidenceIn({ sections }: Pick<Briefing, 'sections'>): Evidence {
  const keep = sections
    .flatMap(({ lines }) => lines)
    .filter(({ traits, leftOut }) => traits.length > 0 && (!leftOut || leftOut === 'cut' || leftOut === 'learned'))
    .map(({ traits, leftOut }) => ({ for: leftOut ? [] : traits, against: leftOut ? traits : [], weight: 1 }));
  const lead = sections.flatMap((section) => {
    const lines = shownIn(section).filter(({ traits, restored }) => traits.length > 0 && !restored);
    return lines.flatMap((upper, index) =>
      lines.slice(index + 1).map((lower) => ({
        for: upper.traits.filter((trait) => !lower.traits.includes(trait)),
        against: lower.traits.filter((trait) => !upper.traits.includes(trait)),
        weight: upper.place > lower.place ? 1 : LET_STAND / lines.length,
      })),
    );
  });
  return { keep, lead };
}

/** Logistic regression with an elastic net, by coordinate descent. */
function fit(examples: Example[], bias: number, pull: (typeof PULL)['keep']): Map<string, number> {
  const rows = examples.map((one) => ({ ...one, margin: one.for.length > 0 ? bias : -bias }));
  const uses = new Map<string, { row: (typeof rows)[number]; sign: number }[]>();
  for (const row of rows) {
    for (const trait of [...row.for, ...row.against]) {
      if (!uses.has(trait)) uses.set(trait, []);
      uses.get(trait)?.push({ row, sign: row.for.includes(trait) ? 1 : -1 });
    }
  }
  const weights = new Map<string, number>();
  for (let round = 0; round < ROUNDS; round += 1) {
    for (const [trait, used] of uses) {
      const [weight, spread] = [weights.get(trait) ?? 0, spreadOf(trait)];
      const slope = used.reduce((total, { row, sign }) => total + (sign * row.weight) / (1 + Math.exp(row.margin)), 0);
      // The logistic loss never curves more than this, so no step overshoots.
      const curve = used.reduce((total, { row }) => total + row.weight / 4, 0);
      const aim = curve * weight + slope;
      const next =
        (Math.sign(aim) * Math.max(0, Math.abs(aim) - pull.even / spread)) / (curve + pull.growing / spread ** 2);
      for (const { row, sign } of used) row.margin += sign * (next - weight);
      weights.set(trait, next);
    }
  }
  const telling = [...weights].filter(([, weight]) => Math.abs(weight) >= SLIGHTEST);
  return new Map(telling.map(([trait, weight]) => [trait, Math.round(weight * 10) / 10]));
}

export const tasteFrom = (evidence: Evidence[]): Taste => ({
  keep: fit(
    evidence.flatMap(({ keep }) => keep),
    KEPT_ANYWAY,
    PULL.keep,
  ),
  lead: fit(
    evidence.flatMap(({ lead }) => lead),
    0,
    PULL.lead,
  ),
});

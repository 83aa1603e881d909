import type { Plan } from '../../core/action.ts';
import { type ActionKind, kindOf } from '../../core/autonomy.ts';
import type { UserPolicy } from '../../core/policy.ts';
import { elapsed, HOUR } from '../../core/time/instant.ts';
import type { Transaction } from '../space.ts';
import { isLeft } from './attempt.ts';
import { carryOn } from './gate.ts';

/** Nobody else hears of these, so after a pause they go ahead as they would have. */
const QUIET: ActionKind[] = ['draft', 'hold', 'label', 'todo'];
/** An approval outlasts a pause of this length. */
const SHORT_PAUSE = HOUR;

const kindsLeft = ({ steps }: Plan): ActionKind[] => steps.filter(isLeft).map(({ action }) => kindOf(action));

/** Keeps a plan until the pause ends, or it goes stale. */
export async function holdBack(tx: Transaction, plan: Plan): Promise<void> {
  const held: Plan = { ...plan, state: 'running', startsAt: undefined, heldSince: plan.heldSince ?? tx.now };
  await (plan.expires > tx.now ? carryOn(tx, held, plan.expires) : tx.plans.save(held));
}

/** What piled up in a pause is put to the user, so that resuming releases no flood. */
export function release(tx: Transaction, { heldSince, ...plan }: Plan): Promise<void> {
  const isFresh = plan.approved && elapsed(heldSince ?? tx.now, tx.now) <= SHORT_PAUSE;
  if (isFresh || kindsLeft(plan).every((kind) => QUIET.includes(kind))) return carryOn(tx, plan);
  return carryOn(tx, { ...plan, approved: false, askBecause: 'It waited while your admin had paused Radar.' });
}

/** Has the gate look again at the plans that a new policy lets go or forbids. It checks all others before it acts. */
export async function reconsiderPlans(tx: Transaction, policy: UserPolicy): Promise<void> {
  for (const plan of await tx.plans.unfinished()) {
    const mayBeBarred = kindsLeft(plan).some((kind) =>
      [policy.maxAutonomy[kind], policy.outsideAutonomy[kind]].includes('never'),
    );
    if (policy.paused || !policy.enrolled) {
      // A call that is under way must be left to record how it went.
      if (plan.state !== 'asking' && plan.steps.every(({ state }) => state !== 'attempted')) await holdBack(tx, plan);
    } else if (plan.heldSince) await release(tx, plan);
    else if (plan.state === 'asking' && mayBeBarred) await carryOn(tx, plan);
  }
}

import type { Action, Plan, PlanStep } from '../../core/action.ts';
import type { Connector } from '../../core/ports/connector.ts';
import { later } from '../../core/time/instant.ts';
import { byRadar, type Commit, type Space } from '../space.ts';
import { hasEnded } from '../store/plans.ts';
import type { JobOf } from '../work/job.ts';
import { askLeave } from './approval.ts';
import { attemptStep, isLeft, lookAfterDrop, withStep } from './attempt.ts';
import { carryOn, endPlan, isInDoubt, planById } from './gate.ts';
import { type Bounds, leaveFor, levelFor } from './leave.ts';
import { boundsOf, leaveFacts } from './leave-facts.ts';
import { lookBack } from './look-back.ts';
import { reachedBy } from './outsiders.ts';
import { holdBack, release } from './pause.ts';
import { meansFor } from './perform.ts';

/** What the user can do in Outlook's own forms when the connector cannot. */
const BY_HAND: Action['do'][] = ['draft', 'send', 'book'];

/** Mail that Radar may not or cannot send is left as a draft. */
function asPossible(step: PlanStep, { writeMail }: Connector, bounds: Bounds): PlanStep {
  const { action, state } = step;
  const unsendable = levelFor(action, bounds).level === 'never' || (writeMail && !writeMail.send);
  return action.do === 'send' && state === 'pending' && unsendable
    ? { ...step, action: { do: 'draft', mail: action.mail } }
    : step;
}

/** Takes a plan one step on: checks leave, asks or waits if need be, and otherwise attempts the step. */
export async function advancePlan({ planId }: JobOf<'act'>, space: Space): Promise<Commit> {
  const stored = await planById(space.read, planId);
  if (hasEnded(stored) && !isInDoubt(stored)) return async () => {};
  // The plan may be dropped while this decides.
  const unlessEnded =
    (commit: (...args: Parameters<Commit>) => Promise<unknown>): Commit =>
    async (tx) => {
      if (!hasEnded(await planById(tx, planId))) await commit(tx);
    };

  const connector = await space.connector();
  const bounds = await boundsOf(space.read, connector);
  const plan = { ...stored, steps: stored.steps.map((step) => asPossible(step, connector, bounds)) };
  const index = plan.steps.findIndex(isLeft);
  const step = plan.steps[index];
  if (!step) return unlessEnded((tx) => endPlan(tx, plan, 'done', byRadar()));
  const means = meansFor(step.action, connector, space);
  if (isInDoubt(stored)) {
    const facts = await leaveFacts(space, bounds, plan, step.action);
    return means ? lookAfterDrop(space, { stored, plan, index, step, means, connector, facts }) : async () => {};
  }
  if (plan.expires <= space.now && step.state === 'pending') {
    return unlessEnded((tx) => endPlan(tx, plan, 'stale', byRadar(), 'It waited too long.'));
  }

  if (bounds.policy.paused || stored.heldSince)
    return unlessEnded(async (tx) => ((await tx.account.policy()).paused ? holdBack : release)(tx, stored));

  const before = await lookBack(space, { plan, index, step, means, connector });
  if (before.settle) return unlessEnded(before.settle);

  const askBecause = before.askBecause ?? plan.askBecause;
  const facts = await leaveFacts(space, bounds, { ...plan, askBecause }, step.action);
  const leave = leaveFor(step.action, facts);
  const barred =
    leave.may === 'not'
      ? leave.reason
      : !means && !BY_HAND.includes(step.action.do) && 'Radar has no way to do this in your mailbox.';
  if (barred) {
    // The first step is the point of a plan. The others only go with it.
    const why = byRadar({ setting: 'autonomy' });
    return unlessEnded((tx) =>
      index === 0
        ? endPlan(tx, plan, 'forbidden', why, barred)
        : carryOn(tx, withStep(plan, index, { state: 'skipped' })),
    );
  }
  if (!means) {
    const byHand = withStep(plan, index, { state: 'by-hand' });
    return unlessEnded((tx) =>
      plan.approved && plan.byHand ? carryOn(tx, byHand) : askLeave(tx, { ...plan, byHand: true }),
    );
  }
  if (leave.may === 'ask' && step.state === 'pending')
    return unlessEnded((tx) => askLeave(tx, { ...plan, reason: leave.reason }));

  const { grace } = space.radar;
  if (grace > 0 && !plan.approved && !plan.startsAt && reachedBy(step.action).length > 0) {
    const waiting: Plan = { ...plan, state: 'waiting', startsAt: later(space.now, grace) };
    return unlessEnded(async (tx) => {
      await carryOn(tx, waiting, waiting.startsAt);
      await tx.record('plan.waiting', byRadar(), plan.taskId, { plan: plan.id });
    });
  }
  return attemptStep(space, { stored, plan, index, step, means, connector, facts, onlyLook: leave.may === 'ask' });
}

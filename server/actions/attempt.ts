import type { Plan, PlanStep } from '../../core/action.ts';
import { kindOf } from '../../core/autonomy.ts';
import type { Connector } from '../../core/ports/connector.ts';
import { PortFailure } from '../../core/ports/failure.ts';
import { ownSourceOf } from '../../core/task.ts';
import { DAY, HOUR, later, MINUTE } from '../../core/time/instant.ts';
import { tell } from '../dialog/dialog.ts';
import { loggable } from '../log.ts';
import { byRadar, type Commit, type Space, type Transaction } from '../space.ts';
import { hasEnded } from '../store/plans.ts';
import { carryOn, endPlan, planById } from './gate.ts';
import type { LeaveFacts } from './leave.ts';
import { countAction } from './leave-facts.ts';
import { namesIn } from './names.ts';
import type { Attempt, Means } from './perform.ts';
import { preview } from './preview.ts';
import { Stale, whyStale } from './staleness.ts';
import { tidyPlans } from './tidy.ts';

/** The pause after each failure. After the last, Radar gives up and says so. */
const RETRIES = [MINUTE, 10 * MINUTE, HOUR, 4 * HOUR, DAY];

export const isLeft = ({ state }: PlanStep): boolean => state === 'pending' || state === 'attempted';

export const withStep = (plan: Plan, index: number, change: Partial<PlanStep>): Plan => ({
  ...plan,
  steps: plan.steps.map((step, at) => (at === index ? { ...step, ...change } : step)),
});

interface Cleared {
  plan: Plan;
  index: number;
  step: PlanStep;
  means: Means;
  connector: Connector;
  facts: LeaveFacts;
  /** It has lost its leave since an unclear try. If that did nothing, the user is asked before the next. */
  onlyLook: boolean;
}

/** Does a step that has leave: looks if an earlier try was unclear, checks the facts, records the intent, and acts. */
export async function attemptStep(space: Space, cleared: Cleared): Promise<Commit> {
  const { plan, index, step, means, connector, facts } = cleared;
  const attempt: Attempt = {
    key: `${plan.id}.${index}`,
    step,
    parent: facts.parent,
    noteDraft: ({ id, messageId }) =>
      space.write(async (tx) => {
        const task = plan.taskId === null ? undefined : await tx.tasks.get(plan.taskId);
        const sourceId = task ? ownSourceOf(task) : null;
        await tx.plans.noteMail(messageId, sourceId);
        if (task && sourceId === null) await tx.correspondence.tieMessage(task.id, messageId);
        await tx.plans.save(withStep(await planById(tx, plan.id), index, { ref: id }));
      }),
  };
  let acting = false;
  try {
    const found = step.state === 'attempted' && (await means.look(attempt));
    if (found) return (tx) => succeed(tx, cleared, found.ref);
    if (cleared.onlyLook) {
      return async (tx) => {
        if (!hasEnded(await planById(tx, plan.id))) await carryOn(tx, withStep(plan, index, { state: 'pending' }));
      };
    }
    const change = await whyStale(step.action, connector, space.now);
    if (change) throw new Stale(change);
    acting = await space.write((tx) => recordIntent(tx, cleared));
    if (!acting) return async () => {};
    const { ref } = await means.act(attempt);
    return (tx) => succeed(tx, cleared, ref);
  } catch (error) {
    if (error instanceof Stale) {
      return async (tx) => {
        if (!hasEnded(await planById(tx, plan.id))) await endPlan(tx, plan, 'stale', byRadar(), error.message);
      };
    }
    if (!(error instanceof PortFailure)) space.radar.log.warn(loggable(error), 'An action failed');
    const failure = error instanceof PortFailure ? error : new PortFailure('unknown', 'The mailbox did not answer.');
    return (tx) => fail(tx, cleared, failure, acting);
  }
}

/** False if the plan or the policy has changed meanwhile, or if a colleague's Radar got there first. */
async function recordIntent(tx: Transaction, { plan, index, facts }: Cleared): Promise<boolean> {
  const stored = await planById(tx, plan.id);
  if (hasEnded(stored) || stored.approved !== plan.approved) return false;
  const { version, enrolled } = await tx.account.policy();
  if (version !== facts.policy.version || !enrolled) return carryOn(tx, stored).then(() => false);
  if (plan.once && !(await tx.plans.claim(plan.once, plan.id))) {
    await endPlan(tx, plan, 'done-by-peer', byRadar(), "A colleague's Radar is dealing with it.");
    return false;
  }
  await tx.plans.save(withStep({ ...plan, state: 'running' }, index, { state: 'attempted' }));
  return true;
}

async function succeed(
  tx: Transaction,
  { plan: { id }, index, step: { action }, facts }: Cleared,
  ref?: string,
): Promise<void> {
  const plan = withStep({ ...(await planById(tx, id)), failures: 0 }, index, { action, state: 'done', ref });
  await carryOn(tx, plan);
  await countAction(tx, action, facts);
  const details = { plan: id, step: index, action: action.do, kind: kindOf(action), approved: plan.approved };
  await tx.record('action.done', byRadar(plan.approved ? {} : { setting: 'autonomy' }), plan.taskId, details);
  // It was dropped in mid-call, after the clearing up.
  if (plan.state === 'dropped') await tidyPlans(tx, [plan], byRadar());
}

async function fail(
  tx: Transaction,
  { plan: { id }, index, step }: Cleared,
  failure: PortFailure,
  acting: boolean,
): Promise<void> {
  const stored = await planById(tx, id);
  if (hasEnded(stored)) return;
  const nothingHappened = acting && failure.kind !== 'unknown';
  const plan = withStep(
    { ...stored, failures: stored.failures + 1 },
    index,
    nothingHappened ? { state: 'pending' } : {},
  );
  const event = await tx.record('action.failed', byRadar(), plan.taskId, {
    plan: id,
    step: index,
    action: step.action.do,
    how: failure.kind,
  });
  const pause = failure.kind === 'rejected' ? undefined : RETRIES[stored.failures];
  const retryAt = pause === undefined ? undefined : later(tx.now, Math.max(pause, failure.retryAfter ?? 0));
  if (retryAt && (retryAt < plan.expires || !nothingHappened)) return carryOn(tx, plan, retryAt);

  const why = byRadar({ event: event.number });
  await tell(
    tx,
    `Radar gave up on this: ${preview(step.action, tx.user.timeZone, await namesIn(tx, [plan]))}. ${failure.message}`,
    plan.taskId,
    why,
  );
  await endPlan(tx, plan, 'failed', why, failure.message);
}

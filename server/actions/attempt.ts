import { isDeepStrictEqual } from 'node:util';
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
import { askLeave } from './approval.ts';
import { carryOn, endPlan, planById, withdrawApproval } from './gate.ts';
import type { LeaveFacts } from './leave.ts';
import { countAction } from './leave-facts.ts';
import { namesIn } from './names.ts';
import { type Attempt, type Means, orNothing, Unconfirmed } from './perform.ts';
import { preview } from './preview.ts';
import { Stale, whyStale } from './staleness.ts';
import { tidyPlans } from './tidy.ts';

/** The pause after each failure. After the last, Radar gives up and says so. */
const RETRIES = [MINUTE, 10 * MINUTE, HOUR, 4 * HOUR, DAY];

/** After so many failures, which take 11 minutes or more, the user is asked about a try that left no trace. */
const FAILURES_BEFORE_ASKING = 2;
/** A call may be under way for so long, here or in a process that has died. Until then nobody looks or tries again. */
const TRY_LASTS = 3 * MINUTE;

export const isLeft = ({ state }: PlanStep): boolean => state === 'pending' || state === 'attempted';

export const withStep = (plan: Plan, index: number, change: Partial<PlanStep>): Plan => ({
  ...plan,
  steps: plan.steps.map((step, at) => (at === index ? { ...step, ...change } : step)),
});

interface Cleared {
  /** The plan as it was read, and as it is to be carried out. */
  stored: Plan;
  plan: Plan;
  index: number;
  step: PlanStep;
  means: Means;
  connector: Connector;
  facts: LeaveFacts;
  /** It has lost its leave since an unclear try. If that did nothing, the user is asked before the next. */
  onlyLook?: boolean;
}

const tryOf = ({ step }: Cleared): number => (step.tries ?? 0) + 1;

/** False once another process has finished the step, or has begun a later try. */
function isOwnTry({ steps }: Plan, cleared: Cleared): boolean {
  const step = steps[cleared.index];
  return step?.state === 'attempted' && step.tries === tryOf(cleared);
}

function attemptOf(space: Space, cleared: Cleared): Attempt {
  const { plan, index, step, facts } = cleared;
  return {
    key: `${plan.id}.${index}`,
    step,
    parent: facts.parent,
    noteDraft: ({ id, messageId }) =>
      space.write(async (tx) => {
        const current = await planById(tx, plan.id);
        if (!isOwnTry(current, cleared)) throw new PortFailure('unavailable', 'Another server has taken this over.');
        const task = plan.taskId === null ? undefined : await tx.tasks.get(plan.taskId);
        const sourceId = task ? ownSourceOf(task) : null;
        await tx.plans.noteMail(messageId, sourceId);
        if (task && sourceId === null) await tx.correspondence.tieMessage(task.id, messageId);
        await carryOn(tx, withStep(current, index, { ref: id }), later(tx.now, TRY_LASTS));
      }),
  };
}

function asFailure(space: Space, error: unknown): PortFailure {
  if (error instanceof PortFailure) return error;
  space.radar.log.warn(loggable(error), 'An action failed');
  return new PortFailure('unknown', 'The mailbox did not answer.');
}

/** Finds out what the last try of a dropped plan has made. If there is no telling, the plan stays in doubt. */
export async function lookAfterDrop(space: Space, cleared: Cleared): Promise<Commit> {
  const { stored, index, means } = cleared;
  try {
    const found = await means.look(attemptOf(space, cleared));
    return (tx) =>
      found ? succeed(tx, cleared, found.ref) : tx.plans.save(withStep(stored, index, { state: 'pending' }));
  } catch (error) {
    if (error instanceof Unconfirmed) return async () => {};
    throw error;
  }
}

/** Does a step that has leave: looks if an earlier try was unclear, checks the facts, records the intent, and acts. */
export async function attemptStep(space: Space, cleared: Cleared): Promise<Commit> {
  const { plan, index, step, means, connector } = cleared;
  const attempt = attemptOf(space, cleared);
  let traceless: boolean | undefined;
  try {
    const looking = step.state === 'attempted' ? means.look(attempt) : undefined;
    const found = await (step.doubted && plan.approved ? looking?.catch(orNothing) : looking);
    if (found) return (tx) => succeed(tx, cleared, found.ref);
    if (cleared.onlyLook) {
      return async (tx) => {
        if (!hasEnded(await planById(tx, plan.id))) await carryOn(tx, withStep(plan, index, { state: 'pending' }));
      };
    }
    const change = await whyStale(step.action, connector, space.now);
    if (change) throw new Stale(change);
    traceless = await means.isTraceless?.();
  } catch (error) {
    return unsuccessful(space, cleared, error, false);
  }

  if (!(await space.write((tx) => recordIntent(tx, cleared, traceless)))) return async () => {};
  // The intent has replaced this job, so the outcome commits on its own.
  const outcome = await means.act(attempt).then(
    ({ ref }): Commit =>
      (tx) =>
        succeed(tx, cleared, ref),
    (error) => unsuccessful(space, cleared, error, true),
  );
  await space.write(outcome);
  return async () => {};
}

function unsuccessful(space: Space, cleared: Cleared, error: unknown, acting: boolean): Commit {
  const failure = error instanceof Stale ? error : asFailure(space, error);
  return async (tx) => {
    const current = await planById(tx, cleared.plan.id);
    if (hasEnded(current) || (acting && !isOwnTry(current, cleared))) return;
    if (failure instanceof PortFailure) await fail(tx, current, cleared, failure, acting);
    else await endPlan(tx, cleared.plan, 'stale', byRadar(), failure.message);
  };
}

/**
 * A compare-and-set: false if the plan or the policy has changed meanwhile, or if a colleague's Radar got there first.
 * It also puts the plan's job off, which voids whatever another process has decided about the plan.
 */
async function recordIntent(tx: Transaction, cleared: Cleared, traceless?: boolean): Promise<boolean> {
  const { stored, plan, index, facts } = cleared;
  // Whoever changed it has set its next job.
  if (!isDeepStrictEqual(await planById(tx, plan.id), stored)) return false;
  const { version, enrolled } = await tx.account.policy();
  if (version !== facts.policy.version || !enrolled) return carryOn(tx, stored).then(() => false);
  if (plan.once && !(await tx.plans.claim(plan.once, plan.id))) {
    await endPlan(tx, plan, 'done-by-peer', byRadar(), "A colleague's Radar is dealing with it.");
    return false;
  }
  const intent = { state: 'attempted', tries: tryOf(cleared), traceless, doubted: undefined } as const;
  await carryOn(tx, withStep({ ...plan, state: 'running' }, index, intent), later(tx.now, TRY_LASTS));
  return true;
}

async function succeed(
  tx: Transaction,
  { plan: { id }, index, step: { action }, facts }: Cleared,
  ref?: string,
): Promise<void> {
  const current = await planById(tx, id);
  if (current.steps[index]?.state === 'done') return;
  const plan = withStep({ ...current, failures: 0 }, index, { action, state: 'done', ref, doubted: undefined });
  if (plan.state === 'asking') await withdrawApproval(tx, plan, byRadar());
  await carryOn(tx, plan.state === 'asking' ? { ...plan, state: 'running', reason: undefined } : plan);
  await countAction(tx, action, facts);
  const details = { plan: id, step: index, action: action.do, kind: kindOf(action), approved: plan.approved };
  await tx.record('action.done', byRadar(plan.approved ? {} : { setting: 'autonomy' }), plan.taskId, details);
  // It was dropped in mid-call, after the clearing up.
  if (plan.state === 'dropped') await tidyPlans(tx, [plan], byRadar());
}

async function fail(
  tx: Transaction,
  stored: Plan,
  { index, step }: Cleared,
  failure: PortFailure,
  acting: boolean,
): Promise<void> {
  const nothingHappened = acting && failure.kind !== 'unknown';
  const plan = withStep(
    { ...stored, failures: stored.failures + 1 },
    index,
    nothingHappened ? { state: 'pending' } : {},
  );
  const event = await tx.record('action.failed', byRadar(), plan.taskId, {
    plan: plan.id,
    step: index,
    action: step.action.do,
    how: failure.kind,
  });
  const pause = failure.kind === 'rejected' ? undefined : RETRIES[stored.failures];
  const retryAt = pause === undefined ? undefined : later(tx.now, Math.max(pause, failure.retryAfter ?? 0));
  // Sent Items has had a while to catch up. Radar goes on looking while it asks.
  if (
    retryAt &&
    failure instanceof Unconfirmed &&
    stored.failures >= FAILURES_BEFORE_ASKING &&
    plan.state !== 'asking'
  ) {
    const reason = `${failure.message} If you approve, Radar tries once more.`;
    return askLeave(tx, withStep({ ...plan, reason }, index, { doubted: true }), retryAt);
  }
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

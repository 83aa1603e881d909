import { randomUUID } from 'node:crypto';
import { type Action, actionSchema, type PLAN_ENDINGS, type Plan } from '../../core/action.ts';
import { Refusal } from '../../core/errors.ts';
import { DAY, type Instant, later } from '../../core/time/instant.ts';
import { withdraw } from '../dialog/dialog.ts';
import type { Transaction, Why } from '../space.ts';
import type { UserTables } from '../store/store.ts';
import { queueTurn } from '../tasks/dispatch.ts';

// The only way out. A plan is stored here, and `advance.ts` takes it a step at a time.

/** A plan that names no expiry is stale after this. */
const SHELF_LIFE = 7 * DAY;

const MAY_REPEAT = 'Radar cannot tell whether its earlier try worked. Look in Sent Items and your calendar first.';

export interface Submission
  extends Pick<Plan, 'taskId' | 'specialist' | 'key' | 'once' | 'byRule' | 'askBecause' | 'summary'> {
  actions: Action[];
  /** The user has seen these very actions and agreed already. */
  approved?: true;
  expires?: Instant;
}

export async function planById(tables: UserTables, id: string): Promise<Plan> {
  const plan = await tables.plans.get(id);
  if (!plan) throw new Refusal('not-found', 'There is no such plan.');
  return plan;
}

/** Stores the plan as it now stands, and sets when it is next looked at. */
export async function carryOn(tx: Transaction, plan: Plan, at: Instant = tx.now): Promise<void> {
  await tx.plans.save(plan);
  await tx.work.add({ key: `act:${plan.id}`, job: { kind: 'act', planId: plan.id }, runAt: at });
}

/** Takes a plan in, in place of an unfinished one of the same key. */
export async function submit(
  tx: Transaction,
  { taskId, specialist, key, actions, expires, ...terms }: Submission,
  why: Why,
): Promise<Plan> {
  await dropPlans(tx, taskId, why, (other) => other.key === key && other.specialist === specialist);
  const mayRepeat =
    specialist !== null &&
    taskId !== null &&
    (await tx.plans.ofTask(taskId)).some((other) => other.key === key && isInDoubt(other));
  const plan: Plan = {
    id: randomUUID(),
    taskId,
    specialist,
    key,
    approved: false,
    ...terms,
    ...(mayRepeat && { askBecause: MAY_REPEAT }),
    steps: actions.map((action) => ({ action: actionSchema.parse(action), state: 'pending' })),
    state: 'running',
    edited: false,
    failures: 0,
    created: tx.now,
    expires: expires ?? later(tx.now, SHELF_LIFE),
  };
  const event = await tx.record('plan.made', why, taskId, {
    plan: plan.id,
    actions: actions.map((action) => action.do),
  });
  await tx.plans.add(plan, event.number);
  await carryOn(tx, plan);
  return plan;
}

/** It was dropped while the result of a try was open. */
export const isInDoubt = ({ state, steps }: Plan): boolean =>
  state === 'dropped' && steps.some((step) => step.state === 'attempted');

export const withdrawApproval = (tx: Transaction, plan: Plan, why: Why): Promise<void> =>
  withdraw(tx, plan.taskId, why, ({ planId }) => planId === plan.id);

/** Ends the plan, and tells its specialist how, unless that has moved on already. */
export async function endPlan(
  tx: Transaction,
  plan: Plan,
  state: (typeof PLAN_ENDINGS)[number],
  why: Why,
  reason?: string,
): Promise<Plan> {
  const ended = { ...plan, state, reason };
  // What an unclear try has made must be known before anything is planned in its place.
  await (isInDoubt(ended) ? carryOn(tx, ended) : tx.plans.save(ended));
  await withdrawApproval(tx, plan, why);
  if (plan.once && plan.steps.every((step) => step.state === 'pending')) await tx.plans.giveUpClaim(plan.once, plan.id);
  const event = await tx.record('plan.ended', why, plan.taskId, { plan: plan.id, state });
  const { taskId, specialist, key } = plan;
  if (specialist !== null && state !== 'dropped') {
    await queueTurn(
      tx,
      { taskId, specialist },
      { kind: 'acted', key, plan: ended },
      { ...why, cause: { event: event.number } },
    );
  }
  return ended;
}

export async function dropPlans(
  tx: Transaction,
  taskId: string | null,
  why: Why,
  isMoot: (plan: Plan) => boolean,
): Promise<void> {
  for (const plan of (await tx.plans.unfinished(taskId)).filter(isMoot)) await endPlan(tx, plan, 'dropped', why);
}

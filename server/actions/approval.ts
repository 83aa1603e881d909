import { isDeepStrictEqual } from 'node:util';
import type { Action, Plan, PlanStep } from '../../core/action.ts';
import { REFUSE } from '../../core/dialog.ts';
import { Refusal } from '../../core/errors.ts';
import type { Instant } from '../../core/time/instant.ts';
import { ask } from '../dialog/dialog.ts';
import { BY_USER, byRadar, type Transaction } from '../space.ts';
import { carryOn, endPlan, withdrawApproval } from './gate.ts';
import { noteAnswer } from './growing-trust.ts';
import { namesIn } from './names.ts';
import { gist } from './preview.ts';

const pendingIn = (plan: Plan): Action[] =>
  plan.steps.filter(({ state }) => state === 'pending').map(({ action }) => action);

/** Asks once for all the steps that are left. The plan is looked at again when it expires, or `at` a given time. */
export async function askLeave(tx: Transaction, plan: Plan, at: Instant = plan.expires): Promise<void> {
  const names = await namesIn(tx, [plan]);
  const left = plan.steps.filter(({ state, doubted }) => state === 'pending' || doubted);
  const steps = gist(
    left.map(({ action }) => action),
    tx.user.timeZone,
    names,
  );
  const text = [plan.summary ?? `${steps}?`, plan.reason].filter(Boolean).join(' ');
  const choices = [
    { id: 'yes', label: plan.byHand ? 'I have done it' : 'Approve' },
    { id: REFUSE, label: "Don't do it" },
  ];
  await carryOn(tx, { ...plan, state: 'asking', approved: false }, at);
  const question = {
    kind: 'approve-action',
    key: plan.id,
    planId: plan.id,
    taskId: plan.taskId,
    text,
    choices,
  } as const;
  await ask(tx, question, byRadar({ setting: 'autonomy' }));
}

/** What an action is aimed at. The user edits words, people and times, and never this. */
function targetOf(action: Action): unknown {
  if ('mail' in action) return [action.do, action.mail.inReplyTo];
  if ('event' in action) return action.do;
  return 'entry' in action ? [action.do, action.entry] : action;
}

function edit(step: PlanStep, action?: Action): PlanStep {
  if (action && isDeepStrictEqual(JSON.parse(JSON.stringify(action)), step.action)) return step;
  if (!action || step.state !== 'pending' || !isDeepStrictEqual(targetOf(action), targetOf(step.action))) {
    throw new Refusal('invalid', 'Only the words, people and times of the steps that are left can be edited.');
  }
  if (step.ref) throw new Refusal('invalid', 'The mail is in your Drafts already. Edit it there.');
  const time = 'event' in action ? action.event : 'to' in action && action.to;
  if (time && time.end <= time.start) throw new Refusal('invalid', 'A meeting must end after it starts.');
  const rewritten = 'mail' in action && 'mail' in step.action && action.mail.text !== step.action.mail.text;
  return { ...step, action: rewritten ? { ...action, mail: { ...action.mail, html: undefined } } : action };
}

/** A mail that goes with a booking tells people its time, so the one cannot change without the other. */
function checkMailAgrees(before: PlanStep[], after: PlanStep[]): void {
  const timeOf = ({ action }: PlanStep): unknown => {
    const time = action.do === 'book' ? action.event : action.do === 'move' ? action.to : undefined;
    return time && [time.start, time.end];
  };
  const isRetimed = !isDeepStrictEqual(before.map(timeOf), after.map(timeOf));
  const mails = after.filter(({ action, state }) => 'mail' in action && state === 'pending');
  if (isRetimed && mails.length > 0 && mails.every((step) => before.includes(step)))
    throw new Refusal('invalid', 'The mail that goes with this still gives the old time. Edit it too.');
}

function checkUndecided({ state }: Plan): void {
  if (state !== 'asking' && state !== 'waiting')
    throw new Refusal('conflict', 'It is too late: this has been decided or done.');
}

/** The approval binds these exact actions. A specialist that wants others submits a new plan, which asks again. */
export async function approve(tx: Transaction, plan: Plan, actions?: Action[]): Promise<void> {
  checkUndecided(plan);
  if (actions && actions.length !== plan.steps.length) throw new Refusal('invalid', 'Give one action for each step.');
  const steps = actions ? plan.steps.map((step, index) => edit(step, actions[index])) : plan.steps;
  const edited = steps.some((step, index) => step !== plan.steps[index]);
  checkMailAgrees(plan.steps, steps);
  await withdrawApproval(tx, plan, BY_USER);
  await carryOn(tx, { ...plan, steps, edited, approved: true, state: 'running', reason: undefined, failures: 0 });
  await tx.record('plan.approved', BY_USER, plan.taskId, { plan: plan.id, edited });
  if (!plan.byHand) await noteAnswer(tx, pendingIn(plan), !edited);
}

export async function refuse(tx: Transaction, plan: Plan): Promise<void> {
  checkUndecided(plan);
  await endPlan(tx, plan, 'refused', BY_USER);
  await noteAnswer(tx, pendingIn(plan), false);
}

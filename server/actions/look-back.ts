import type { ActionOf, Plan, PlanStep } from '../../core/action.ts';
import { kindOf } from '../../core/autonomy.ts';
import type { Mail } from '../../core/mail.ts';
import type { Connector } from '../../core/ports/connector.ts';
import { ownSourceOf } from '../../core/task.ts';
import { DAY, HOUR, type Instant, later } from '../../core/time/instant.ts';
import { spokenTime } from '../../core/time/local-time.ts';
import { type LostTime, lostTime } from '../backup/lost-time.ts';
import { tell } from '../dialog/dialog.ts';
import { byRadar, type Commit, type Space, type Transaction } from '../space.ts';
import { withStep } from './attempt.ts';
import { carryOn, endPlan } from './gate.ts';
import { reachedBy } from './outsiders.ts';
import { type Means, orNothing } from './perform.ts';
import { entryLike, invitationLike, mailLike } from './traces.ts';

// After a restore, the gate looks whether a step was done in the lost time, before it asks about it or does it.

interface Next {
  plan: Plan;
  index: number;
  step: PlanStep;
  means?: Means;
  connector: Connector;
}

/** With neither, the step goes on as at any other time. */
interface Finding {
  /** Takes the place of the step. */
  settle?: Commit;
  askBecause?: string;
}

/** Timers that fell due in the lost time have fired again within this long. */
const SETTLING = DAY;

const UNSURE = "Radar's data was restored from a backup, so it may have done this already.";

/** The key that `attemptStep` gives the connector. */
const keyOf = ({ plan, index }: Next): string => `${plan.id}.${index}`;

async function markDone(tx: Transaction, { plan, index, step }: Next, change: Partial<PlanStep>): Promise<void> {
  await carryOn(tx, withStep(plan, index, { ...change, state: 'done' }));
  const details = { plan: plan.id, step: index, action: step.action.do, kind: kindOf(step.action) };
  await tx.record('action.done', byRadar(), plan.taskId, { ...details, approved: false, found: true });
}

async function takeAsOwn(tx: Transaction, { taskId }: Plan, messageId: string): Promise<void> {
  const task = taskId === null ? undefined : await tx.tasks.get(taskId);
  const sourceId = task ? ownSourceOf(task) : null;
  await tx.plans.noteMail(messageId, sourceId);
  if (task && sourceId === null) await tx.correspondence.tieMessage(task.id, messageId);
}

const wrote = ({ subject, sentAt }: Mail, zone: string): string =>
  `Radar already sent “${subject}” on ${spokenTime(sentAt, zone)}, before its data was restored.`;

/** What went out differs from the plan, so its specialist must not take the plan for what people were told. */
const leaveToUser =
  ({ plan, index }: Next, sent: Mail): Commit =>
  async (tx) => {
    await takeAsOwn(tx, plan, sent.messageId);
    const reason = wrote(sent, tx.user.timeZone);
    await tell(tx, `${reason} It has not sent another.`, plan.taskId, byRadar());
    if (index > 0) await carryOn(tx, withStep(plan, index, { state: 'skipped' }));
    else await endPlan(tx, plan, 'forbidden', byRadar(), reason);
  };

async function lookForMail(
  space: Space,
  lost: LostTime,
  next: Next,
  action: ActionOf<'send' | 'draft'>,
): Promise<Finding> {
  const done = (ref: string, messageId: string): Finding => ({
    async settle(tx) {
      await takeAsOwn(tx, next.plan, messageId);
      await markDone(tx, next, { ref });
    },
  });
  const { writeMail } = next.connector;
  const draft = await writeMail?.findDraft(keyOf(next));
  if (draft && (action.do === 'draft' || (await writeMail?.wasSent(draft.id)))) return done(draft.id, draft.messageId);

  const like = await mailLike(space.read, lost, action.mail);
  if (!like) return {};
  if (like.sameWords) return done(like.mail.source, like.mail.messageId);
  // Someone has written since, and this may well be the answer to that.
  const hasNews = (await space.read.mail.thread(like.mail.id)).some(
    ({ sentAt, byRadar }) => !byRadar && sentAt > lost.end,
  );
  if (!hasNews) return { settle: leaveToUser(next, like.mail) };
  return { askBecause: wrote(like.mail, (await space.read.account.get()).timeZone) };
}

async function lookForEntry(
  space: Space,
  lost: LostTime,
  next: Next,
  action: ActionOf<'book' | 'hold'>,
): Promise<Finding> {
  const entry = await entryLike(space.read, lost, next.connector, action);
  if (!entry) {
    const invitation = action.do === 'book' && (await invitationLike(space.read, lost, action));
    return invitation ? { settle: leaveToUser(next, invitation) } : {};
  }
  const { id, start, end, room } = entry;
  // A mail that goes with the booking would give the time that was planned, and not the one that was booked.
  const isMoot = ({ action: other, state }: PlanStep): boolean =>
    start !== action.event.start && 'mail' in other && state === 'pending';
  const steps = next.plan.steps.map((step): PlanStep => (isMoot(step) ? { ...step, state: 'skipped' } : step));
  const made = { ...action, event: { ...action.event, start, end, room: room ?? undefined } };
  return { settle: (tx) => markDone(tx, { ...next, plan: { ...next.plan, steps } }, { action: made, ref: id }) };
}

async function lookFor(space: Space, lost: LostTime, next: Next): Promise<Finding> {
  const { step, means } = next;
  const { action } = step;
  if (action.do === 'send' || action.do === 'draft') return lookForMail(space, lost, next, action);
  const found = await means?.look({ key: keyOf(next), step, noteDraft: async () => {} }).catch(orNothing);
  if (found) return { settle: (tx) => markDone(tx, next, found) };
  return action.do === 'book' || action.do === 'hold' ? lookForEntry(space, lost, next, action) : {};
}

/** Could the same cause have made a plan in the lost time? */
async function isInDoubt({ read }: Space, { taskId, byRule, created }: Plan, caughtUp: Instant): Promise<boolean> {
  const task = taskId === null ? undefined : await read.tasks.get(taskId);
  const mailId = byRule?.mailId ?? task?.sourceId;
  const source = mailId ? await read.mail.get(mailId) : undefined;
  const began = task?.created ?? created;
  return source ? source.sentAt <= caughtUp || began <= caughtUp : began <= later(caughtUp, SETTLING);
}

export async function lookBack(space: Space, next: Next): Promise<Finding> {
  const { plan, step, connector } = next;
  const reachesOthers = reachedBy(step.action).length > 0;
  const canBeDoubled = reachesOthers || ['draft', 'hold', 'book'].includes(step.action.do);
  const lost = canBeDoubled && (await lostTime(space.read, space.now));
  if (!lost) return {};
  const caughtUp = connector.readMail ? lost.caughtUp : lost.end;
  // The sync wakes it sooner.
  if (!caughtUp) return { settle: (tx) => carryOn(tx, plan, later(tx.now, HOUR)) };
  if (!(await isInDoubt(space, plan, caughtUp))) return {};
  // Finding nothing proves nothing: the user may have deleted it, or refused it.
  const isUnsure = reachesOthers && plan.created <= later(caughtUp, SETTLING);
  return { ...(isUnsure && { askBecause: UNSURE }), ...(await lookFor(space, lost, next)) };
}

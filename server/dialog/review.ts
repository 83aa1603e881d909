import type { LogEvent } from '../../core/event.ts';
import type { Instant } from '../../core/time/instant.ts';
import { inZone, type Zone } from '../../core/time/local-time.ts';
import type { Subscriber, Transaction } from '../space.ts';
import type { Shortlist } from '../store/dialog.ts';
import type { Slot } from '../store/memory.ts';
import type { UserTables } from '../store/store.ts';
import { type Asked, putForward } from './placement.ts';

const CONFIRMED: Slot<{ day: string; count: number }> = { key: 'dialog.confirmed', initial: { day: '', count: 0 } };

const dayOf = (now: Instant, zone: Zone): string => inZone(now, zone).toPlainDate().toString();

async function confirmedOn(tables: UserTables, day: string): Promise<number> {
  const last = await tables.memory.get(CONFIRMED);
  return last.day === day ? last.count : 0;
}

async function settlesConfirmation(tx: Transaction, { type, taskId, details }: LogEvent): Promise<boolean> {
  if (type === 'question.answered') return details.kind === 'confirm-task';
  if (type !== 'task.changed' || details.from !== 'CREATED' || details.to === 'CREATED') return false;
  return (await tx.questions.ofTask(taskId)).some(({ kind }) => kind === 'confirm-task');
}

/** Each unsure task that the user settles counts towards the day's confirmations, wherever they did it. */
export const countConfirmations: Subscriber = async (tx, event) => {
  if (event.actor !== 'user' || !(await settlesConfirmation(tx, event))) return;
  const day = dayOf(tx.now, tx.user.timeZone);
  await tx.memory.set(CONFIRMED, { day, count: (await confirmedOn(tx, day)) + 1 });
};

/** Oldest first. A question's deadline is the nearest still to come of its task's date and its plan's expiry. */
async function openQuestions(tables: UserTables, now: Instant, shortlist?: Shortlist): Promise<Asked[]> {
  const open = await tables.questions.withTasks(shortlist);
  const plans = open.some(({ planId }) => planId) ? await tables.plans.unfinished() : [];
  const expiries = new Map(plans.map(({ id, expires }) => [id, expires]));
  return open.map((question) => {
    const { task, planId = '' } = question;
    const dates = [task?.due, ...(task?.dueOptions ?? []), expiries.get(planId)];
    return { ...question, deadline: dates.filter((date) => date && date > now).sort()[0] ?? null };
  });
}

async function allowanceLeft(tables: UserTables, now: Instant): Promise<number> {
  const { settings, timeZone } = await tables.account.get();
  return settings.confirmationsPerDay - (await confirmedOn(tables, dayOf(now, timeZone)));
}

export async function reviewQueue(tables: UserTables, now: Instant): Promise<ReturnType<typeof putForward>> {
  return putForward(await openQuestions(tables, now), await allowanceLeft(tables, now), now);
}

/** The queue's first part alone. Only a deadline lifts a confirmation above a surer one, so the rest are not read. */
export async function questionsPutForward(tables: UserTables, now: Instant): Promise<Asked[]> {
  const allowance = await allowanceLeft(tables, now);
  return putForward(await openQuestions(tables, now, { surest: allowance, dueAfter: now }), allowance, now).forward;
}

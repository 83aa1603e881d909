import type { LogEvent } from '../../core/event.ts';
import type { Mail } from '../../core/mail.ts';
import type { Task } from '../../core/task.ts';
import { isOpen } from '../../core/task-states.ts';
import { tell } from '../dialog/dialog.ts';
import { changedFields } from '../history/record.ts';
import type { Commit, Space, Subscriber, Transaction } from '../space.ts';
import type { JobOf } from '../work/job.ts';
import type { Occasion } from './engine/book.ts';
import { occasionsOf, Session, takesFor } from './session.ts';
import { bookOf, lastBookOf, notePolicy } from './shelf.ts';
import { armRules, setTimer } from './timers.ts';
import { BY_RULE } from './world/apply.ts';
import { gatherFacts } from './world/facts.ts';

// When rules run. A mail's new tasks meet them in `trust/admit.ts`, before the threshold has its say.

const REARMING = ['rules.changed', 'policy.changed', 'profile.changed'];

/** Undefined for a user without rules. */
export async function sessionFor(space: Space, about: { mailId?: string; task?: Task }): Promise<Session | undefined> {
  const book = await bookOf(space.read);
  if (!book) return undefined;
  const mail = about.mailId ? await space.read.mail.get(about.mailId) : undefined;
  return new Session(book, await gatherFacts(space, book, { mail: mail && [mail], tasks: about.task && [about.task] }));
}

/** Runs the rules for a mail that made no task. What they say goes with its thread's open task, if there is one. */
export async function runForMail(tx: Transaction, session: Session, mail: Mail, event?: number): Promise<void> {
  const occasions = occasionsOf(mail);
  if (!occasions.some((one) => session.book.occasions.has(one))) return;
  const task = (await tx.tasks.inThreadOf(mail.id)).find(({ state }) => isOpen(state));
  await session.run(tx, { task, mailId: mail.id }, occasions, { event, message: mail.id });
}

/** What an event is, to a rule about a task. */
export function occasionOf(event: LogEvent): Occasion | undefined {
  const { type, actor, details } = event;
  if (type === 'task.created') return actor === 'user' ? 'task' : undefined;
  if (type !== 'task.changed') return type === 'calendar.changed' ? 'calendar' : undefined;
  if (details.from === 'CREATED' && details.to === 'READY') return 'confirmed';
  if (details.from !== details.to && details.to === 'COMPLETED') return 'completed';
  if (details.from !== details.to && details.to === 'DELETED' && actor === 'user') return 'dismissed';
  if (changedFields(event).includes('snoozedUntil') && actor === 'user') return 'snoozed';
  return changedFields(event).includes('chased') ? 'chased' : undefined;
}

/** What a rule does sets off no rule that waits for an event, so two can never keep each other going. */
export const wakeRules: Subscriber = async (tx, event) => {
  const { type, taskId, number: cause } = event;
  const occasion = event.actor === BY_RULE ? undefined : occasionOf(event);
  const movesTask =
    type === 'task.created' ||
    (type === 'task.changed' &&
      (event.details.to === 'READY' ||
        changedFields(event).some((field) => ['due', 'level', 'chased'].includes(field))));
  if (!occasion && !movesTask && type !== 'mail.read' && !REARMING.includes(type)) return;
  if (type === 'policy.changed') await notePolicy(tx);
  const book = await lastBookOf(tx);
  if (REARMING.includes(type)) await armRules(tx, book);
  if (!book) return;
  const hears = (wanted: Occasion): boolean => book.occasions.has(wanted);
  if (occasion && hears(occasion))
    await tx.work.add({ job: { kind: 'rules', occasion, taskId: taskId ?? undefined, cause }, runAt: tx.now });
  const bearsOnStanding =
    REARMING.includes(type) ||
    (movesTask && (book.mentions.has('every task') || book.mentions.has('every meeting'))) ||
    (occasion === 'calendar' && (book.mentions.has('every entry') || book.mentions.has('calendar')));
  if (bearsOnStanding && event.actor !== BY_RULE && hears('standing'))
    await tx.work.add({
      key: 'rules:standing',
      job: { kind: 'rules', occasion: 'standing', cause },
      lane: 'backlog',
      runAt: tx.now,
    });
  const mail =
    type === 'mail.read' && (hears('arrives') || hears('sent'))
      ? await tx.mail.get(event.cause.message ?? '')
      : undefined;
  if (mail && mail.proposals.length === 0 && !mail.backlog)
    await tx.work.add({
      job: { kind: 'rules', occasion: 'arrives', mailId: mail.id, cause },
      lane: 'mail',
      runAt: tx.now,
    });
};

export async function runOccasion(
  { occasion, taskId, mailId, ruleIds, cause }: JobOf<'rules'>,
  space: Space,
): Promise<Commit> {
  const session = await sessionFor(space, { mailId, task: taskId ? await space.read.tasks.get(taskId) : undefined });
  return async (tx) => {
    if (!session) return;
    const mail = mailId ? await tx.mail.get(mailId) : undefined;
    if (mail) return runForMail(tx, session, mail, cause);
    const task = taskId ? await tx.tasks.get(taskId) : undefined;
    const timed = session.book.entries.find(({ id }) => ruleIds?.includes(id));
    if (timed?.occasion === 'timer') await setTimer(tx, timed);
    // A run by the clock alone has no occasion. A task that the user made needs no rule's say on whether it is one.
    const occasions = occasion === 'standing' && cause === undefined ? [] : [occasion];
    const order = ruleIds
      ? { takes: ({ id }: { id: string }) => ruleIds.includes(id) }
      : occasion === 'task'
        ? { takes: forOwnTask }
        : {};
    await session.run(tx, { task }, occasions, { event: cause }, order);
  };
}

const forOwnTask: ReturnType<typeof takesFor> = (entry) =>
  takesFor(['task'])(entry) && !entry.rule.actions.some((action) => action.do === 'decide');

export async function remind(tx: Transaction, { text, taskId, cause }: JobOf<'rule-reminder'>): Promise<void> {
  await tell(tx, text, taskId, { actor: BY_RULE, cause: { event: cause } });
}

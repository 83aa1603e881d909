import type { Expectation } from '../../core/expectation.ts';
import { isOpen, STATES } from '../../core/task-states.ts';
import { later, MINUTE } from '../../core/time/instant.ts';
import { tell } from '../dialog/dialog.ts';
import { PROMPTS } from '../dialog/waiting.ts';
import { currentProblem } from '../intake/problem.ts';
import { byRadar, type Subscriber, type Transaction, type Why } from '../space.ts';
import type { Watched } from '../store/expectations.ts';
import type { Slot } from '../store/memory.ts';
import { verdictOn } from '../trust/limits.ts';
import { drop, expect, meet, stopExpecting } from './declare.ts';

// What Radar expects of its own workings and of its user, whichever specialists there are.

const SYNC_PATIENCE = 15 * MINUTE;
const SAMPLE = 10;

/** The newest tasks that went ahead without a question. */
const UNASKED: Slot<string[]> = { key: 'expectations.unasked', initial: [] };

const own = (taskId: string | null) => ({ taskId, specialist: null });

const SYNC = { key: 'sync', of: 'mailbox', what: 'new mail to come through' } as const;
const TURN = { key: 'turn', of: 'specialist', what: 'work on this task to go on' } as const;
const AGREEMENT = { key: 'agreement', of: 'user', what: 'you to agree with most of the tasks that it made' } as const;

type Listener = (...args: [...Parameters<Subscriber>, why: Why]) => Promise<void>;

const checkAgreement: Listener = async (tx, { taskId }, why) => {
  const unasked = await tx.memory.get(UNASKED);
  if (!taskId || !unasked.includes(taskId)) return;
  let dismissed = 0;
  for (const id of unasked) dismissed += Number((await tx.tasks.get(id))?.state === 'DELETED');
  if (dismissed <= SAMPLE / 2) return;
  await tx.memory.set(UNASKED, []);
  await expect(tx, own(null), { ...AGREEMENT, saw: 'rejection', remedies: ['ask-user'] }, why);
};

/** A reminder that may not go, or that was never approved, would stop the clock with nobody the wiser. */
const checkReminder: Listener = async (tx, { taskId, details }, why) => {
  const plan = ['forbidden', 'stale'].includes(String(details.state)) && (await tx.plans.get(String(details.plan)));
  if (!plan || (plan.state === 'stale' && plan.expires > tx.now)) return;
  const unwritten = plan.steps.flatMap(({ action, state }) =>
    'mail' in action && state === 'pending' ? action.mail.to : [],
  );
  for (const watched of await tx.expectations.ofTask(taskId)) {
    const { specialist, expectation, watches } = watched;
    const isNews = watches.some(({ email = '', inHand, heldUp }) => inHand && !heldUp && unwritten.includes(email));
    if (specialist !== plan.specialist || !isNews) continue;
    await tx.expectations.save({ ...watched, watches: watches.map((watch) => ({ ...watch, heldUp: watch.inHand })) });
    const waited = plan.heldSince ? 'Your admin has paused Radar.' : 'It was not approved in time.';
    const reason = plan.state === 'stale' ? waited : plan.reason;
    const task = taskId && (await tx.tasks.get(taskId));
    const about = task ? ` for “${task.description}”` : '';
    await tell(tx, `Radar still expects ${expectation.what}${about}, and no reminder has gone. ${reason}`, taskId, why);
  }
};

const LISTENERS: Record<string, Listener> = {
  'mailbox.lost': (tx, { details }, why) => {
    const saw = details.kind === 'sign-in' ? 'lockout' : undefined;
    return expect(tx, own(null), { ...SYNC, by: later(tx.now, SYNC_PATIENCE), saw, remedies: ['ask-user'] }, why);
  },
  'mailbox.regained': (tx, _, why) => meet(tx, own(null), SYNC, why),
  'mailbox.disconnected': (tx) => stopExpecting(tx, own(null), SYNC.key),

  'plan.ended': checkReminder,

  'work.parked': async (tx, { taskId, details }, why) => {
    if (details.job === 'turn') await expect(tx, own(taskId), { ...TURN, saw: 'error', remedies: ['ask-user'] }, why);
  },

  'question.asked': async (tx, { taskId, details: { kind, question } }, why) => {
    // A task that waits to be confirmed holds nothing up.
    if (!taskId || kind === 'confirm-task') return;
    const who = [{ email: tx.user.email, since: tx.now }];
    const answer: Expectation = { key: String(question), of: 'user', what: 'your answer', who, remedies: ['remind'] };
    await expect(tx, own(taskId), answer, why);
  },
  'question.answered': (tx, { taskId, details }, why) => meet(tx, own(taskId), { key: String(details.question) }, why),
  'question.withdrawn': (tx, { taskId, details }) => stopExpecting(tx, own(taskId), String(details.question)),

  'task.created': async (tx, { taskId, cause: { score } }) => {
    if (!taskId || !score || verdictOn(score.confidence, { floor: 0, ...score }) !== 'go-ahead') return;
    await tx.memory.set(UNASKED, [...(await tx.memory.get(UNASKED)), taskId].slice(-SAMPLE));
  },
  'task.changed': async (tx, event, why) => {
    const { taskId, actor, details } = event;
    const state = STATES.find((one) => one === details.to);
    if (state === 'DELETED' && actor === 'user') await checkAgreement(tx, event, why);
    const goesOn = state && isOpen(state) && state !== 'SUSPENDED';
    // A fresh start drops the specialist's plans and questions, and with them any remedy that it had in hand.
    const startsAfresh = state === 'READY' && details.from !== state;
    if (goesOn && actor !== 'user' && actor !== 'radar') await meet(tx, own(taskId), TURN, why);
    if (goesOn && !startsAfresh) return;
    for (const watched of await tx.expectations.ofTask(taskId))
      if (!goesOn || watched.specialist !== null) await drop(tx, watched);
  },
};

export const watchItself: Subscriber = async (tx, event) =>
  LISTENERS[event.type]?.(tx, event, byRadar({ event: event.number }));

/** Each of these expectations has one remedy. */
export async function respondItself(tx: Transaction, watched: Watched, why: Why): Promise<void> {
  const { taskId, expectation } = watched;
  switch (expectation.key) {
    case SYNC.key:
      return tell(tx, `${(await currentProblem(tx))?.text ?? ''} Until it can, it misses new tasks.`.trim(), null, why);
    case TURN.key: {
      const task = taskId === null ? undefined : await tx.tasks.get(taskId);
      return tell(
        tx,
        `Radar is stuck on “${task?.description}”. Try again under Health, or do it yourself.`,
        taskId,
        why,
      );
    }
    case AGREEMENT.key: {
      await drop(tx, watched);
      const advice = 'A higher threshold, under Settings, has it ask you first.';
      return tell(tx, `You have dismissed most of the last tasks that Radar made without asking. ${advice}`, null, why);
    }
    default: {
      // The question may be brought up once more, at a good moment.
      const prompts = await tx.memory.get(PROMPTS);
      const { [expectation.key]: forgotten, ...prompted } = prompts.prompted;
      if (forgotten) await tx.memory.set(PROMPTS, { ...prompts, prompted });
    }
  }
}

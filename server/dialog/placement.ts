import type { Question } from '../../core/dialog.ts';
import type { Task } from '../../core/task.ts';
import { DAY, elapsed, type Instant } from '../../core/time/instant.ts';
import { mayPrompt, type Pending } from './timing.ts';

export type Asked = Question & Pick<Pending, 'deadline'> & { task: Task | null };

/** A deadline this far off counts half as much as one that is upon the user. */
const SOON = 2 * DAY;

function worth({ task, deadline }: Asked, now: Instant): number {
  const nearness = deadline ? SOON / (SOON + elapsed(now, deadline)) : 0;
  return (task?.state === 'CREATED' ? task.confidence : 1) * (1 + 2 * nearness);
}

/** Splits the open questions, each part with the most worthwhile first. `allowance` is what is left of today's confirmations. */
export function putForward(open: Asked[], allowance: number, now: Instant): { forward: Asked[]; heldBack: Asked[] } {
  const ranked = open
    .map((question) => ({ question, worth: worth(question, now) }))
    .sort((a, b) => b.worth - a.worth || (b.question.task?.priority ?? 0) - (a.question.task?.priority ?? 0))
    .map(({ question }) => question);
  const confirmations = ranked.filter(({ kind }) => kind === 'confirm-task');
  const awake = confirmations.filter(({ task }) => !task?.snoozedUntil);
  const chosen = new Set(awake.slice(0, Math.max(allowance, 0)));
  // An unsure task's other questions wait with it.
  const held = new Set(confirmations.filter((question) => !chosen.has(question)).map(({ taskId }) => taskId));
  return {
    forward: ranked.filter(({ taskId }) => !held.has(taskId)),
    heldBack: ranked.filter(({ taskId }) => held.has(taskId)),
  };
}

/** Every question stands beside its mail, in the review queue and in the daily briefing. Only some may also interrupt. */
export function isWorthPrompt({ task }: Asked, pending: Pending, now: Instant): boolean {
  const { deadline } = pending;
  const asleep = task?.snoozedUntil && !(deadline && deadline <= task.snoozedUntil);
  if (task?.state === 'CREATED' || asleep) return false;
  // A question that belongs to no task and has no deadline holds nothing up.
  return Boolean(task || deadline) && mayPrompt(pending, now);
}

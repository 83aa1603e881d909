import { PLAN_ENDINGS, type Plan } from '../../core/action.ts';
import { isMoved, isSession } from '../../core/board.ts';
import type { Replan } from '../../core/replan.ts';
import { KEYS, type Turn } from './item.ts';

const MOST_FAILURES = 3;

function noteSteps({ steps }: Plan, replan: Replan): void {
  const changes = replan.board?.items.filter((item) => isMoved(item) || (!item.to && item.room !== null)) ?? [];
  for (const { action, state } of steps) {
    // A mail whose fate is unknown is never sent again.
    if ('mail' in action && state !== 'pending')
      for (const to of action.mail.to) replan.told[to] = replan.telling[to] ?? replan.told[to] ?? [];
    if (state !== 'done' || 'mail' in action) continue;
    const made = changes.filter((one) =>
      action.do === 'move' ? action.to.room && one.id === action.entry.id : isSession(one),
    );
    for (const item of made) {
      // The user may have edited the move before approving it.
      const to = action.do === 'move' && action.to.room ? { room: action.to.room, start: action.to.start } : item.to;
      replan.moved[item.id] = { ...(replan.moved[item.id] ?? item), to, problem: item.problem, note: undefined };
    }
  }
}

/** Takes in how the last plan went. Gives the progress to show if nothing more is to be done in this turn. */
export async function takeResult({ replan, context, effects }: Turn): Promise<string | undefined> {
  const plan = (await context.plans()).findLast(({ key }) => key === KEYS.plan);
  if (!plan || plan.id === replan.noted) return undefined;
  const { state, steps, reason = '' } = plan;
  if (!PLAN_ENDINGS.some((ending) => ending === state)) {
    const isUnderWay = plan.approved || steps.some((step) => step.state !== 'pending');
    return isUnderWay ? 'Making the changes' : undefined;
  }
  replan.noted = plan.id;
  noteSteps(plan, replan);
  if (state === 'refused' && Object.keys(replan.moved).length === 0) {
    effects.push({ kind: 'finish', state: 'CANCELLED', reason: 'You chose to leave everything as it is' });
    return '';
  }
  if (state === 'forbidden')
    effects.push({ kind: 'tell', text: `The plan is ready, but is yours to carry out. ${reason}` });
  if (state !== 'refused' && state !== 'forbidden') replan.proposed = undefined;
  const hasFailed = state === 'failed' || state === 'stale';
  replan.failures = hasFailed ? replan.failures + 1 : 0;
  if (replan.failures < MOST_FAILURES) return undefined;
  const text = `Radar could not make the changes, after ${MOST_FAILURES} plans. ${reason}`.trim();
  replan.failures = 0;
  effects.push({ kind: 'tell', text }, { kind: 'finish', state: 'FAILED', reason: text });
  return '';
}

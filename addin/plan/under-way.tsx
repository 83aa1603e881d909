import type { ReactNode } from 'react';
import { isHousekeeping } from '../../core/action.ts';
import { useReply } from '../api/hooks.ts';
import { useSession } from '../shell/session.ts';

/** What Radar is in the middle of doing for a task. Meanwhile it hides `children`, the ways to do the same by hand. */
export function UnderWay({ taskId, children }: { taskId: string; children: ReactNode }): ReactNode {
  const { paused } = useSession();
  const plan = useReply('GET /plans', {}).data?.plans.find((one) => one.taskId === taskId && one.state === 'running');
  const step = plan?.steps.find(
    ({ state, action }) => ['pending', 'attempted'].includes(state) && !isHousekeeping(action),
  );
  if (!plan || !step) return children;
  return (
    <div className="question" role="status">
      <strong>{paused ? 'Waiting while Radar is paused' : 'Radar is doing this'}</strong>
      <p>{step.preview}</p>
      {plan.failures > 0 && (
        <p className="small">It met a problem, and will check what happened before it tries again.</p>
      )}
    </div>
  );
}

import { lazy, type ReactNode, Suspense } from 'react';
import type { PLAN } from '../../core/replan.ts';
import type { Task } from '../../core/task.ts';

const Replan = lazy(() => import('./replan.tsx'));

/** The board of a plan. Other tasks do not load it. */
export function ReplanOfTask({ task }: { task: Task }): ReactNode {
  return (
    task.type === ('plan' satisfies typeof PLAN) && (
      <Suspense>
        <Replan task={task} />
      </Suspense>
    )
  );
}

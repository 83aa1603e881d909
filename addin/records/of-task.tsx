import { Button } from '@fluentui/react-components';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import type { Action } from '../../core/action.ts';
import type { Task } from '../../core/task.ts';

const BeforeAfter = lazy(() => import('./before-after.tsx'));
const RecordForm = lazy(() => import('./form.tsx'));

export const RecordChanges = ({ action }: { action: Action }): ReactNode =>
  action.do === 'update-record' && (
    <Suspense>
      <BeforeAfter changes={action.changes} />
    </Suspense>
  );

/** Lets the user say what should change, where Radar could not tell or has it wrong. */
export function RecordOfTask({ task }: { task: Task }): ReactNode {
  const [open, setOpen] = useState(false);
  if (task.specialist !== 'records' || task.state !== 'RUNNING') return null;
  return open ? (
    <Suspense>
      <RecordForm task={task} onClose={() => setOpen(false)} />
    </Suspense>
  ) : (
    <div className="row">
      <Button onClick={() => setOpen(true)}>
        {task.contents.proposed ? 'Correct the change' : 'Fill in the change'}
      </Button>
    </div>
  );
}

import { lazy, type ReactNode, Suspense } from 'react';
import type { LETTER, LETTER_FORM } from '../../core/interactive-letter.ts';
import type { Task } from '../../core/task.ts';

const Gathered = lazy(() => import('./gathered.tsx'));
const Asked = lazy(() => import('./asked.tsx'));

const VIEWS = new Map(
  Object.entries({ letter: Gathered, 'letter-form': Asked } satisfies Record<
    typeof LETTER | typeof LETTER_FORM,
    unknown
  >),
);

/** The table of a letter, or the form of a colleague's. Other tasks load neither. */
export function LetterOfTask({ task }: { task: Task }): ReactNode {
  const View = VIEWS.get(task.type);
  return (
    View && (
      <Suspense>
        <View task={task} />
      </Suspense>
    )
  );
}

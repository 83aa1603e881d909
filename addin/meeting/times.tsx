import { lazy, type ReactNode, Suspense } from 'react';
import { meetingOf } from '../task/fields.ts';
import { standingOf } from '../task/standing.ts';
import type { SuggestionsProps } from './suggestions.tsx';

// Most mail has no meeting in it, so this stays out of the pane's first load.
const Suggestions = lazy(() => import('./suggestions.tsx'));

/** While a meeting's time is still to be settled: the times to pick from. Nothing for any other task. */
export function MeetingTimes(props: SuggestionsProps): ReactNode {
  const { task } = props;
  const { action, attendees = [] } = meetingOf(task);
  const { stage, entry } = task.contents;
  const placeable = action === 'move' ? entry !== undefined : action === 'arrange' && attendees.length > 0;
  if (standingOf(task) !== 'open' || stage !== 'planning' || !placeable) return null;
  return (
    <Suspense>
      <Suggestions {...props} />
    </Suspense>
  );
}

import type { ReactNode } from 'react';
import type { Task } from '../../core/task.ts';
import { useReply } from '../api/hooks.ts';
import { Cost } from '../history/transform.tsx';
import { Loaded } from '../shell/states.tsx';

/** A meeting that Radar has put in the calendar. Reopening its task would leave it there. */
export const isBooked = ({ state, contents }: Task): boolean => state === 'COMPLETED' && contents.stage === 'booked';

/** What undoing the task's latest go would cost, and the way to accept that. */
export function UndoTask({ id, onClose }: { id: string; onClose(): void }): ReactNode {
  return (
    <Loaded reply={useReply('GET /history', { query: { taskId: id } })} what="what this would do">
      {({ segments: [latest] }) => latest && <Cost segment={latest} how="undo" onClose={onClose} />}
    </Loaded>
  );
}

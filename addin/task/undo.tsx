import type { ReactNode } from 'react';
import { useReply } from '../api/hooks.ts';
import { Cost } from '../history/transform.tsx';
import { Loaded } from '../shell/states.tsx';

/** What undoing the task's latest go would cost, and the way to accept that. */
export function UndoTask({ id, onClose }: { id: string; onClose(): void }): ReactNode {
  return (
    <Loaded reply={useReply('GET /history', { query: { taskId: id } })} what="what this would do">
      {({ segments: [latest] }) => latest && <Cost segment={latest} how="undo" onClose={onClose} />}
    </Loaded>
  );
}

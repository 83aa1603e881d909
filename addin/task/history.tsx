import type { ReactNode } from 'react';
import { useReply } from '../api/hooks.ts';
import { Fold } from '../history/fold.tsx';
import { bringIntoView } from '../history/into-view.ts';
import { Goal, Heading } from '../history/tree.tsx';
import { useSession } from '../shell/session.ts';
import { Loaded } from '../shell/states.tsx';

/** Each go at a task, the latest first and unfolded. */
export function TaskHistory({ id }: { id: string }): ReactNode {
  const { time } = useSession();
  const reply = useReply('GET /history', { query: { taskId: id } });
  return (
    <div className="drawer">
      <Loaded reply={reply} what="its history">
        {({ segments }) => (
          <ol ref={bringIntoView} className="goals" aria-label="History">
            {segments.map((segment, index) => (
              <li key={segment.id}>
                <Fold startsOpen={index === 0} summary={<Heading segment={segment}>{time.moment(segment.at)}</Heading>}>
                  <Goal segment={segment} />
                </Fold>
              </li>
            ))}
          </ol>
        )}
      </Loaded>
    </div>
  );
}

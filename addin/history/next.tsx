import type { ReactNode } from 'react';
import type { Suggestion } from '../../core/api/history.ts';
import { useReply } from '../api/hooks.ts';
import { Loaded } from '../shell/states.tsx';
import { TaskCard } from '../task/card.tsx';
import { Fold } from './fold.tsx';

function Card({ task }: Pick<Suggestion, 'task'>): ReactNode {
  const questions = useReply('GET /questions', { query: { taskId: task.id } }).data?.questions;
  return <TaskCard task={task} questions={questions} />;
}

/** Up to three things that the user can do now, each of which opens into its task. */
export function WhatNext(): ReactNode {
  return (
    <Loaded reply={useReply('GET /next', {})} what="what you can do now">
      {({ suggestions }) =>
        suggestions.length === 0 ? (
          <p className="quiet">Nothing waits for you just now.</p>
        ) : (
          <ol className="next" aria-label="What next?">
            {suggestions.map(({ text, reason, task }) => (
              <li key={task.id}>
                <Fold
                  summary={
                    <span className="grow">
                      <strong>{text}</strong>
                      <span className="quiet small reason">{reason}</span>
                    </span>
                  }
                >
                  <Card task={task} />
                </Fold>
              </li>
            ))}
          </ol>
        )
      }
    </Loaded>
  );
}

/** The same in the pane, where it is folded away until asked for. */
export function NextInPane(): ReactNode {
  return (
    <div className="next-in-pane">
      <Fold summary={<span className="grow">What next?</span>}>
        <WhatNext />
      </Fold>
    </div>
  );
}

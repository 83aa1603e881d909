import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useRef } from 'react';
import type { Suggestion } from '../../core/api/history.ts';
import { ApiContext, useReply } from '../api/hooks.ts';
import { useProvided } from '../shell/provided.ts';
import { Loaded } from '../shell/states.tsx';
import { TaskCard } from '../task/card.tsx';
import { Fold } from './fold.tsx';

function Card({ task }: Pick<Suggestion, 'task'>): ReactNode {
  const questions = useReply('GET /questions', { query: { taskId: task.id } }).data?.questions;
  return <TaskCard task={task} questions={questions} />;
}

/** Up to three things that the user can do now, each of which opens into its task. */
export function WhatNext(): ReactNode {
  const api = useProvided(ApiContext);
  const shown = useRef('');
  const reply = useQuery({
    queryKey: ['next'],
    queryFn: async ({ signal }) => {
      const next = await api('GET /next', { query: { shown: shown.current } }, signal);
      shown.current = next.suggestions.map(({ task }) => task.id).join();
      return next;
    },
    // Each time that it is opened, it starts from the list's order.
    gcTime: 0,
  });
  return (
    <Loaded reply={reply} what="what you can do now">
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

import { DismissRegular, FilterRegular } from '@fluentui/react-icons';
import type { ReactNode } from 'react';
import { useReply } from '../../api/hooks.ts';
import { IconButton } from '../../shell/icon-button.tsx';
import { Loaded } from '../../shell/states.tsx';
import { TaskCard } from '../../task/card.tsx';
import { amend } from '../address.ts';
import { filterBy } from '../list.tsx';
import { Source } from './source.tsx';

export function OpenTask({ id }: { id: string }): ReactNode {
  const reply = useReply('GET /tasks/:id', { id });
  const questions = useReply('GET /questions', { query: { taskId: id } }).data?.questions;
  const originator = reply.data?.originator;

  return (
    <>
      <div className="row">
        <h2 className="grow">Task</h2>
        {originator && (
          <IconButton
            icon={FilterRegular}
            label={`Show only ${originator}`}
            onClick={() => filterBy({ originator, task: undefined })}
          />
        )}
        <IconButton icon={DismissRegular} label="Close the task" onClick={() => amend({ task: undefined })} />
      </div>
      <Loaded reply={reply} what="this task">
        {(task) => (
          <>
            <TaskCard task={task} questions={questions} />
            {task.sourceId && <Source id={task.sourceId} />}
          </>
        )}
      </Loaded>
    </>
  );
}

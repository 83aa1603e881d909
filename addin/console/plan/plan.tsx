import { BuildingRegular } from '@fluentui/react-icons';
import type { ReactNode } from 'react';
import { useReply } from '../../api/hooks.ts';
import { Loaded } from '../../shell/states.tsx';
import { TaskCard } from '../../task/card.tsx';
import { useAddress } from '../address.ts';
import type { Page } from '../page.ts';

/** One plan across the whole window, where its grid has room. */
function WidePlan(): ReactNode {
  const { task: id = '' } = useAddress();
  const questions = useReply('GET /questions', { query: { taskId: id } }).data?.questions;
  return (
    <div className="sheet whole-width stack">
      <h1>Room plan</h1>
      <h2 className="visually-hidden">The plan</h2>
      <Loaded reply={useReply('GET /tasks/:id', { id })} what="this plan">
        {(task) => <TaskCard key={id} task={task} questions={questions} />}
      </Loaded>
    </div>
  );
}

export const planPage: Page = { id: 'plan', title: 'Room plan', icon: BuildingRegular, View: WidePlan };

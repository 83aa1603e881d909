import { Button, Select } from '@fluentui/react-components';
import { ArchiveRegular, DismissRegular, SearchRegular, TaskListSquareLtrRegular } from '@fluentui/react-icons';
import type { ReactNode } from 'react';
import type { TaskQuery } from '../../../core/api/tasks.ts';
import { useReply } from '../../api/hooks.ts';
import { HowFarBack } from '../../shell/first-read.tsx';
import { Empty, Loaded } from '../../shell/states.tsx';
import { AddTask } from '../../task/add.tsx';
import { TypeOptions } from '../../task/types.tsx';
import { linkTo, useAddress } from '../address.ts';
import { Detail, filterBy, offsetOf, PAGE_SIZE, Rows, Search } from '../list.tsx';
import type { Page } from '../page.ts';
import { OpenTask } from './open-task.tsx';
import { TaskRow } from './row.tsx';
import './tasks.css';

const VIEWS: { show: TaskQuery['show']; label: string }[] = [
  { show: 'active', label: 'Open' },
  { show: 'unconfirmed', label: 'To confirm' },
  { show: 'snoozed', label: 'Snoozed' },
  { show: 'closed', label: 'Closed' },
  { show: 'retired', label: 'Retired' },
  { show: 'all', label: 'All' },
];

function NoTasks({ show, narrowed }: { show: TaskQuery['show']; narrowed: boolean }): ReactNode {
  if (show === 'retired' && !narrowed)
    return (
      <Empty icon={ArchiveRegular} title="Nothing has retired">
        A task that sees no mail and no touch for weeks is put away here, where you can reopen it.
      </Empty>
    );
  return narrowed || show !== 'active' ? (
    <Empty icon={SearchRegular} title="No task matches">
      Try other words or filters, or <a href={linkTo({ page: 'tasks', show: 'all' })}>show all tasks</a>.
    </Empty>
  ) : (
    <Empty icon={TaskListSquareLtrRegular} title="Nothing is open">
      Tasks appear here as Radar reads your mail. You can also add your own.
    </Empty>
  );
}

function Tasks(): ReactNode {
  const address = useAddress();
  const { search, type, originator, task: openId } = address;
  const show = VIEWS.find((view) => view.show === address.show)?.show ?? 'active';
  const query = { show, search, type, originator, offset: offsetOf(address), limit: PAGE_SIZE };
  const reply = useReply('GET /tasks', { query }, { keepPrevious: true });

  return (
    <div className="split">
      <div className="list surface">
        <div className="list-head">
          <h1>Tasks</h1>
          <Search label="Search tasks" />
          <Select aria-label="Show" value={show} onChange={(_, { value }) => filterBy({ show: value })}>
            {VIEWS.map((view) => (
              <option key={view.show} value={view.show}>
                {view.label}
              </option>
            ))}
          </Select>
          <Select aria-label="Task type" value={type ?? ''} onChange={(_, { value }) => filterBy({ type: value })}>
            <option value="">All types</option>
            <TypeOptions current={type ?? ''} />
          </Select>
          {originator && (
            <Button
              shape="circular"
              icon={<DismissRegular />}
              iconPosition="after"
              aria-label={`Stop showing only ${originator}`}
              onClick={() => filterBy({ originator: undefined })}
            >
              {originator}
            </Button>
          )}
        </div>
        <div className="new-task">
          <AddTask />
        </div>
        <Loaded reply={reply} what="your tasks">
          {({ tasks, total }) =>
            total === 0 ? (
              <NoTasks show={show} narrowed={Boolean(search || type || originator)} />
            ) : (
              <Rows label="Tasks" items={tasks} total={total} openId={openId}>
                {(task, isTabStop) => <TaskRow key={task.id} task={task} isTabStop={isTabStop} />}
              </Rows>
            )
          }
        </Loaded>
        <HowFarBack />
      </div>
      {openId && (
        <Detail title="Open task" className="open-task surface stack">
          <OpenTask key={openId} id={openId} />
        </Detail>
      )}
    </div>
  );
}

export const tasksPage: Page = { id: 'tasks', title: 'Tasks', icon: TaskListSquareLtrRegular, View: Tasks };

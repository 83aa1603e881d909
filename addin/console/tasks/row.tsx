import { Button } from '@fluentui/react-components';
import {
  CheckmarkCircleFilled,
  CircleRegular,
  DismissCircleRegular,
  PinFilled,
  PinRegular,
} from '@fluentui/react-icons';
import type { ReactNode } from 'react';
import { partyOf, type Task } from '../../../core/task.ts';
import { isOpen } from '../../../core/task-states.ts';
import { useSession } from '../../shell/session.ts';
import { useTaskActions } from '../../task/actions.ts';
import { isOverdue, standingOf, wakesAt } from '../../task/standing.ts';
import { TypeTag } from '../../task/types.tsx';
import { linkTo, useAddress } from '../address.ts';

const MARKS = {
  unconfirmed: <CircleRegular />,
  open: <CircleRegular />,
  done: <CheckmarkCircleFilled className="success" />,
  dropped: <DismissCircleRegular />,
};

export function TaskRow({ task, isTabStop }: { task: Task; isTabStop: boolean }): ReactNode {
  const { now, time } = useSession();
  const address = useAddress();
  const actions = useTaskActions(task);
  const standing = standingOf(task);
  const open = isOpen(task.state);
  const overdue = isOverdue(task, now);
  const wakes = wakesAt(task, now);
  const tabIndex = isTabStop ? 0 : -1;

  return (
    <li className="task-row" data-standing={standing}>
      <Button
        appearance="transparent"
        icon={MARKS[standing]}
        title={open ? 'Mark as done' : 'Reopen'}
        aria-label={`${open ? 'Mark as done' : 'Reopen'}: ${task.description}`}
        tabIndex={tabIndex}
        disabledFocusable={actions.busy}
        onClick={open ? actions.done : actions.reopen}
      />
      <a
        href={linkTo({ ...address, task: task.id })}
        aria-current={task.id === address.task || undefined}
        tabIndex={tabIndex}
      >
        <span className="what">
          <span className="description">{task.description}</span>
          <span className="quiet small">
            {open ? [partyOf(task), task.rankedFor].filter(Boolean).join(' · ') : task.progress}
          </span>
        </span>
        <span className="row wrap">
          <TypeTag type={task.type} />
          {standing === 'unconfirmed' && <span className="to-confirm">To confirm</span>}
        </span>
        <span className={`when small ${overdue && !wakes ? 'danger' : 'quiet'}`}>
          {wakes
            ? `Snoozed: ${time.brief(wakes)}`
            : task.due && `${overdue ? 'Overdue' : 'Due'}: ${time.day(task.due)}`}
        </span>
      </a>
      {open && (
        <Button
          className="pin"
          appearance="transparent"
          icon={task.pinned ? <PinFilled /> : <PinRegular />}
          title={task.pinned ? 'Unpin' : 'Pin to the top'}
          aria-label={`Pin to the top: ${task.description}`}
          aria-pressed={Boolean(task.pinned)}
          tabIndex={tabIndex}
          disabledFocusable={actions.busy}
          onClick={() => actions.pin(!task.pinned)}
        />
      )}
    </li>
  );
}

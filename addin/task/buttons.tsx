import { Button } from '@fluentui/react-components';
import {
  ArrowUndoRegular,
  CalendarClockRegular,
  CheckmarkCircleRegular,
  CheckmarkRegular,
  SnoozeRegular,
} from '@fluentui/react-icons';
import type { MouseEvent, ReactNode } from 'react';
import type { Task } from '../../core/task.ts';
import { IconButton } from '../shell/icon-button.tsx';
import { useSession } from '../shell/session.ts';
import type { TaskActions } from './actions.ts';
import { canBlockTime } from './block-time.tsx';
import { standingOf, wakesAt } from './standing.ts';

interface Props {
  task: Task;
  actions: TaskActions;
  snoozing: boolean;
  onSnooze(): void;
  blocking: boolean;
  onBlock(): void;
  /** Called before a button that has the keyboard goes away. */
  onLeave(): void;
}

/** An answer puts another button under the pointer, which the rest of a double click must not press. */
function ignoreRepeatedClick(event: MouseEvent): void {
  if (event.detail > 1) event.stopPropagation();
}

/** The likeliest answer first and in words; the rarer ones as icons. */
export function TaskButtons({ task, actions, snoozing, onSnooze, blocking, onBlock, onLeave }: Props): ReactNode {
  const { now } = useSession();
  const { busy } = actions;
  const standing = standingOf(task);
  const unconfirmed = standing === 'unconfirmed';
  const leaving = (action: () => unknown) => (): void => {
    onLeave();
    action();
  };

  if (standing === 'done' || standing === 'dropped') {
    return (
      <div className="task-buttons" onClickCapture={ignoreRepeatedClick}>
        <Button icon={<ArrowUndoRegular />} disabledFocusable={busy} onClick={actions.reopen}>
          Reopen
        </Button>
      </div>
    );
  }

  return (
    <div className="task-buttons" onClickCapture={ignoreRepeatedClick}>
      {unconfirmed ? (
        <Button appearance="primary" disabledFocusable={busy} onClick={() => actions.confirm()}>
          Confirm
        </Button>
      ) : (
        <Button icon={<CheckmarkRegular />} disabledFocusable={busy} onClick={actions.done}>
          Done
        </Button>
      )}
      <Button
        appearance={unconfirmed ? 'secondary' : 'subtle'}
        disabledFocusable={busy}
        onClick={leaving(actions.dismiss)}
      >
        Dismiss
      </Button>
      <span className="icons">
        {unconfirmed && (
          <IconButton
            icon={CheckmarkCircleRegular}
            label="Already done"
            disabled={busy}
            onClick={leaving(actions.done)}
          />
        )}
        {canBlockTime(task) && (
          <IconButton icon={CalendarClockRegular} label="Block time…" expanded={blocking} onClick={onBlock} />
        )}
        {wakesAt(task, now) ? (
          <IconButton
            icon={ArrowUndoRegular}
            label="Stop snoozing"
            disabled={busy}
            onClick={() => actions.snooze(null)}
          />
        ) : (
          <IconButton icon={SnoozeRegular} label="Snooze" expanded={snoozing} onClick={onSnooze} />
        )}
      </span>
    </div>
  );
}

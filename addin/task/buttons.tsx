import { Button } from '@fluentui/react-components';
import {
  ArrowUndoRegular,
  CalendarClockRegular,
  CheckmarkCircleRegular,
  CheckmarkRegular,
  DismissRegular,
  type FluentIcon,
  PersonArrowLeftRegular,
  RadarRegular,
  SnoozeRegular,
} from '@fluentui/react-icons';
import type { MouseEvent, ReactNode } from 'react';
import { agendaOf, type Move } from '../../core/agenda.ts';
import type { Task } from '../../core/task.ts';
import { IconButton } from '../shell/icon-button.tsx';
import { useSession } from '../shell/session.ts';
import type { TaskActions } from './actions.ts';
import { canBlockTime } from './block-time.tsx';
import { isBooked, wakesAt } from './standing.ts';

interface Props {
  task: Task;
  actions: TaskActions;
  snoozing: boolean;
  onSnooze(): void;
  blocking: boolean;
  onBlock(): void;
  undoing: boolean;
  onUndo(): void;
  /** Called before a button that has the keyboard goes away. */
  onLeave(): void;
}

/** An answer puts another button under the pointer, which the rest of a double click must not press. */
function ignoreRepeatedClick(event: MouseEvent): void {
  if (event.detail > 1) event.stopPropagation();
}

/** So many of the agenda's moves are put in words. The rarer ones are icons. */
const IN_WORDS = 2;

interface Control {
  label: string;
  icon: FluentIcon;
  expanded?: boolean;
  onClick(): unknown;
}

/** The task's agenda, the likeliest move first. */
export function TaskButtons({
  task,
  actions,
  snoozing,
  onSnooze,
  blocking,
  onBlock,
  undoing,
  onUndo,
  onLeave,
}: Props): ReactNode {
  const { now } = useSession();
  const agenda = agendaOf({ ...task, snoozedUntil: wakesAt(task, now) });
  const unconfirmed = agenda[0] === 'confirm';
  const leaving = (action: () => unknown) => (): void => {
    onLeave();
    action();
  };
  const controls: Record<Move, Control> = {
    confirm: { label: 'Confirm', icon: CheckmarkRegular, onClick: () => actions.confirm() },
    done: unconfirmed
      ? { label: 'Already done', icon: CheckmarkCircleRegular, onClick: leaving(actions.done) }
      : { label: 'Done', icon: CheckmarkRegular, onClick: actions.done },
    dismiss: { label: 'Dismiss', icon: DismissRegular, onClick: leaving(actions.dismiss) },
    reopen: { label: 'Reopen', icon: ArrowUndoRegular, onClick: actions.reopen },
    'take-over': { label: 'I’ll do it myself', icon: PersonArrowLeftRegular, onClick: actions.takeOver },
    'hand-back': { label: 'Let Radar carry on', icon: RadarRegular, onClick: actions.handBack },
    snooze: { label: 'Snooze', icon: SnoozeRegular, expanded: snoozing, onClick: onSnooze },
    wake: { label: 'Stop snoozing', icon: ArrowUndoRegular, onClick: () => actions.snooze(null) },
  };
  const shown = agenda.map((move) => controls[move]);
  const [first, later] = unconfirmed ? (['primary', 'secondary'] as const) : (['secondary', 'subtle'] as const);

  // Keyed by place, so that the keyboard stays on a button whose move gives way to another.
  return (
    <div className="task-buttons" onClickCapture={ignoreRepeatedClick}>
      {shown.slice(0, IN_WORDS).map(({ label, icon: Icon, onClick }, place) => (
        <Button
          key={place === 0 ? 'first' : label}
          appearance={place === 0 ? first : later}
          icon={place === 0 && !unconfirmed ? <Icon /> : undefined}
          disabledFocusable={actions.busy}
          onClick={onClick}
        >
          {label}
        </Button>
      ))}
      {isBooked(task) && (
        <Button appearance="subtle" aria-expanded={undoing} onClick={onUndo}>
          Undo booking…
        </Button>
      )}
      <span className="icons">
        {canBlockTime(task) && (
          <IconButton icon={CalendarClockRegular} label="Block time…" expanded={blocking} onClick={onBlock} />
        )}
        {shown.slice(IN_WORDS).map((control, place, all) => (
          <IconButton
            key={place === all.length - 1 ? 'last' : 'other'}
            {...control}
            disabled={actions.busy && control.expanded === undefined}
          />
        ))}
      </span>
    </div>
  );
}

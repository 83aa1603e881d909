import { Button } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import type { Task } from '../../core/task.ts';
import { standingOf } from './standing.ts';

const LENGTHS = [
  { label: '30 min', minutes: 30 },
  { label: '1 h', minutes: 60 },
  { label: '2 h', minutes: 120 },
];

/** It is the user's own work, and they have confirmed it. */
export const canBlockTime = (task: Task): boolean =>
  standingOf(task) === 'open' && (task.type === 'request' || task.type === 'commitment');

export function BlockChoices({ task, onChoose }: { task: Task; onChoose(minutes?: number): void }): ReactNode {
  return (
    <fieldset className="drawer block-time" aria-label="Block time">
      <p className="quiet small">Keep time for it in your calendar{task.due && ', before it is due'}.</p>
      <div className="row wrap">
        {LENGTHS.map(({ label, minutes }) => {
          const isChosen = minutes === task.contents.blockMinutes;
          return (
            <Button
              key={label}
              appearance={isChosen ? 'primary' : 'secondary'}
              aria-pressed={isChosen}
              onClick={() => onChoose(minutes)}
            >
              {label}
            </Button>
          );
        })}
        {task.contents.blockMinutes !== undefined && (
          <Button appearance="subtle" onClick={() => onChoose()}>
            Free the time
          </Button>
        )}
      </div>
    </fieldset>
  );
}

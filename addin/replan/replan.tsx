import { Button, Spinner } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import { isMoved } from '../../core/board.ts';
import { type Board, type BoardItem, type Replan, type ReplanRequest, replanSchema } from '../../core/replan.ts';
import type { Task } from '../../core/task.ts';
import { useCommand, useReply } from '../api/hooks.ts';
import { useAddress } from '../console/address.ts';
import { ConsoleLink } from '../console/link.tsx';
import { Changes, Chosen } from './chosen.tsx';
import { Closures } from './closures.tsx';
import { Grid } from './grid.tsx';
import { Remarks } from './remarks.tsx';
import './replan.css';

/** Absent once the plan can no longer be changed. */
export type Ask = ((request: ReplanRequest) => Promise<boolean>) | undefined;

const POLL_MS = 700;

function Solving(): ReactNode {
  const { progress } = useReply('GET /solver', {}, { refreshEveryMs: POLL_MS }).data ?? {};
  const best = progress && `Best so far: ${progress.changed} moved, ${progress.unplaced} without a place`;
  return <Spinner size="tiny" label={best || 'Planning'} />;
}

/** What is proposed or, when nothing is, what has been done. */
function shownOn({ board, moved }: Replan): Board | undefined {
  const isPending = (item: BoardItem): boolean => {
    const done = moved[item.id]?.to;
    return isMoved(item) && (done?.room !== item.to?.room || done?.start !== item.to?.start);
  };
  if (!board || board.items.some(isPending)) return board;
  const others = board.items.filter(({ id }) => !moved[id]);
  return { ...board, items: [...Object.values(moved), ...others] };
}

export default function ReplanView({ task }: { task: Task }): ReactNode {
  const { busy, run } = useCommand();
  const [view, setView] = useState<'before' | 'after'>('after');
  const { page } = useAddress();
  const [chosenId, choose] = useState<string>();
  const replan = replanSchema.safeParse(task.contents).data;
  if (!replan) return null;
  const board = shownOn(replan);
  const chosen = board?.items.find(({ id }) => id === chosenId);
  const ask: Ask =
    task.state === 'RUNNING'
      ? async (request) => !busy && run((api) => api('POST /replans/:id', { id: task.id, body: { request } }))
      : undefined;

  return (
    <div className="replan stack">
      <Closures closures={replan.closures} ask={ask} isNeeded={!board} />
      {(busy || task.state === 'ASSIGNED') && <Solving />}
      {board && (
        <>
          {!board.optimal && <p className="quiet small">The time ran out, so a plan with fewer changes may exist.</p>}
          {board.items.map(
            ({ id, title, problem }) =>
              problem && (
                <p key={id} className="replan-problem">
                  <button type="button" className="replan-link" onClick={() => choose(id)}>
                    {title}
                  </button>{' '}
                  has no place. {problem.reason} {problem.help}
                </p>
              ),
          )}
          <div className="row wrap">
            {(['before', 'after'] as const).map((one) => (
              <Button
                key={one}
                size="small"
                appearance={one === view ? 'primary' : 'secondary'}
                aria-pressed={one === view}
                onClick={() => setView(one)}
              >
                {one === 'before' ? 'Before' : 'After'}
              </Button>
            ))}
            <span className="replan-key small" data-change="room">
              New room
            </span>
            <span className="replan-key small" data-change="time">
              New time
            </span>
            {page !== 'plan' && <ConsoleLink to={{ page: 'plan', task: task.id }}>Open wide</ConsoleLink>}
          </div>
          <Grid board={board} view={view} pins={replan.pins} chosenId={chosenId} onChoose={choose} />
          {chosen ? (
            <Chosen key={chosen.id} item={chosen} board={board} pin={replan.pins[chosen.id]} ask={ask} />
          ) : (
            ask && <p className="quiet small">Choose a session to pin it, and Radar plans the rest around it.</p>
          )}
          <Changes board={board} onChoose={choose} />
          <Remarks replan={replan} board={board} ask={ask} />
        </>
      )}
    </div>
  );
}

import { HistoryRegular } from '@fluentui/react-icons';
import type { ReactNode } from 'react';
import type { Segment } from '../../../core/api/history.ts';
import type { ReplyOf } from '../../../core/api/index.ts';
import { useReply } from '../../api/hooks.ts';
import { Fold } from '../../history/fold.tsx';
import { WhatNext } from '../../history/next.tsx';
import { Goal, Heading } from '../../history/tree.tsx';
import { useSession } from '../../shell/session.ts';
import { Empty, Loaded } from '../../shell/states.tsx';
import { linkTo, useAddress } from '../address.ts';
import { offsetOf } from '../list.tsx';
import type { Page } from '../page.ts';

const GOALS_A_PAGE = 20;

const linkToTask = (task: string): string => linkTo({ page: 'tasks', show: 'all', task });

const lastActIn = ({ items, at }: Segment): { text?: string; at: string } => {
  const last = items.at(-1) ?? { at };
  return 'purpose' in last ? lastActIn(last) : last;
};

/** What the user is in the middle of, and what that broke into. */
function Focus({ focus }: Pick<ReplyOf<'GET /history'>, 'focus'>): ReactNode {
  const leads = (depth: number): string =>
    focus[depth + 1]
      ? focus[depth + 1]?.interruption
        ? 'It interrupted'
        : 'It is part of'
      : 'You were last working on';
  return (
    <ol aria-label="Where you were">
      {focus
        .map(({ taskId, purpose }, depth) => (
          <li key={taskId}>
            <span className="quiet">{leads(depth)}</span> <a href={linkToTask(taskId)}>{purpose}</a>
          </li>
        ))
        .reverse()}
    </ol>
  );
}

function Summary({ segment }: { segment: Segment }): ReactNode {
  const { time } = useSession();
  const { text, at } = lastActIn(segment);
  return (
    <>
      <span className="grow">
        <Heading segment={segment}>{segment.purpose}</Heading>
        <span className="quiet small reason clip last-act">{text}</span>
      </span>
      <time className="quiet small" dateTime={at}>
        {time.brief(at)}
      </time>
    </>
  );
}

function Goals(): ReactNode {
  const offset = offsetOf(useAddress());
  const reply = useReply('GET /history', { query: { offset, limit: GOALS_A_PAGE } });
  const from = (first: number): string => linkTo({ page: 'history', offset: String(Math.max(0, first)) });
  return (
    <Loaded reply={reply} what="your history">
      {({ segments, more, focus }) => (
        <>
          {focus.length > 0 && <Focus focus={focus} />}
          {segments.length === 0 && !more && (
            <Empty icon={HistoryRegular} title="Nothing yet">
              What you, Radar and others do about each task appears here.
            </Empty>
          )}
          <ol className="goals" aria-label="History">
            {segments.map((segment) => (
              <li key={segment.id}>
                <Fold summary={<Summary segment={segment} />}>
                  <div className="stack">
                    <Goal segment={segment} />
                    <a href={linkToTask(segment.taskId)}>Open the task</a>
                  </div>
                </Fold>
              </li>
            ))}
          </ol>
          {(more || offset > 0) && (
            <p className="row">
              {offset > 0 && <a href={from(offset - GOALS_A_PAGE)}>Newer</a>}
              {more && <a href={from(offset + GOALS_A_PAGE)}>Older</a>}
            </p>
          )}
        </>
      )}
    </Loaded>
  );
}

function History(): ReactNode {
  return (
    <div className="sheet stack">
      <h1>History</h1>
      <section className="surface stack">
        <h2>What next?</h2>
        <WhatNext />
      </section>
      <section className="surface stack">
        <h2>What have we been doing?</h2>
        <Goals />
      </section>
    </div>
  );
}

export const historyPage: Page = { id: 'history', title: 'History', icon: HistoryRegular, View: History };

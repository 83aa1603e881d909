import { Button, Link } from '@fluentui/react-components';
import {
  ArrowUndoRegular,
  CheckmarkStarburstRegular,
  ChevronDownRegular,
  ChevronUpRegular,
  ThumbLikeDislikeRegular,
} from '@fluentui/react-icons';
import { type ReactNode, useEffect, useLayoutEffect, useReducer, useRef } from 'react';
import { partyOf } from '../../../core/task.ts';
import { useReply } from '../../api/hooks.ts';
import { IconButton } from '../../shell/icon-button.tsx';
import { useKeys } from '../../shell/keys.ts';
import { Empty, Loaded } from '../../shell/states.tsx';
import { TypeTag } from '../../task/types.tsx';
import { counted } from '../../wording/numbers.ts';
import { amend, linkTo, useAddress } from '../address.ts';
import type { Page } from '../page.ts';
import { Current } from './current.tsx';
import { EMPTY_QUEUE, type Entry, moved, type OpenQuestion } from './queue.ts';
import './review.css';

const MOVING_KEYS = { J: 'Next', K: 'Previous', U: 'Back to your last answer' };
const CONFIRMING_KEYS = { Y: 'Confirm', N: 'Dismiss', E: 'Edit', D: 'Already done', ...MOVING_KEYS };

const titleOf = ({ kind, task, text }: OpenQuestion): string =>
  kind === 'confirm-task' && task ? task.description : text;

function QueueRow({ entry, current, onChoose }: { entry: Entry; current: boolean; onChoose(): void }): ReactNode {
  const row = useRef<HTMLButtonElement>(null);
  const { question, answer } = entry;

  useEffect(() => {
    if (current) row.current?.scrollIntoView({ block: 'nearest' });
  }, [current]);

  return (
    <li>
      <button
        ref={row}
        type="button"
        aria-current={current || undefined}
        tabIndex={current ? 0 : -1}
        onClick={onChoose}
      >
        <span className={answer ? 'clip quiet' : 'clip'}>{titleOf(question)}</span>
        <span className="row small quiet">
          {answer ? <span className="tag">{answer}</span> : question.task && <TypeTag type={question.task.type} />}
          <span className="clip">{question.task && partyOf(question.task)}</span>
        </span>
      </button>
    </li>
  );
}

const showAll = (): void => amend({ show: 'all' });

function Finished({ heldBack }: { heldBack: number }): ReactNode {
  if (heldBack === 0)
    return (
      <Empty icon={CheckmarkStarburstRegular} title="Nothing to review">
        Radar asks here when it is not sure of a task. <a href={linkTo({ page: 'tasks' })}>Go to your tasks</a>.
      </Empty>
    );
  return (
    <Empty
      icon={CheckmarkStarburstRegular}
      title="That is all for today"
      action={<Button onClick={showAll}>Review the rest now</Button>}
    >
      {counted(heldBack, 'more question')} can wait for another day.
    </Empty>
  );
}

interface QueueProps {
  open: OpenQuestion[];
  total: number;
  /** How many more there are than were put forward today. */
  heldBack: number;
}

function ReviewQueue({ open, total, heldBack }: QueueProps): ReactNode {
  const [{ entries, currentId, trail }, move] = useReducer(moved, EMPTY_QUEUE);
  useLayoutEffect(() => move({ type: 'refreshed', open }), [open]);

  const entryOf = (id?: string | null): Entry | undefined => entries.find(({ question }) => question.id === id);
  const current = entryOf(currentId);
  const last = entryOf(trail.at(-1));
  const left = entries.filter(({ answer }) => !answer).length + total - open.length;

  const next = (): void => move({ type: 'stepped', by: 1 });
  const previous = (): void => move({ type: 'stepped', by: -1 });
  const back = (): void => move({ type: 'went-back' });
  useKeys({ j: next, k: previous, u: back });

  async function answered(entry: Entry, answer: string, worked: Promise<boolean>): Promise<void> {
    move({ type: 'answered', id: entry.question.id, answer });
    if (!(await worked)) move({ type: 'failed', entry });
  }

  return (
    <div className="split review">
      {entries.length > 0 && (
        <div className="list surface">
          <ul className="rows" aria-label="Questions" tabIndex={current ? undefined : 0}>
            {entries.map((entry) => {
              const { id } = entry.question;
              return (
                <QueueRow
                  key={id}
                  entry={entry}
                  current={id === currentId}
                  onChoose={() => move({ type: 'chose', id })}
                />
              );
            })}
          </ul>
        </div>
      )}
      <div className="desk surface">
        <div className="row desk-head">
          <h1>Review</h1>
          <span className="row wrap grow tally">
            <span className="quiet">{left > 0 && `${left.toLocaleString()} left`}</span>
            {heldBack > 0 && current && (
              <Link as="button" onClick={showAll}>
                Show {heldBack.toLocaleString()} more
              </Link>
            )}
          </span>
          <IconButton
            icon={ChevronUpRegular}
            label="Previous question"
            disabled={entries.length === 0}
            onClick={previous}
          />
          <IconButton icon={ChevronDownRegular} label="Next question" disabled={!current} onClick={next} />
        </div>
        <div aria-live="polite">
          {last && (
            <div className="row last-answer">
              <span className="clip grow">
                <strong>{last.answer}:</strong> {titleOf(last.question)}
              </span>
              <Button size="small" icon={<ArrowUndoRegular />} onClick={back}>
                Go back
              </Button>
            </div>
          )}
          {current && <span className="visually-hidden">Now: {titleOf(current.question)}</span>}
        </div>
        {current ? (
          <div className="current" key={currentId}>
            <Current
              entry={current}
              onAnswer={(answer, worked) => answered(current, answer, worked)}
              onRevise={() => move({ type: 'revised', id: current.question.id })}
            />
          </div>
        ) : (
          <div className="grow">
            <Finished heldBack={heldBack} />
          </div>
        )}
        <ul className="legend small quiet" aria-label="Keys" hidden={entries.length === 0}>
          {Object.entries(current?.question.kind === 'confirm-task' ? CONFIRMING_KEYS : MOVING_KEYS).map(
            ([key, meaning]) => (
              <li key={key}>
                <kbd>{key}</kbd> {meaning}
              </li>
            ),
          )}
        </ul>
      </div>
    </div>
  );
}

function Review(): ReactNode {
  const show = useAddress().show === 'all' ? 'all' : 'forward';
  // The queue keeps its place and its answers while the rest loads.
  const reply = useReply('GET /review', { query: { show } }, { keepPrevious: true });
  return (
    <Loaded reply={reply} what="the questions">
      {({ questions, total, heldBack }) => (
        <ReviewQueue open={questions} total={total} heldBack={show === 'all' ? 0 : heldBack} />
      )}
    </Loaded>
  );
}

export const reviewPage: Page = {
  id: 'review',
  title: 'Review',
  icon: ThumbLikeDislikeRegular,
  waiting: ({ counts }) => counts.toReview,
  View: Review,
};

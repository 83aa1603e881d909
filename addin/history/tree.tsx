import {
  ArrowUndoRegular,
  CheckmarkCircleRegular,
  CircleHalfFillRegular,
  type FluentIcon,
  MailRegular,
  MoreHorizontalRegular,
  PersonRegular,
  RadarRegular,
  SubtractCircleRegular,
} from '@fluentui/react-icons';
import { type ReactNode, useRef, useState } from 'react';
import type { Act, Segment } from '../../core/api/history.ts';
import { IconButton } from '../shell/icon-button.tsx';
import { useSession } from '../shell/session.ts';
import { counted } from '../wording/numbers.ts';
import { Transformations } from './transform.tsx';
import { AskWhy, MailLink } from './why.tsx';

const STANDINGS: Record<Segment['standing'], { icon: FluentIcon; word: string }> = {
  open: { icon: CircleHalfFillRegular, word: 'Open' },
  done: { icon: CheckmarkCircleRegular, word: 'Done' },
  stopped: { icon: SubtractCircleRegular, word: 'Stopped' },
  undone: { icon: ArrowUndoRegular, word: 'Undone' },
};

const RETURNS: Record<NonNullable<Segment['begunAs']>, string> = {
  retry: 'tried again',
  revisit: 'picked up again',
  replay: 'a repeat',
  reopen: 'reopened',
};

const ACTORS: Record<Act['by'], { icon: FluentIcon; name: string }> = {
  user: { icon: PersonRegular, name: 'You' },
  radar: { icon: RadarRegular, name: 'Radar' },
  other: { icon: MailRegular, name: 'Someone else' },
};

/** Its purpose and how it stands. */
export function Heading({
  segment: { standing, begunAs },
  children,
}: {
  segment: Segment;
  children: ReactNode;
}): ReactNode {
  const { icon: Icon, word } = STANDINGS[standing];
  return (
    <span className="goal-heading" data-standing={standing}>
      <Icon />
      <span className="grow">
        <strong>{children}</strong>{' '}
        <span className="quiet small">{begunAs ? `${word}, ${RETURNS[begunAs]}` : word}</span>
      </span>
    </span>
  );
}

function ActLine({ act: { id, at, by, text, options, mailId } }: { act: Act }): ReactNode {
  const { time } = useSession();
  const { icon: Icon, name } = ACTORS[by];
  const words = (
    <>
      {text}
      {options !== undefined && ` (${counted(options, 'option')} left)`}{' '}
      <time className="quiet small" dateTime={at} title={time.moment(at)}>
        · {time.brief(at)}
      </time>
    </>
  );
  return (
    <li className="act">
      <Icon title={name} />
      {by === 'radar' ? (
        <AskWhy id={id}>{words}</AskWhy>
      ) : (
        <p>
          {words} <MailLink id={mailId} />
        </p>
      )}
    </li>
  );
}

function Subgoal({ segment }: { segment: Segment }): ReactNode {
  const item = useRef<HTMLLIElement>(null);
  const [offering, setOffering] = useState(false);
  return (
    <li ref={item} className="subgoal" tabIndex={-1}>
      <div className="row">
        <Heading segment={segment}>{segment.purpose}</Heading>
        {segment.can.length > 0 && (
          <IconButton
            icon={MoreHorizontalRegular}
            label={`Go back on “${segment.purpose}”`}
            expanded={offering}
            onClick={() => setOffering(!offering)}
          />
        )}
      </div>
      {offering && <Transformations segment={segment} onLeave={() => item.current?.focus({ preventScroll: true })} />}
      <Items items={segment.items} />
    </li>
  );
}

function Items({ items }: Pick<Segment, 'items'>): ReactNode {
  return (
    <ol className="goal-items">
      {items.map((item) =>
        'purpose' in item ? (
          <Subgoal key={item.id} segment={item} />
        ) : (
          <ActLine key={`${item.id} ${item.text}`} act={item} />
        ),
      )}
    </ol>
  );
}

/** All that was done in one go at a task, and the ways to go back on it. */
export function Goal({ segment }: { segment: Segment }): ReactNode {
  const goal = useRef<HTMLDivElement>(null);
  return (
    <div ref={goal} className="goal" tabIndex={-1}>
      <Items items={segment.items} />
      <Transformations segment={segment} onLeave={() => goal.current?.focus({ preventScroll: true })} />
    </div>
  );
}

import { Button } from '@fluentui/react-components';
import { HeartPulseRegular } from '@fluentui/react-icons';
import type { ReactNode } from 'react';
import type { Status } from '../../../core/api/account.ts';
import type { Health, WatchedView } from '../../../core/api/health.ts';
import { useCommand, useReply } from '../../api/hooks.ts';
import { LastRead } from '../../shell/last-read.tsx';
import { useSession } from '../../shell/session.ts';
import { Empty, Loaded } from '../../shell/states.tsx';
import { counted } from '../../wording/numbers.ts';
import { linkTo } from '../address.ts';
import { Learned } from '../learned.tsx';
import type { Page } from '../page.ts';

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

function TaskLink({ taskId, task }: Pick<WatchedView, 'taskId' | 'task'>): ReactNode {
  return taskId && <a href={linkTo({ page: 'tasks', show: 'all', task: taskId })}>{task}</a>;
}

function Parked({ parked }: Pick<Status, 'parked'>): ReactNode {
  const { busy, run } = useCommand();
  return (
    <section className="surface stack">
      <h2>Work that is stuck</h2>
      <p className="quiet">
        Radar tried several times and stopped. Nothing is lost: try again once the cause is mended.
      </p>
      <ul className="entries">
        {parked.map(({ id, text }) => (
          <li key={id} className="row">
            <p className="grow">{text}</p>
            <Button disabledFocusable={busy} onClick={() => run((api) => api('POST /parked/:id/retry', { id }))}>
              Try again
            </Button>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Watched({ items }: { items: WatchedView[] }): ReactNode {
  const { time } = useSession();
  return (
    <ul className="entries">
      {items.map(({ id, what, cause, tried, nextAt, ...about }) => (
        <li key={id}>
          <p>
            <strong>{capitalised(what)}</strong>
          </p>
          <p>
            <TaskLink {...about} />
          </p>
          {cause && <p>{cause}.</p>}
          {tried.map(({ at, text }) => (
            <p key={at + text} className="quiet small">
              {time.moment(at)}: {text}
            </p>
          ))}
          {nextAt && <p className="quiet small">Next look: {time.moment(nextAt)}</p>}
        </li>
      ))}
    </ul>
  );
}

function Remedies({ remedies }: Pick<Health, 'remedies'>): ReactNode {
  const items = remedies.map((one) => ({ ...one, evidence: `Worked ${one.worked} of ${counted(one.tried, 'time')}` }));
  return (
    <section className="surface stack">
      <h2>What has worked</h2>
      <p className="quiet">
        Radar prefers what has worked before. How long each person takes is under{' '}
        <a href={linkTo({ page: 'knowledge' })}>Knowledge</a>.
      </p>
      <Learned label="Remedies" items={items} forget={(api, id) => api('DELETE /health/remedies/:id', { id })} />
    </section>
  );
}

function Report({ overdue, awaited, noticed, remedies }: Health): ReactNode {
  const { time } = useSession();
  return (
    <>
      <section className="surface stack">
        {overdue.length > 0 ? (
          <>
            <h2>Overdue</h2>
            <Watched items={overdue} />
          </>
        ) : (
          <Empty icon={HeartPulseRegular} title="Nothing is overdue">
            When an answer, a room or your mailbox keeps Radar waiting, you see here what it is trying.
          </Empty>
        )}
        {awaited.length > 0 && (
          <details>
            <summary>{counted(awaited.length, 'thing')} awaited, and not late yet</summary>
            <Watched items={awaited} />
          </details>
        )}
        {noticed.length > 0 && (
          <details>
            <summary>Noticed in the last two weeks</summary>
            <ul className="entries">
              {noticed.map(({ event, at, text, ...about }) => (
                <li key={event}>
                  <p>{text}.</p>
                  <p className="row wrap quiet small">
                    <time dateTime={at}>{time.moment(at)}</time>
                    <TaskLink {...about} />
                  </p>
                </li>
              ))}
            </ul>
          </details>
        )}
      </section>
      {remedies.length > 0 && <Remedies remedies={remedies} />}
    </>
  );
}

function HealthView(): ReactNode {
  const { parked } = useSession();
  return (
    <div className="sheet stack">
      <div className="row wrap">
        <h1 className="grow">Health</h1>
        <span className="quiet small">
          <LastRead />
        </span>
      </div>
      {parked.length > 0 && <Parked parked={parked} />}
      <Loaded reply={useReply('GET /health', {})} what="how things stand">
        {(health) => <Report {...health} />}
      </Loaded>
    </div>
  );
}

export const healthPage: Page = {
  id: 'health',
  title: 'Health',
  icon: HeartPulseRegular,
  waiting: ({ parked }) => parked.length,
  View: HealthView,
};

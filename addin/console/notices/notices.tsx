import { Button } from '@fluentui/react-components';
import { AlertRegular } from '@fluentui/react-icons';
import type { ReactNode } from 'react';
import type { Notice } from '../../../core/dialog.ts';
import { useCommand, useReply } from '../../api/hooks.ts';
import { useSession } from '../../shell/session.ts';
import { Empty, Loaded } from '../../shell/states.tsx';
import { counted } from '../../wording/numbers.ts';
import { linkTo } from '../address.ts';
import type { Page } from '../page.ts';

function NoticeList({ notices }: { notices: Notice[] }): ReactNode {
  const { time } = useSession();
  const { busy, run } = useCommand();
  return (
    <ul className="entries">
      {notices.map(({ id, at, taskId, text, seen }) => (
        <li key={id} className="row">
          <div className="grow">
            <p>{text}</p>
            <p className="row wrap quiet small">
              <time dateTime={at}>{time.moment(at)}</time>
              {taskId && <a href={linkTo({ page: 'tasks', task: taskId })}>Open the task</a>}
            </p>
          </div>
          {!seen && (
            <Button
              size="small"
              disabledFocusable={busy}
              onClick={() => run((api) => api('POST /notices/:id/seen', { id }))}
            >
              Got it
            </Button>
          )}
        </li>
      ))}
    </ul>
  );
}

function Told({ notices }: { notices: Notice[] }): ReactNode {
  const fresh = notices.filter(({ seen }) => !seen);
  const earlier = notices.filter(({ seen }) => seen);
  return (
    <>
      {fresh.length > 0 ? (
        <>
          <h2>New</h2>
          <NoticeList notices={fresh} />
        </>
      ) : (
        <Empty icon={AlertRegular} title="No new notices">
          Radar tells you here about things that need no answer.
        </Empty>
      )}
      {earlier.length > 0 && (
        <details>
          <summary>{counted(earlier.length, 'earlier notice')}</summary>
          <NoticeList notices={earlier} />
        </details>
      )}
    </>
  );
}

function Notices(): ReactNode {
  const { counts } = useSession();
  const reply = useReply('GET /notices', {});
  return (
    <div className="sheet stack">
      <h1>Notices</h1>
      <section className="surface stack">
        <Loaded reply={reply} what="your notices">
          {({ notices }) => <Told notices={notices} />}
        </Loaded>
      </section>
      {counts.notAnalysed > 0 && (
        <section className="surface stack">
          <h2>Mail that Radar could not read</h2>
          <p>
            <a href={linkTo({ page: 'inbox', only: 'not-analysed' })}>{counted(counts.notAnalysed, 'message')}</a> may
            ask something of you that is not on your list.
          </p>
        </section>
      )}
    </div>
  );
}

export const noticesPage: Page = {
  id: 'notices',
  title: 'Notices',
  icon: AlertRegular,
  waiting: ({ counts }) => counts.notices,
  View: Notices,
};

import { Button } from '@fluentui/react-components';
import { AddRegular, FormRegular } from '@fluentui/react-icons';
import { lazy, type ReactNode, Suspense } from 'react';
import { useReply } from '../../api/hooks.ts';
import { Empty, Loaded } from '../../shell/states.tsx';
import { TaskCard } from '../../task/card.tsx';
import { type Address, linkTo, useAddress } from '../address.ts';
import type { Page } from '../page.ts';

const Compose = lazy(() => import('./compose.tsx'));

const go = (address: Address): void => location.assign(linkTo({ page: 'letters', ...address }));

function OpenLetter({ id }: { id: string }): ReactNode {
  const questions = useReply('GET /questions', { query: { taskId: id } }).data?.questions;
  return (
    <section aria-labelledby="open-letter">
      <h2 id="open-letter" className="visually-hidden">
        Letter
      </h2>
      <Loaded reply={useReply('GET /tasks/:id', { id })} what="this letter">
        {(task) => <TaskCard key={id} task={task} questions={questions} />}
      </Loaded>
    </section>
  );
}

function Written({ openId }: { openId?: string }): ReactNode {
  return (
    <Loaded reply={useReply('GET /tasks', { query: { type: 'letter', show: 'all' } })} what="your letters">
      {({ tasks }) =>
        tasks.length === 0 ? (
          <Empty icon={FormRegular} title="Ask several people at once">
            They answer by plain reply. Radar checks the answers, asks again for what is missing, and gathers a table.
          </Empty>
        ) : (
          <section className="surface stack">
            <h2>Your letters</h2>
            <ul className="entries">
              {tasks.map(({ id, description, progress }) => (
                <li key={id}>
                  <a href={linkTo({ page: 'letters', task: id })} aria-current={id === openId || undefined}>
                    {description}
                  </a>
                  <p className="quiet small">{progress}</p>
                </li>
              ))}
            </ul>
          </section>
        )
      }
    </Loaded>
  );
}

function Letters(): ReactNode {
  const { show, task } = useAddress();
  const isNew = show === 'new';
  return (
    <div key={task} className="sheet stack">
      <div className="row">
        <h1 className="grow">Letters</h1>
        {isNew ? (
          <Button onClick={() => go({})}>Close</Button>
        ) : (
          <Button appearance={task ? 'secondary' : 'primary'} icon={<AddRegular />} onClick={() => go({ show: 'new' })}>
            New letter
          </Button>
        )}
      </div>
      {task && <OpenLetter id={task} />}
      <Suspense>{isNew ? <Compose onStarted={(id) => go({ task: id })} /> : <Written openId={task} />}</Suspense>
    </div>
  );
}

export const lettersPage: Page = { id: 'letters', title: 'Letters', icon: FormRegular, View: Letters };

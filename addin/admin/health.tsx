import { Button, Input } from '@fluentui/react-components';
import { PeopleRegular, WarningRegular } from '@fluentui/react-icons';
import { type ReactNode, useState } from 'react';
import type { Receipt, ServerHealth } from '../../core/api/admin.ts';
import { useCommand, useReply } from '../api/hooks.ts';
import { Empty, Loaded } from '../shell/states.tsx';
import type { AdminPage } from './page.ts';
import { ErasureReceipt, UserRow } from './user.tsx';

const REFRESH_MS = 10_000;
const MOST_SHOWN = 50;

const TOTALS: Record<keyof ServerHealth['totals'], string> = {
  messages: 'Messages held',
  notAnalysed: 'Not analysed',
  openTasks: 'Open tasks',
  waitingActions: 'Actions waiting',
};

function Pause({ paused }: Pick<ServerHealth, 'paused'>): ReactNode {
  const { busy, run } = useCommand();
  return (
    <section className="surface row wrap" data-paused={paused}>
      <div className="grow lead">
        <h2>{paused ? 'All outward action is paused' : 'Radar is acting for its users'}</h2>
        <p className="quiet">
          {paused
            ? 'Mail is still read. When you resume, Radar drops what has gone stale and asks each user about the rest.'
            : 'A pause stops every draft, mail and calendar change at once, approved ones too.'}
        </p>
      </div>
      <Button
        appearance={paused ? 'primary' : 'secondary'}
        disabledFocusable={busy}
        onClick={() => run((api) => api('PUT /admin/pause', { body: { paused: !paused } }))}
      >
        {paused ? 'Resume' : 'Pause all actions'}
      </Button>
    </section>
  );
}

function Users({ users }: Pick<ServerHealth, 'users'>): ReactNode {
  const [search, setSearch] = useState('');
  const [receipt, setReceipt] = useState<Receipt>();
  const found = users
    .filter(({ email, name }) => `${name} ${email}`.toLowerCase().includes(search.trim().toLowerCase()))
    .sort((a, b) => Number(b.state === 'failing') - Number(a.state === 'failing'));
  return (
    <>
      {receipt && <ErasureReceipt receipt={receipt} />}
      <section className="surface stack">
        <div className="row wrap">
          <h2 className="grow lead">Users</h2>
          <Input
            type="search"
            aria-label="Find a user"
            placeholder="Find a user"
            value={search}
            onChange={(_, { value }) => setSearch(value)}
          />
        </div>
        {found.length === 0 ? (
          <Empty icon={PeopleRegular} title="No users">
            {search ? 'Nobody has that name or address.' : 'People appear here once Radar reads their mail.'}
          </Empty>
        ) : (
          <ul className="entries">
            {found.slice(0, MOST_SHOWN).map((user) => (
              <UserRow key={user.id} user={user} onErased={setReceipt} />
            ))}
          </ul>
        )}
        {found.length > MOST_SHOWN && (
          <p className="quiet">And {found.length - MOST_SHOWN} more. Search to find one.</p>
        )}
      </section>
    </>
  );
}

function HealthView(): ReactNode {
  return (
    <>
      <div>
        <h1>Health</h1>
        <p className="quiet">Admins see how Radar is running, and never anyone’s mail or tasks.</p>
      </div>
      <Loaded reply={useReply('GET /admin/health', {}, { refreshEveryMs: REFRESH_MS })} what="how things stand">
        {({ paused, alerts, totals, users }) => (
          <>
            {alerts.map((text) => (
              <p key={text} className="banner warning" role="alert">
                <WarningRegular /> {text}
              </p>
            ))}
            <Pause paused={paused} />
            <dl className="surface totals">
              {Object.entries(TOTALS).map(([key, label]) => (
                <div key={key}>
                  <dt className="quiet small">{label}</dt>
                  <dd>{totals[key as keyof typeof totals].toLocaleString()}</dd>
                </div>
              ))}
            </dl>
            <Users users={users} />
          </>
        )}
      </Loaded>
    </>
  );
}

export const healthPage: AdminPage = { id: 'health', title: 'Health', View: HealthView };

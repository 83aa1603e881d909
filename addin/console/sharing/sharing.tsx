import { Button } from '@fluentui/react-components';
import { PeopleLockRegular } from '@fluentui/react-icons';
import type { ReactNode } from 'react';
import { RIGHTS } from '../../../core/access.ts';
import type { Access } from '../../../core/api/access.ts';
import { useCommand, useReply } from '../../api/hooks.ts';
import { download } from '../../shell/download.ts';
import { useSession } from '../../shell/session.ts';
import { Loaded } from '../../shell/states.tsx';
import type { Page } from '../page.ts';
import { Grants } from './grants.tsx';
import { SharedWithMe } from './shared.tsx';

function Uses({ uses }: Pick<Access, 'uses'>): ReactNode {
  const { time } = useSession();
  return (
    <section className="surface stack">
      <h2>Who has asked lately</h2>
      <ul className="entries">
        {uses.map(({ at, by, right, allowed }) => (
          <li key={at + by + right + allowed}>
            <p>
              {by} was {allowed ? 'allowed' : 'not allowed'} to {RIGHTS[right]}.
            </p>
            <p className="quiet small">{time.moment(at)}</p>
          </li>
        ))}
      </ul>
    </section>
  );
}

function OwnData(): ReactNode {
  const { busy, run } = useCommand();
  const save = () => run(async (api) => download('radar-my-data.json', JSON.stringify(await api('GET /export', {}))));
  return (
    <section className="surface stack">
      <div>
        <h2>Your data</h2>
        <p className="quiet">
          The admin pages show whether Radar is working for you and what kinds of action it took, never your mail or
          tasks. Whoever runs the server can export or erase your data.
        </p>
      </div>
      <div>
        <Button disabledFocusable={busy} onClick={save}>
          Download everything
        </Button>
      </div>
    </section>
  );
}

function SharingView(): ReactNode {
  return (
    <div className="sheet stack">
      <h1>Sharing</h1>
      <SharedWithMe />
      <Loaded reply={useReply('GET /access', {})} what="what you share">
        {(access) => (
          <>
            <Grants {...access} />
            {access.uses.length > 0 && <Uses uses={access.uses} />}
          </>
        )}
      </Loaded>
      <OwnData />
    </div>
  );
}

export const sharingPage: Page = { id: 'sharing', title: 'Sharing', icon: PeopleLockRegular, View: SharingView };

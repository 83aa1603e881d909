import { MailRegular } from '@fluentui/react-icons';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Banners } from '../shell/banners.tsx';
import { LastRead } from '../shell/last-read.tsx';
import { Empty } from '../shell/states.tsx';
import { useCredentials } from '../sign-in/hooks.ts';
import { Prompted } from './prompted.tsx';
import './pane.css';

export function NoMessage(): ReactNode {
  return (
    <Empty icon={MailRegular} title="No message is open">
      Select a message to see what it asks of you.
    </Empty>
  );
}

/** A new tab does not share the framed pane's storage, so a paired pane hands its token on. */
function AllTasks(): ReactNode {
  const credentials = useCredentials();
  const paired = credentials?.way === 'pairing';
  const { data: token } = useQuery({
    queryKey: ['token'],
    queryFn: () => credentials?.token() ?? null,
    enabled: paired,
  });
  return (
    <a href={`/#page=tasks${token ? `&token=${token}` : ''}`} target="_blank" rel="noopener">
      All tasks
    </a>
  );
}

/** The pane as a page of its own. `note` stands in its footer. */
export function PanePage({ note, children }: { note?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="pane-page">
      <header>
        <h1 className="visually-hidden">Radar</h1>
        <Banners />
        <Prompted />
      </header>
      <main className="grow">{children}</main>
      <footer className="quiet small">
        {note}
        <div className="row">
          <LastRead />
          <AllTasks />
        </div>
      </footer>
    </div>
  );
}

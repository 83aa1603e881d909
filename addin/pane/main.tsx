import { MailRegular } from '@fluentui/react-icons';
import { type ReactNode, useSyncExternalStore } from 'react';
import { browserHost } from '../host/browser.ts';
import type { Host } from '../host/host.ts';
import { Banners } from '../shell/banners.tsx';
import { LastRead } from '../shell/last-read.tsx';
import { mount } from '../shell/mount.tsx';
import { Empty } from '../shell/states.tsx';
import { Pane } from './pane.tsx';

function PanePage({ host }: { host: Host }): ReactNode {
  const messageId = useSyncExternalStore(host.subscribe, host.messageId);
  return (
    <div className="pane-page">
      <header>
        <h1 className="visually-hidden">Radar</h1>
        <Banners />
      </header>
      <main className="grow">
        {messageId ? (
          <Pane messageId={messageId} />
        ) : (
          <Empty icon={MailRegular} title="No message is open">
            Select a message to see what it asks of you.
          </Empty>
        )}
      </main>
      <footer className="row quiet small">
        <LastRead />
        <a href="/#page=tasks" target="_blank" rel="noopener">
          All tasks
        </a>
      </footer>
    </div>
  );
}

const host = browserHost();
mount(host, <PanePage host={host} />);

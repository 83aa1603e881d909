import { MailRegular } from '@fluentui/react-icons';
import type { ReactNode } from 'react';
import { PaneBriefings } from '../briefing/in-pane.tsx';
import { ConsoleLink } from '../console/link.tsx';
import { NextInPane } from '../history/next.tsx';
import { Banners } from '../shell/banners.tsx';
import { HowFarBack } from '../shell/first-read.tsx';
import { LastRead } from '../shell/last-read.tsx';
import { Empty } from '../shell/states.tsx';
import { Prompted } from './prompted.tsx';
import './pane.css';

export function NoMessage(): ReactNode {
  return (
    <>
      <Empty icon={MailRegular} title="No message is open">
        Select a message to see what it asks of you.
      </Empty>
      <HowFarBack />
    </>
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
      <main className="grow">
        <PaneBriefings />
        {children}
        <NextInPane />
      </main>
      <footer className="quiet small">
        {note}
        <div className="row">
          <LastRead />
          <ConsoleLink to={{ page: 'letters', show: 'new' }}>Ask people</ConsoleLink>
          <ConsoleLink to={{ page: 'tasks' }}>All tasks</ConsoleLink>
        </div>
      </footer>
    </div>
  );
}

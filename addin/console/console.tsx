import { Avatar } from '@fluentui/react-components';
import { type ReactNode, useEffect } from 'react';
import { Banners } from '../shell/banners.tsx';
import { LastRead } from '../shell/last-read.tsx';
import { PromptBar } from '../shell/prompt.tsx';
import { useSession } from '../shell/session.ts';
import { linkTo, useAddress } from './address.ts';
import { briefingsPage } from './briefings/briefings.tsx';
import { calendarPage } from './calendar/calendar.tsx';
import { healthPage } from './health/health.tsx';
import { historyPage } from './history/history.tsx';
import { inboxPage } from './inbox/inbox.tsx';
import { knowledgePage } from './knowledge/knowledge.tsx';
import { lettersPage } from './letters/letters.tsx';
import { noticesPage } from './notices/notices.tsx';
import type { Page } from './page.ts';
import { planPage } from './plan/plan.tsx';
import { Rail } from './rail.tsx';
import { registersPage } from './registers/page.tsx';
import { reviewPage } from './review/review.tsx';
import { rulesPage } from './rules/page.tsx';
import { settingsPage } from './settings/settings.tsx';
import { sharingPage } from './sharing/sharing.tsx';
import { tasksPage } from './tasks/tasks.tsx';
import './console.css';

/** The most used first, since the rest go under "More". */
const PAGES: Page[] = [
  inboxPage,
  tasksPage,
  reviewPage,
  briefingsPage,
  historyPage,
  noticesPage,
  rulesPage,
  settingsPage,
  lettersPage,
  registersPage,
  knowledgePage,
  sharingPage,
  healthPage,
];

export function Console(): ReactNode {
  const { me, admin, imap } = useSession();
  const address = useAddress();
  const shown = [...PAGES, calendarPage, planPage].find(({ id }) => id === address.page) ?? inboxPage;

  useEffect(() => {
    document.title = `${shown.title} – Radar`;
  }, [shown]);

  return (
    <div className="console">
      <header>
        <div className="masthead">
          <img src="/icon.svg" alt="" width={32} height={32} />
          <strong className="grow">Radar</strong>
          <span className="small wide-only">
            <LastRead />
          </span>
          {admin && <a href={linkTo({ page: 'admin' })}>Admin</a>}
          <Avatar name={me.name || me.email} title={me.email} />
        </div>
        <Banners />
        <PromptBar urgentOnly={shown === reviewPage} onAnswer={() => location.assign(linkTo({ page: 'review' }))} />
      </header>
      <Rail pages={imap ? PAGES.toSpliced(PAGES.indexOf(reviewPage) + 1, 0, calendarPage) : PAGES} shown={shown} />
      <main>
        <shown.View />
      </main>
    </div>
  );
}

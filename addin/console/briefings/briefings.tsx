import { Tab, TabList } from '@fluentui/react-components';
import { NewsRegular } from '@fluentui/react-icons';
import type { ReactNode } from 'react';
import { useReply } from '../../api/hooks.ts';
import { CurrentBriefing } from '../../briefing/current.tsx';
import { BriefingEditor } from '../../briefing/editor.tsx';
import { StatusForm } from '../../briefing/status-form.tsx';
import { useSession } from '../../shell/session.ts';
import { type Address, linkTo, useAddress } from '../address.ts';
import type { Page } from '../page.ts';

const TABS = { daily: 'My day', meeting: 'Meeting', status: 'Status' };

const LEARNED = { page: 'knowledge', kind: 'preference', search: 'briefings' };

const go = (address: Address): void => location.assign(linkTo({ page: 'briefings', ...address }));

function Kept({ openId }: { openId?: string }): ReactNode {
  const { time } = useSession();
  const briefings = useReply('GET /briefings', {}).data?.briefings ?? [];
  if (briefings.length === 0) return null;
  return (
    <section className="surface stack">
      <h2>From the last 30 days</h2>
      <ul className="entries">
        {briefings.map(({ id, kind, at, title, about }) => (
          <li key={id}>
            <a href={linkTo({ page: 'briefings', show: kind, briefing: id })} aria-current={id === openId || undefined}>
              {title}: {about}
            </a>
            <p className="quiet small">{time.moment(at)}</p>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Shown({ show, briefing, entry }: Address): ReactNode {
  const onKept = (id: string): void => go({ show, briefing: id });
  if (briefing) return <BriefingEditor key={briefing} id={briefing} />;
  if (show === 'status') return <StatusForm onKept={onKept} />;
  return (
    <CurrentBriefing wish={show === 'meeting' ? { kind: show, entryId: entry } : { kind: 'daily' }} onKept={onKept} />
  );
}

function Briefings(): ReactNode {
  const { briefing, entry, ...address } = useAddress();
  const show = Object.keys(TABS).find((kind) => kind === address.show) ?? 'daily';
  return (
    <div key={briefing} className="sheet stack">
      <h1>Briefings</h1>
      <TabList selectedValue={show} onTabSelect={(_, { value }) => go({ show: String(value) })}>
        {Object.entries(TABS).map(([kind, label]) => (
          <Tab key={kind} value={kind}>
            {label}
          </Tab>
        ))}
      </TabList>
      <div className="surface">
        <Shown show={show} briefing={briefing} entry={entry} />
      </div>
      <Kept openId={briefing} />
      <p className="quiet small">
        Radar learns from what you cut and move. <a href={linkTo(LEARNED)}>Read or remove what it has learned</a>, or{' '}
        <a href={linkTo({ page: 'settings' })}>have the daily briefing come by itself</a>.
      </p>
    </div>
  );
}

export const briefingsPage: Page = { id: 'briefings', title: 'Briefings', icon: NewsRegular, View: Briefings };

import { Button, Field, Input, Select } from '@fluentui/react-components';
import { ClipboardTextLtrRegular } from '@fluentui/react-icons';
import { type ReactNode, useState } from 'react';
import type { AuditQuery } from '../../core/api/admin.ts';
import type { AuditEntry } from '../../core/audit.ts';
import { useCommand, useReply } from '../api/hooks.ts';
import { download } from '../shell/download.ts';
import { Empty, Loaded } from '../shell/states.tsx';
import type { AdminPage } from './page.ts';
import { moment } from './time.ts';

const SHOWN = 100;

const KINDS: Record<AuditEntry['kind'], string> = {
  policy: 'Policy',
  action: 'Action',
  access: 'Access',
  account: 'Account',
  'plug-in': 'Plug-in',
};

/** Ids are for the exported file. */
const detailsOf = ({ details: { plan, task, ...details } }: AuditEntry): string[] =>
  Object.entries(details).map(([name, value]) =>
    name === 'changes' || name === 'leave' ? `${value}` : `${name} ${value}`,
  );

function Entries({ entries }: { entries: AuditEntry[] }): ReactNode {
  if (entries.length === 0)
    return (
      <Empty icon={ClipboardTextLtrRegular} title="No entries">
        Changes to the policy, access between users and Radar’s actions are listed here.
      </Empty>
    );
  return (
    <>
      <ul className="entries">
        {entries.map((entry, index) => (
          <li key={index}>
            <p>
              <strong>
                {KINDS[entry.kind]}: {entry.what}
              </strong>{' '}
              by {entry.actor === 'radar' ? 'Radar' : entry.actor}
              {entry.subject && entry.subject !== entry.actor && `, for ${entry.subject}`}
            </p>
            <p className="quiet small">{[moment(entry.at), ...detailsOf(entry)].join(' · ')}</p>
          </li>
        ))}
      </ul>
      {entries.length === SHOWN && <p className="quiet">These are the newest {SHOWN}. A download has them all.</p>}
    </>
  );
}

function AuditView(): ReactNode {
  const [query, setQuery] = useState<AuditQuery>({});
  const reply = useReply('GET /admin/audit', { query: { ...query, limit: SHOWN } }, { keepPrevious: true });
  const { busy, run } = useCommand();
  const save = (format: 'csv' | 'json') =>
    run(async (api) =>
      download(`radar-audit.${format}`, (await api('GET /admin/audit/export', { query: { ...query, format } })).text),
    );
  const startOf = (day: string): string | undefined => {
    const start = new Date(`${day}T00:00`);
    return /^\d{4}-/.test(day) && !Number.isNaN(start.getTime()) ? start.toISOString() : undefined;
  };

  return (
    <>
      <div className="row wrap">
        <h1 className="grow lead">Audit log</h1>
        <Button disabledFocusable={busy} onClick={() => save('csv')}>
          Download CSV
        </Button>
        <Button disabledFocusable={busy} onClick={() => save('json')}>
          Download JSON
        </Button>
      </div>
      <section className="surface stack setting">
        <div className="filters">
          <Field label="Kind">
            <Select onChange={(_, { value }) => setQuery({ ...query, kind: value as AuditQuery['kind'] })}>
              <option value="">All</option>
              {Object.entries(KINDS).map(([kind, label]) => (
                <option key={kind} value={kind}>
                  {label}
                </option>
              ))}
            </Select>
          </Field>
          <Field label="User’s address">
            <Input onChange={(_, { value }) => setQuery({ ...query, user: value })} />
          </Field>
          <Field label="Since">
            <Input type="date" onChange={(_, { value }) => setQuery({ ...query, since: startOf(value) })} />
          </Field>
        </div>
        <Loaded reply={reply} what="the audit log">
          {({ entries }) => <Entries entries={entries} />}
        </Loaded>
      </section>
    </>
  );
}

export const auditPage: AdminPage = { id: 'audit', title: 'Audit log', View: AuditView };

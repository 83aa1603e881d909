import { Badge, Button, Field, Input } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import type { Receipt, UserHealth } from '../../core/api/admin.ts';
import type { Api } from '../api/client.ts';
import { useCommand } from '../api/hooks.ts';
import { download } from '../shell/download.ts';
import { counted } from '../wording/numbers.ts';
import { moment } from './time.ts';

const STATES = {
  served: ['Working', 'success'],
  failing: ['Needs attention', 'danger'],
  'left-out': ['Left out by the policy', 'informative'],
  disabled: ['Disabled', 'informative'],
  'disabled-in-directory': ['Disabled or removed in Entra', 'informative'],
} as const;

interface AskProps {
  label: string;
  hint: string;
  verb: string;
  submit(api: Api, typed: string): Promise<unknown>;
  onClose(): void;
}

function Ask({ label, hint, verb, submit, onClose }: AskProps): ReactNode {
  const [typed, setTyped] = useState('');
  const { busy, run } = useCommand();
  return (
    <form
      className="stack"
      onSubmit={async (event) => {
        event.preventDefault();
        if (await run((api) => submit(api, typed))) onClose();
      }}
    >
      <Field label={label} hint={hint}>
        <Input required autoFocus maxLength={200} value={typed} onChange={(_, { value }) => setTyped(value)} />
      </Field>
      <div className="row">
        <Button type="submit" appearance="primary" disabledFocusable={busy}>
          {verb}
        </Button>
        <Button onClick={onClose}>Cancel</Button>
      </div>
    </form>
  );
}

interface Props {
  user: UserHealth;
  onErased(receipt: Receipt): void;
}

function Manage({ user: { id, email, state, hold }, onErased }: Props): ReactNode {
  const [asking, setAsking] = useState<'hold' | 'erase'>();
  const { busy, run } = useCommand();
  const onClose = (): void => setAsking(undefined);
  const setHold = (api: Api, reason: string | null) => api('PUT /admin/users/:id/hold', { id, body: { reason } });
  const disabled = state === 'disabled';

  if (asking === 'hold') {
    const hint = 'While it stands, they cannot be erased and retention deletes nothing of theirs.';
    return <Ask label="Reason or case number" hint={hint} verb="Place the hold" submit={setHold} onClose={onClose} />;
  }
  if (asking === 'erase') {
    return (
      <Ask
        label={`Type ${email} to erase all that Radar holds about them`}
        hint="This cannot be undone. To keep a copy, run “radar user export” on the server first."
        verb="Erase for good"
        submit={(api, typed) => api('POST /admin/users/:id/erase', { id, body: { email: typed } }).then(onErased)}
        onClose={onClose}
      />
    );
  }
  return (
    <div className="row wrap">
      <Button
        disabledFocusable={busy}
        onClick={() => run((api) => api('PUT /admin/users/:id/disabled', { id, body: { disabled: !disabled } }))}
      >
        {disabled ? 'Enable' : 'Disable'}
      </Button>
      <Button disabledFocusable={busy} onClick={() => (hold ? run((api) => setHold(api, null)) : setAsking('hold'))}>
        {hold ? 'Lift the legal hold' : 'Place a legal hold'}
      </Button>
      <Button disabledFocusable={hold !== null} onClick={() => setAsking('erase')}>
        Erase
      </Button>
    </div>
  );
}

export function UserRow(props: Props): ReactNode {
  const { email, name, state, problem, lastReadAt, queued, retrying, stuck, hold } = props.user;
  const [words, colour] = STATES[state];
  const facts = [
    name && email,
    lastReadAt ? `Last read: ${moment(lastReadAt)}` : 'Not read yet',
    queued > 0 && `${counted(queued, 'job')} queued`,
    retrying > 0 && `${counted(retrying, 'job')} to be tried again`,
  ];
  return (
    <li>
      <div className="row wrap">
        <strong className="grow lead">{name ?? email}</strong>
        <Badge appearance="tint" color={colour}>
          {words}
        </Badge>
      </div>
      <p className="quiet small">{facts.filter(Boolean).join(' · ')}</p>
      {problem && <p className="danger">They are told: “{problem}”</p>}
      {[...new Set(stuck)].map((what) => (
        <p key={what} className="danger">
          Radar could not {what}.
        </p>
      ))}
      {hold && (
        <p>
          Legal hold, which blocks erasure: {hold.reason} ({moment(hold.since)})
        </p>
      )}
      <details>
        <summary>Manage</summary>
        <Manage {...props} />
      </details>
    </li>
  );
}

export function ErasureReceipt({ receipt }: { receipt: Receipt }): ReactNode {
  const records = Object.values(receipt.deleted).reduce((sum, count) => sum + count, 0);
  return (
    <section className="surface stack" role="status">
      <h2>{receipt.email} has been erased</h2>
      <p>Radar deleted {counted(records, 'record')}. What remains:</p>
      <ul className="bullets">
        {receipt.remains.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      <div>
        <Button onClick={() => download(`erasure-${receipt.id}.json`, JSON.stringify(receipt, null, 2))}>
          Download the receipt
        </Button>
      </div>
    </section>
  );
}

import { Button, Switch } from '@fluentui/react-components';
import { ArrowUpRegular, DeleteRegular, EditRegular, LockClosedRegular } from '@fluentui/react-icons';
import { type ReactNode, useState } from 'react';
import type { RuleView } from '../../../core/api/rules.ts';
import { useCommand } from '../../api/hooks.ts';
import { IconButton } from '../../shell/icon-button.tsx';
import { useSession } from '../../shell/session.ts';
import { counted } from '../../wording/numbers.ts';
import type { Draft } from './editor.tsx';

interface Props {
  rule: RuleView;
  edit(draft: Draft): void;
  raise?(): void;
}

function Versions({ rule: { id, versions }, edit }: Props): ReactNode {
  const { time } = useSession();
  if (versions.length < 2) return null;
  const earlier = versions.slice(0, -1).map((version, index) => ({ ...version, number: index + 1 }));
  return (
    <details>
      <summary className="small">{counted(earlier.length, 'earlier version')}</summary>
      {earlier.reverse().map(({ number, at, text }) => (
        <div key={number} className="row rule-step">
          <div className="grow">
            <p className="quiet small">
              Version {number}, {time.moment(at)}
            </p>
            <p className="rule-source">{text}</p>
          </div>
          <Button size="small" aria-label={`Use version ${number}`} onClick={() => edit({ text, replaces: id })}>
            Use
          </Button>
        </div>
      ))}
    </details>
  );
}

export function RuleRow({ rule, edit, raise }: Props): ReactNode {
  const { id, name, text, readBack, on, locked, trouble, fired, lastFired } = rule;
  const { time } = useSession();
  const { busy, run } = useCommand();
  const [isDeleting, setDeleting] = useState(false);
  const hasName = /^\s*rule\b/im.test(text);
  return (
    <li aria-label={name} className="rule">
      <div className={on ? undefined : 'quiet'}>
        {hasName && <strong>{name}</strong>}
        <p>{readBack}</p>
      </div>
      {trouble && <p className="danger">{trouble}</p>}
      <div className="row wrap">
        <p className="grow quiet small">
          {lastFired ? `Fired ${counted(fired, 'time')}. Last: ${time.moment(lastFired)}` : 'Has not fired yet'}
        </p>
        {locked ? (
          <p className="row quiet small">
            <LockClosedRegular /> Set by your organisation
          </p>
        ) : (
          <div className="row rule-buttons">
            <Switch
              aria-label={`${name} is on`}
              checked={on}
              onChange={(_, { checked }) => run((api) => api('PATCH /rules/:id', { id, body: { on: checked } }))}
            />
            {raise && <IconButton icon={ArrowUpRegular} label={`Move ${name} up`} onClick={raise} />}
            <IconButton icon={EditRegular} label={`Edit ${name}`} onClick={() => edit({ text, replaces: id })} />
            <IconButton
              icon={DeleteRegular}
              label={`Delete ${name}`}
              expanded={isDeleting}
              onClick={() => setDeleting(!isDeleting)}
            />
          </div>
        )}
      </div>
      {isDeleting && (
        <div className="row wrap">
          <p className="grow">Delete this rule and its versions?</p>
          <Button size="small" disabledFocusable={busy} onClick={() => run((api) => api('DELETE /rules/:id', { id }))}>
            Delete
          </Button>
          <Button size="small" appearance="subtle" onClick={() => setDeleting(false)}>
            Keep it
          </Button>
        </div>
      )}
      <Versions rule={rule} edit={edit} />
    </li>
  );
}

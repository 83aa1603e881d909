import { Button } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import type { Api } from '../api/client.ts';
import { useCommand } from '../api/hooks.ts';

const SHOWN_AT_FIRST = 6;

export interface LearnedItem {
  id: string;
  about: string;
  /** Shown in place of `about`. */
  title?: string;
  evidence: string;
  icon?: ReactNode;
}

interface Props {
  label: string;
  items: LearnedItem[];
  forget(api: Api, id: string): Promise<unknown>;
}

/** Things that Radar has learned, each of which the user can have it forget. */
export function Learned({ label, items, forget }: Props): ReactNode {
  const { busy, run } = useCommand();
  const [all, showAll] = useState(false);
  const shown = all ? items : items.slice(0, SHOWN_AT_FIRST);
  return (
    <ul className="entries" aria-label={label}>
      {shown.map(({ id, about, title = about, evidence, icon }) => (
        <li key={id} className="row">
          {icon}
          <div className="grow">
            <p>{title}</p>
            <p className="quiet small">{evidence}</p>
          </div>
          <Button
            size="small"
            aria-label={`Forget: ${about}`}
            disabledFocusable={busy}
            onClick={() => run((api) => forget(api, id))}
          >
            Forget
          </Button>
        </li>
      ))}
      {shown.length < items.length && (
        <li>
          <Button appearance="subtle" onClick={() => showAll(true)}>
            Show all {items.length}
          </Button>
        </li>
      )}
    </ul>
  );
}

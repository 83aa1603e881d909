import { Button } from '@fluentui/react-components';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { useReply } from '../api/hooks.ts';
import { store, stored } from '../shell/stored.ts';
import './briefing.css';

const Opened = lazy(() => import('./opened.tsx'));

const CHOICES = [
  { kind: 'daily', label: 'My day' },
  { kind: 'meeting', label: 'Next meeting' },
  { kind: 'status', label: 'Status' },
] as const;

export type Kind = (typeof CHOICES)[number]['kind'];

const SEEN = 'radar.briefing-seen';

/** The briefings that need no message, each a click away. One that came by itself is marked until it is opened. */
export function PaneBriefings(): ReactNode {
  const [open, setOpen] = useState<Kind>();
  const came = useReply('GET /briefings', {}).data?.briefings.find((one) => one.scheduled && one.kind === 'daily');

  function toggle(kind: Kind): void {
    if (kind === came?.kind) store(SEEN, came.id);
    setOpen(open === kind ? undefined : kind);
  }

  return (
    <div className="pane-briefings">
      <div className="row wrap">
        {CHOICES.map(({ kind, label }) => (
          <Button
            key={kind}
            size="small"
            appearance={open === kind ? 'secondary' : 'subtle'}
            aria-expanded={open === kind}
            onClick={() => toggle(kind)}
          >
            {label}
            {kind === came?.kind && stored(SEEN) !== came.id && <span className="briefing-new"> new</span>}
          </Button>
        ))}
      </div>
      <Suspense>{open && <Opened key={open} kind={open} />}</Suspense>
    </div>
  );
}

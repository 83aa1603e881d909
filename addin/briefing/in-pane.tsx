import { ToggleButton } from '@fluentui/react-components';
import { CalendarTodayRegular, PeopleRegular } from '@fluentui/react-icons';
import { type ReactNode, useState } from 'react';
import { CurrentBriefing } from './current.tsx';
import { BriefingEditor } from './editor.tsx';

const CHOICES = [
  { kind: 'daily', label: 'My day', icon: <CalendarTodayRegular /> },
  { kind: 'meeting', label: 'Next meeting', icon: <PeopleRegular /> },
] as const;

type Kind = (typeof CHOICES)[number]['kind'];

function Opened({ kind }: { kind: Kind }): ReactNode {
  const [id, setId] = useState<string>();
  return (
    <div className="card">{id ? <BriefingEditor id={id} /> : <CurrentBriefing wish={{ kind }} onKept={setId} />}</div>
  );
}

/** The briefings that need no message, each a click away. */
export function PaneBriefings(): ReactNode {
  const [open, setOpen] = useState<Kind>();
  return (
    <div className="pane-briefings">
      <div className="row">
        {CHOICES.map(({ kind, label, icon }) => (
          <ToggleButton
            key={kind}
            size="small"
            appearance="subtle"
            icon={icon}
            checked={open === kind}
            onClick={() => setOpen(open === kind ? undefined : kind)}
          >
            {label}
          </ToggleButton>
        ))}
      </div>
      {open && <Opened key={open} kind={open} />}
    </div>
  );
}

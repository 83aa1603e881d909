import { type ReactNode, useState } from 'react';
import { CurrentBriefing } from './current.tsx';
import { BriefingEditor } from './editor.tsx';
import type { Kind } from './in-pane.tsx';
import { StatusForm } from './status-form.tsx';

export default function Opened({ kind }: { kind: Kind }): ReactNode {
  const [id, setId] = useState<string>();
  const fresh = kind === 'status' ? <StatusForm onKept={setId} /> : <CurrentBriefing wish={{ kind }} onKept={setId} />;
  return <div className="card">{id ? <BriefingEditor id={id} /> : fresh}</div>;
}

import type { ReactNode } from 'react';
import { CAPABILITIES, type Capability } from '../../core/capabilities.ts';
import './plug-in.css';

/** What a plug-in can do, with what is `added` since the version before marked. */
export function Capabilities({ of, added = [] }: { of: Capability[]; added?: Capability[] }): ReactNode {
  return (
    <ul className="capabilities" aria-label="What it can do">
      <li>Work on its own tasks, and ask questions about them</li>
      {of.map((capability) => (
        <li key={capability}>
          {CAPABILITIES[capability]} {added.includes(capability) && <strong>(new)</strong>}
        </li>
      ))}
    </ul>
  );
}

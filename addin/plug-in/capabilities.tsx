import type { ReactNode } from 'react';
import { CAPABILITIES, type Capability } from '../../core/capabilities.ts';
import { wordingOf } from '../task/types.tsx';
import './plug-in.css';

interface Props {
  of: Capability[];
  /** Those that the version before did not have. */
  added?: Capability[];
  /** Known once its code has been loaded. */
  taskTypes?: string[];
}

export function Capabilities({ of, added = [], taskTypes }: Props): ReactNode {
  const kinds = taskTypes?.map((type) => `“${wordingOf(type).label}”`).join(', ') ?? 'its own';
  return (
    <ul className="capabilities" aria-label="What it can do">
      {kinds && <li>Work on {kinds} tasks, and ask questions about them</li>}
      {of.map((capability) => (
        <li key={capability}>
          {CAPABILITIES[capability]} {added.includes(capability) && <strong>(new)</strong>}
        </li>
      ))}
    </ul>
  );
}

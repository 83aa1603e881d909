import type { ReactNode } from 'react';
import { type Line, smallPrintOf } from '../../core/briefing.ts';
import type { Address } from '../console/address.ts';
import { ConsoleLink } from '../console/link.tsx';

const PLACES: Record<Line['source']['kind'], (id: string) => Address> = {
  task: (task) => ({ page: 'tasks', task }),
  mail: (message) => ({ page: 'inbox', message }),
  entry: (entry) => ({ page: 'briefings', show: 'meeting', entry }),
  question: () => ({ page: 'review' }),
  'closed-tasks': () => ({ page: 'tasks', show: 'closed' }),
};

/** A line, as a link to its source. `group` is the heading that it stands under. */
export function LineWords({ line, group }: { line: Line; group?: string }): ReactNode {
  const { text, source, late } = line;
  return (
    <div className="line-words grow">
      <ConsoleLink to={PLACES[source.kind](source.id)}>{text}</ConsoleLink>
      <p className={`small ${late ? 'danger' : 'quiet'}`}>{smallPrintOf(line, group)}</p>
    </div>
  );
}

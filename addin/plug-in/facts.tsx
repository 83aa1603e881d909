import { PauseCircleRegular, TagRegular } from '@fluentui/react-icons';
import type { ReactNode } from 'react';
import type { SchemaField, Standing } from '../../core/api/plug-ins.ts';
import type { Task } from '../../core/task.ts';
import { useSession } from '../shell/session.ts';
import { Fact } from '../task/fact.tsx';
import { useServing } from './hooks.ts';

const STANDING_IN_WORDS: Record<Standing, string> = {
  on: 'no longer does this kind of task',
  away: 'has stopped working, and Radar is starting it again',
  off: 'is switched off in your settings',
  'needs-setup': 'has changed, and needs a look in your settings',
  'not-allowed': 'is not allowed by your organisation',
  removed: 'was removed by your admin',
};

function Value({ field: { kind }, value }: { field: SchemaField; value: unknown }): ReactNode {
  const { time, me } = useSession();
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (typeof value === 'number') return value.toLocaleString(me.locale, { maximumFractionDigits: 10 });
  if (Array.isArray(value)) return value.join('; ');
  return kind === 'instant' && !Number.isNaN(Date.parse(String(value))) ? time.moment(String(value)) : String(value);
}

/** The fields that the task's plug-in has given a title, and why the task is paused if it is. */
export function SpecialistFacts({ task }: { task: Task }): ReactNode {
  const { known, specialistFor, fieldsFor } = useServing(task);
  const { title = 'the plug-in for it', standing = 'removed' } = specialistFor(task.type) ?? {};
  const filled = fieldsFor(task.type).filter(({ name }) => String(task.contents[name] ?? '') !== '');
  return (
    <>
      {filled.map((field) => (
        <Fact key={field.name} icon={TagRegular}>
          {field.label}: <Value field={field} value={task.contents[field.name]} />
        </Fact>
      ))}
      {known && task.state === 'HIBERNATED' && (
        <Fact icon={PauseCircleRegular} tone="danger">
          Paused: {title} {STANDING_IN_WORDS[standing]}
        </Fact>
      )}
    </>
  );
}

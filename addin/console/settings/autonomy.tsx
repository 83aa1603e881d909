import { Field, Select, Switch } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import type { ActionKind, Level } from '../../../core/autonomy.ts';
import { stricterLevel } from '../../../core/policy.ts';
import { useSession } from '../../shell/session.ts';
import { KIND_LABELS } from '../../wording/autonomy.ts';
import { usePolicy } from './locks.tsx';
import { Section, type SectionProps, useSettingsForm } from './section.tsx';

type Mirror = 'label' | 'todo';

const LOCKS: Record<Level, string | undefined> = {
  never: 'Your organisation does not allow this.',
  ask: 'Your organisation has Radar ask first.',
  auto: undefined,
};

/** These only show the user's own list elsewhere, so they are simply on or off. */
const MIRRORS: Record<Mirror, string> = {
  label: 'Show task types as categories or tags on your mail',
  todo: 'Keep tasks in Microsoft To Do',
};

const LEVELS: Record<Level, string> = { never: 'Never', ask: 'Ask me first', auto: 'Automatically' };

const entriesOf = <Key extends string>(labels: Record<Key, string>): [Key, string][] =>
  Object.entries(labels) as [Key, string][];

export function AutonomySection({ settings }: SectionProps): ReactNode {
  const form = useSettingsForm(settings);
  const { autonomy } = form.values;
  const policy = usePolicy();
  const { imap } = useSession();
  const mirrors = entriesOf(MIRRORS).filter(([kind]) => !(imap && kind === 'todo'));
  const capOf = (kind: ActionKind): Level => policy?.maxAutonomy[kind] ?? 'auto';
  const kinds = entriesOf(KIND_LABELS).filter(([kind]) => !(kind in MIRRORS));
  const set = (kind: ActionKind, level: Level): void => form.change({ autonomy: { ...autonomy, [kind]: level } });

  return (
    <Section
      title="What Radar may do"
      about="Nothing happens in your name without leave. Radar still asks when a sender cannot be verified."
      form={form}
    >
      <div className="field-pairs">
        {kinds.map(([kind, label]) => (
          <Field key={kind} label={label} hint={LOCKS[capOf(kind)]}>
            <Select value={autonomy[kind]} onChange={(_, { value }) => set(kind, value as Level)}>
              {entriesOf(LEVELS).map(([level, words]) => (
                <option key={level} value={level} disabled={stricterLevel(level, capOf(kind)) !== level}>
                  {words}
                </option>
              ))}
            </Select>
          </Field>
        ))}
      </div>
      {mirrors.map(([kind, label]) => (
        <Switch
          key={kind}
          label={[label, LOCKS[capOf(kind)]].filter(Boolean).join('. ')}
          disabled={capOf(kind) === 'never'}
          checked={autonomy[kind] !== 'never'}
          onChange={(_, { checked }) => set(kind, checked ? 'auto' : 'never')}
        />
      ))}
      {!imap && <p className="quiet small">Categories and To Do need a connected mailbox.</p>}
    </Section>
  );
}

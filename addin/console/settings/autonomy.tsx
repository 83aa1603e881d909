import { Field, Select, Switch } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import type { ActionKind, Level } from '../../../core/autonomy.ts';
import { Section, type SectionProps, useSettingsForm } from './section.tsx';

type Mirror = 'label' | 'todo';

const KINDS: Record<Exclude<ActionKind, Mirror>, string> = {
  draft: 'Leave drafts',
  send: 'Send mail',
  hold: 'Hold time in your calendar',
  book: 'Book meetings',
  move: 'Move meetings',
  cancel: 'Cancel meetings',
  respond: 'Answer invitations',
  'update-record': 'Update records',
};

/** These only show the user's own list elsewhere, so they are simply on or off. */
const MIRRORS: Record<Mirror, string> = {
  label: 'Show task types as categories in Outlook',
  todo: 'Keep tasks in Microsoft To Do',
};

const LEVELS: Record<Level, string> = { never: 'Never', ask: 'Ask me first', auto: 'Automatically' };

const entriesOf = <Key extends string>(labels: Record<Key, string>): [Key, string][] =>
  Object.entries(labels) as [Key, string][];

export function AutonomySection({ settings }: SectionProps): ReactNode {
  const form = useSettingsForm(settings);
  const { autonomy } = form.values;
  const set = (kind: ActionKind, level: Level): void => form.change({ autonomy: { ...autonomy, [kind]: level } });

  return (
    <Section
      title="What Radar may do"
      about="Nothing happens in your name without leave. Radar still asks when a sender cannot be verified."
      form={form}
    >
      <div className="field-pairs">
        {entriesOf(KINDS).map(([kind, label]) => (
          <Field key={kind} label={label}>
            <Select value={autonomy[kind]} onChange={(_, { value }) => set(kind, value as Level)}>
              {entriesOf(LEVELS).map(([level, words]) => (
                <option key={level} value={level}>
                  {words}
                </option>
              ))}
            </Select>
          </Field>
        ))}
      </div>
      {entriesOf(MIRRORS).map(([kind, label]) => (
        <Switch
          key={kind}
          label={label}
          checked={autonomy[kind] !== 'never'}
          onChange={(_, { checked }) => set(kind, checked ? 'auto' : 'never')}
        />
      ))}
      <p className="quiet small">Categories and To Do need a connected mailbox.</p>
    </Section>
  );
}

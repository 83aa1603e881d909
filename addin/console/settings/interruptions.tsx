import { Field, Input, Select, Switch } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { linkTo } from '../address.ts';
import { Section, type SectionProps, useSettingsForm } from './section.tsx';

const AMOUNTS = [0, 3, 5, 10, 20, 50, 100];
const USUAL_QUIET = '18:00-08:00';

export function InterruptionsSection({ settings }: SectionProps): ReactNode {
  const form = useSettingsForm(settings);
  const { quietHours, confirmationsPerDay } = form.values;
  const [from = '', until = ''] = quietHours?.split('-') ?? [];

  return (
    <Section
      title="Interruptions"
      about="Radar holds its questions during meetings, focus time and quiet hours, unless one would miss its deadline."
      form={form}
    >
      <Field label="Tasks to confirm each day" hint="The most worthwhile come first. The rest wait under Review.">
        <Select
          value={String(confirmationsPerDay)}
          onChange={(_, { value }) => form.change({ confirmationsPerDay: Number(value) })}
        >
          {[...new Set([...AMOUNTS, confirmationsPerDay])].map((amount) => (
            <option key={amount} value={amount}>
              {amount === 0 ? 'None' : `At most ${amount}`}
            </option>
          ))}
        </Select>
      </Field>
      <Switch
        label="Keep quiet at set hours, rather than outside my working hours"
        checked={quietHours !== undefined}
        onChange={(_, { checked }) =>
          form.change({ quietHours: checked ? (settings.quietHours ?? USUAL_QUIET) : undefined })
        }
      />
      {quietHours !== undefined && (
        <div className="field-pairs">
          <Field label="Quiet from">
            <Input
              type="time"
              required
              value={from}
              onChange={(_, { value }) => form.change({ quietHours: `${value}-${until}` })}
            />
          </Field>
          <Field label="Quiet until">
            <Input
              type="time"
              required
              value={until}
              onChange={(_, { value }) => form.change({ quietHours: `${from}-${value}` })}
            />
          </Field>
        </div>
      )}
      <p className="quiet small">
        Radar also learns when you answer and when you say “Later”. Read or remove that among the{' '}
        <a href={linkTo({ page: 'knowledge', kind: 'preference' })}>learned preferences</a>.
      </p>
    </Section>
  );
}

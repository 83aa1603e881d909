import { Field, Input, Switch } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { Section, type SectionProps, useSettingsForm } from './section.tsx';

const USUAL_TIME = '08:30';

export function BriefingSection({ settings }: SectionProps): ReactNode {
  const form = useSettingsForm(settings);
  const { briefingAt, briefingByMail } = form.values;
  return (
    <Section
      title="Daily briefing"
      about="It is always there under Briefings. It can also come by itself on working days, when there is something to say."
      form={form}
    >
      <Switch
        label="Brief me at a set time"
        checked={briefingAt !== undefined}
        onChange={(_, { checked }) =>
          form.change({ briefingAt: checked ? (settings.briefingAt ?? USUAL_TIME) : undefined })
        }
      />
      {briefingAt !== undefined && (
        <>
          <div className="field-pairs">
            <Field label="Brief me at">
              <Input
                type="time"
                required
                value={briefingAt}
                onChange={(_, { value }) => form.change({ briefingAt: value })}
              />
            </Field>
          </div>
          <Switch
            label="Mail it to me too"
            checked={briefingByMail}
            onChange={(_, { checked }) => form.change({ briefingByMail: checked })}
          />
        </>
      )}
    </Section>
  );
}

import { Field, Input, Select, Switch } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { Section, type SectionProps, useSettingsForm } from './section.tsx';

const USUAL_TIME = '08:30';
const STATUS_DAYS = ['Never', 'On Mondays', 'On Tuesdays', 'On Wednesdays', 'On Thursdays', 'On Fridays'];

export function BriefingSection({ settings }: SectionProps): ReactNode {
  const form = useSettingsForm(settings);
  const { briefingAt, briefingByMail, statusOn = 0 } = form.values;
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
            <Field label="Draft my weekly status too">
              <Select
                value={String(statusOn)}
                onChange={(_, { value }) => form.change({ statusOn: Number(value) || undefined })}
              >
                {STATUS_DAYS.map((label, day) => (
                  <option key={label} value={day}>
                    {label}
                  </option>
                ))}
              </Select>
            </Field>
          </div>
          <Switch
            label="Mail me the daily briefing"
            checked={briefingByMail}
            onChange={(_, { checked }) => form.change({ briefingByMail: checked })}
          />
        </>
      )}
    </Section>
  );
}

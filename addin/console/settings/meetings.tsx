import { Field, Input, Select, Switch, Textarea } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { useSession } from '../../shell/session.ts';
import { counted } from '../../wording/numbers.ts';
import { Section, type SectionProps, useSettingsForm } from './section.tsx';

const LENGTHS = [15, 20, 25, 30, 45, 50, 60, 90];
const BUFFERS = [0, 5, 10, 15, 30];
const USUAL_HOURS = '09:00-17:00';

function Minutes({
  usual,
  value,
  onChange,
}: {
  usual: number[];
  value: number;
  onChange(minutes: number): void;
}): ReactNode {
  return (
    <Select value={String(value)} onChange={(_, chosen) => onChange(Number(chosen.value))}>
      {[...new Set([...usual, value])].map((minutes) => (
        <option key={minutes} value={minutes}>
          {minutes === 0 ? 'None' : counted(minutes, 'minute')}
        </option>
      ))}
    </Select>
  );
}

export function MeetingsSection({ settings }: SectionProps): ReactNode {
  const { me } = useSession();
  const form = useSettingsForm(settings);
  const { meetingHours, meetingMinutes, meetingBuffer, signOff } = form.values;
  const [from = '', until = ''] = meetingHours?.split('-') ?? [];
  const backwards = Boolean(from && until) && until <= from;

  return (
    <Section
      title="Meetings"
      about="How Radar finds times for you, and writes about them."
      form={{ ...form, busy: form.busy || backwards }}
    >
      <div className="field-pairs">
        <Field label="Usual length" hint="When the mail gives none.">
          <Minutes
            usual={LENGTHS}
            value={meetingMinutes}
            onChange={(minutes) => form.change({ meetingMinutes: minutes })}
          />
        </Field>
        <Field label="Gap between meetings" hint="Kept free before and after your others.">
          <Minutes
            usual={BUFFERS}
            value={meetingBuffer}
            onChange={(minutes) => form.change({ meetingBuffer: minutes })}
          />
        </Field>
      </div>
      <Switch
        label="Meet only at certain hours, not all through my working day"
        checked={meetingHours !== undefined}
        onChange={(_, { checked }) =>
          form.change({ meetingHours: checked ? (settings.meetingHours ?? USUAL_HOURS) : undefined })
        }
      />
      {meetingHours !== undefined && (
        <div className="field-pairs">
          <Field label="From">
            <Input
              type="time"
              required
              value={from}
              onChange={(_, { value }) => form.change({ meetingHours: `${value}-${until}` })}
            />
          </Field>
          <Field label="Until" validationMessage={backwards ? 'This must be later than the start.' : undefined}>
            <Input
              type="time"
              required
              value={until}
              onChange={(_, { value }) => form.change({ meetingHours: `${from}-${value}` })}
            />
          </Field>
        </div>
      )}
      <Field label="Sign-off" hint="How the mail that Radar writes for you ends.">
        <Textarea
          maxLength={500}
          placeholder={`Best regards,\n${me.name?.split(' ')[0] ?? ''}`}
          value={signOff ?? ''}
          onChange={(_, { value }) => form.change({ signOff: value || undefined })}
        />
      </Field>
    </Section>
  );
}

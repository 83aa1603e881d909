import { Field, Input, Select } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { useSession } from '../../shell/session.ts';
import { Section, useForm } from './section.tsx';

const ZONES = ['UTC', ...Intl.supportedValuesOf('timeZone')];
const LOCALES = ['en-AU', 'en-CA', 'en-IN', 'en-IE', 'en-NZ', 'en-ZA', 'en-GB', 'en-US'];

/** The user's own value is offered too, however it was set. */
const including = (current: string, usual: string[]): string[] => [...new Set([...usual, current])].filter(Boolean);

function describeLocale(locale: string): string {
  try {
    const name = new Intl.DisplayNames('en', { type: 'language', languageDisplay: 'standard' }).of(locale);
    return `${name}: ${new Date(2027, 11, 31).toLocaleDateString(locale)}`;
  } catch {
    return locale;
  }
}

export function ProfileSection(): ReactNode {
  const { me } = useSession();
  const saved = { name: me.name ?? '', aliases: me.aliases.join(', '), timeZone: me.timeZone, locale: me.locale ?? '' };
  const form = useForm(saved, (api, { name, aliases, timeZone, locale }) =>
    api('PUT /profile', {
      body: {
        name: name.trim() || undefined,
        aliases: aliases.split(/[\s,;]+/).filter(Boolean),
        timeZone,
        locale: locale || undefined,
      },
    }),
  );
  const bind = (
    name: keyof typeof saved,
  ): { value: string; onChange(event: unknown, data: { value: string }): void } => ({
    value: form.values[name],
    onChange: (_, { value }) => form.change({ [name]: value }),
  });

  return (
    <Section title="About you" about={`This mailbox belongs to ${me.email}.`} form={form}>
      <div className="field-pairs">
        <Field label="Name" hint="Tells Radar which asks are meant for you.">
          <Input {...bind('name')} maxLength={200} autoComplete="name" />
        </Field>
        <Field label="Other addresses" hint="With commas between them.">
          <Input {...bind('aliases')} type="email" multiple />
        </Field>
        <Field label="Time zone" hint="All times are shown in it.">
          <Select {...bind('timeZone')}>
            {including(me.timeZone, ZONES).map((zone) => (
              <option key={zone} value={zone}>
                {zone.replaceAll('_', ' ')}
              </option>
            ))}
          </Select>
        </Field>
        <Field label="Dates" hint="Settles what 04/05 means.">
          <Select {...bind('locale')}>
            <option value="">Ask me each time</option>
            {including(saved.locale, LOCALES).map((locale) => (
              <option key={locale} value={locale}>
                {describeLocale(locale)}
              </option>
            ))}
          </Select>
        </Field>
      </div>
    </Section>
  );
}

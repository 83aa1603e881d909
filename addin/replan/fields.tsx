import { Field, Input, Select } from '@fluentui/react-components';
import type { FormEvent, ReactNode } from 'react';
import type { Span } from '../../core/time/spans.ts';
import { fromWallClock } from '../wording/wall-clock.ts';

export type Typed = (name: string) => string;

/** Hands a form's values on, and clears it once they have been taken. */
export const submitting =
  (take: (typed: Typed) => Promise<boolean>) =>
  async (event: FormEvent<HTMLFormElement>): Promise<void> => {
    event.preventDefault();
    const form = event.currentTarget;
    const values = new FormData(form);
    if (await take((name) => String(values.get(name)))) form.reset();
  };

export function spanOf(typed: Typed, zone: string): Span {
  const instant = (name: string): string => {
    const [day = '', time = ''] = typed(name).split('T');
    return fromWallClock({ day, time }, zone);
  };
  return { start: instant('from'), end: instant('until') };
}

export const SpanFields = (): ReactNode => (
  <>
    <Field label="From">
      <Input type="datetime-local" name="from" required />
    </Field>
    <Field label="Until">
      <Input type="datetime-local" name="until" required />
    </Field>
  </>
);

export const Pick = ({
  label,
  name,
  options,
}: {
  label: string;
  name: string;
  options: [string, string][];
}): ReactNode => (
  <Field label={label}>
    <Select name={name} required>
      {options.map(([value, words]) => (
        <option key={value} value={value}>
          {words}
        </option>
      ))}
    </Select>
  </Field>
);

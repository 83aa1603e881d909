import { Field, Input, Textarea } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { useSession } from '../shell/session.ts';
import { addressesIn, type FieldName, type StepFields, withStart } from './step-fields.ts';

const LABELS: Record<FieldName, string> = {
  to: 'To',
  cc: 'Cc',
  attendees: 'Attendees',
  subject: 'Subject',
  start: 'Start',
  end: 'End',
  text: 'Text',
  note: 'Note',
};
const ADDRESS_FIELDS: FieldName[] = ['to', 'cc', 'attendees'];

/** What is wrong with one field, in words. */
export function faultIn(name: FieldName, fields: StepFields): string | undefined {
  const value = fields[name] ?? '';
  if (name === 'end' && value <= (fields.start ?? '')) return 'It must end after it starts.';
  if (!ADDRESS_FIELDS.includes(name)) return undefined;
  const addresses = addressesIn(value);
  const wrong = addresses.find((address) => !/^[^@<>]+@[^@<>]+$/.test(address));
  if (wrong) return `“${wrong}” is not a mail address.`;
  return name === 'to' && addresses.length === 0 ? 'Give at least one address.' : undefined;
}

export const namesIn = (fields: StepFields): FieldName[] => Object.keys(fields) as FieldName[];

export function StepForm({ fields, onEdit }: { fields: StepFields; onEdit(edits: StepFields): void }): ReactNode {
  const { timeZone } = useSession().me;
  return namesIn(fields).map((name) => {
    const isTime = name === 'start' || name === 'end';
    const bound = {
      value: fields[name],
      onChange: (_: unknown, { value }: { value: string }) =>
        onEdit(name === 'start' ? withStart(fields, value) : { [name]: value }),
    };
    const hint = name === 'end' ? `${timeZone.replaceAll('_', ' ')} time` : undefined;
    return (
      <Field key={name} label={LABELS[name]} hint={hint} validationMessage={faultIn(name, fields)}>
        {name === 'text' || name === 'note' ? (
          <Textarea {...bound} rows={name === 'text' ? 8 : 2} resize="vertical" />
        ) : (
          <Input {...bound} type={isTime ? 'datetime-local' : 'text'} required={isTime} />
        )}
      </Field>
    );
  });
}

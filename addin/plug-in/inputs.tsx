import { Field, Input, Select, Switch, Textarea } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import type { SchemaField } from '../../core/api/plug-ins.ts';
import type { Contents } from '../../core/task.ts';
import { useSession } from '../shell/session.ts';
import { type Typed, textOf } from './values.ts';

const INPUT_TYPES = {
  text: 'text',
  email: 'email',
  date: 'date',
  instant: 'datetime-local',
  number: 'number',
  integer: 'number',
} as const;

function Control({
  field,
  value,
  onType,
}: {
  field: SchemaField;
  value: string;
  onType(text: string): void;
}): ReactNode {
  const { kind, choices = [], required, min, max, initial } = field;
  const bound = { value, onChange: (_: unknown, data: { value: string }) => onType(data.value) };
  if (kind === 'boolean')
    return <Switch checked={value === 'true'} onChange={(_, { checked }) => onType(String(checked))} />;
  if (kind === 'list') return <Textarea {...bound} rows={3} resize="vertical" placeholder="One on each line" />;
  if (kind !== 'choice')
    return (
      <Input
        {...bound}
        {...{ required, min, max }}
        type={INPUT_TYPES[kind]}
        step={kind === 'number' ? 'any' : undefined}
      />
    );
  return (
    <Select {...bound} required={required}>
      {initial === undefined && <option value="">{required ? 'Choose…' : 'None'}</option>}
      {choices.map((choice) => (
        <option key={choice}>{choice}</option>
      ))}
    </Select>
  );
}

interface Props {
  fields: SchemaField[];
  values: Contents;
  typed: Typed;
  onType(typed: Typed): void;
}

/** A plug-in's fields, drawn from its schema. */
export function SchemaInputs({ fields, values, typed, onType }: Props): ReactNode {
  const { timeZone } = useSession().me;
  return fields
    .filter(({ readOnly }) => !readOnly)
    .map((field) => (
      <Field key={field.name} label={field.label} hint={field.hint}>
        <Control
          field={field}
          value={typed[field.name] ?? textOf(field, values, timeZone)}
          onType={(text) => onType({ ...typed, [field.name]: text })}
        />
      </Field>
    ));
}

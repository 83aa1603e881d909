import { Button, Field, Input, Select } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import type { FactView, Statement, Subject } from '../../../core/api/knowledge.ts';
import { describe, isProperty, propertiesOf } from '../../../core/properties.ts';
import { useCommand } from '../../api/hooks.ts';
import { useToast } from '../../shell/toast.tsx';
import { filterBy } from '../list.tsx';

const ZONES = ['UTC', ...Intl.supportedValuesOf('timeZone')];
const HINTS: Record<string, string> = {
  list: 'With commas between them.',
  person: 'A name or an address.',
  people: 'Names or addresses, with commas between them.',
};

/** What can be added, what identifies it, and the fact that it begins with. */
const NEW_SUBJECTS = [
  { kind: 'person', noun: 'A person', about: 'Address', property: 'name' },
  { kind: 'group', noun: 'A group', about: 'Group name', property: 'members' },
  { kind: 'room', noun: 'A room', about: 'Room address', property: 'room' },
] as const;

interface Closable {
  onClose(): void;
}

interface FormProps extends Closable, Omit<Statement, 'value'> {
  former?: FactView['value'];
  onSaved?(): void;
  /** Fields that come before the value. */
  children?: ReactNode;
}

function parsed(typed: string, input: string): Statement['value'] {
  if (input === 'number') return Number(typed);
  return input === 'list' || input === 'people' ? typed.split(/[,;]/).flatMap((item) => item.trim() || []) : typed;
}

function StatementForm({ former, onClose, onSaved, children, ...statement }: FormProps): ReactNode {
  const { busy, run } = useCommand();
  const toast = useToast();
  const { property } = statement;
  const [drafts, setDrafts] = useState<Record<string, string>>({});
  const typed = drafts[property] ?? [former ?? ''].flat().join(', ');
  const { label, input, hint } = isProperty(property)
    ? describe(property)
    : { label: 'Value', input: typeof former === 'number' ? 'number' : 'text', hint: undefined };
  const control = {
    value: typed,
    required: true,
    autoFocus: !children,
    onChange: (_: unknown, { value }: { value: string }) => setDrafts({ ...drafts, [property]: value }),
  };

  async function save(): Promise<void> {
    const body = { ...statement, value: parsed(typed, input) };
    if (busy || !(await run((api) => api('PUT /facts', { body })))) return;
    toast({ text: 'Saved' });
    onSaved?.();
    onClose();
  }

  return (
    <form
      className="card stack statement"
      aria-label="State a fact"
      onKeyDown={({ key }) => key === 'Escape' && onClose()}
      onSubmit={(event) => {
        event.preventDefault();
        void save();
      }}
    >
      {children}
      <Field label={label} hint={hint ?? HINTS[input]}>
        {input === 'zone' ? (
          <Select {...control}>
            {[...new Set([typed, ...ZONES])].map((zone) => (
              <option key={zone} value={zone}>
                {zone.replaceAll('_', ' ')}
              </option>
            ))}
          </Select>
        ) : (
          <Input {...control} type={input === 'number' ? 'number' : 'text'} step="any" />
        )}
      </Field>
      <div className="row">
        <Button type="submit" appearance="primary" disabledFocusable={busy}>
          Save
        </Button>
        <Button onClick={onClose}>Cancel</Button>
      </div>
    </form>
  );
}

export function Correction({ subject, fact, onClose }: Closable & { subject: Subject; fact: FactView }): ReactNode {
  const { kind, about } = subject;
  return <StatementForm kind={kind} about={about} property={fact.property} former={fact.value} onClose={onClose} />;
}

export function NewFact({ subject: { kind, about, facts }, onClose }: Closable & { subject: Subject }): ReactNode {
  const current = (name: string): FactView | undefined =>
    facts.find((fact) => fact.property === name && !fact.overruled && fact.source !== 'inferred');
  const properties = propertiesOf(kind);
  const [property, setProperty] = useState<string>(properties.slice(1).find((name) => !current(name)) ?? 'building');
  return (
    <StatementForm kind={kind} about={about} property={property} former={current(property)?.value} onClose={onClose}>
      <Field label="Kind of fact">
        <Select value={property} onChange={(_, { value }) => setProperty(value)}>
          {properties.map((name) => (
            <option key={name} value={name}>
              {describe(name).label}
            </option>
          ))}
        </Select>
      </Field>
    </StatementForm>
  );
}

export function NewSubject({ onClose }: Closable): ReactNode {
  const [chosen, choose] = useState('person');
  const [about, setAbout] = useState('');
  const { kind, property, about: label } = NEW_SUBJECTS.find((one) => one.kind === chosen) ?? NEW_SUBJECTS[0];
  const reveal = (): void => filterBy({ kind, search: about.trim() });
  return (
    <StatementForm kind={kind} about={about} property={property} onSaved={reveal} onClose={onClose}>
      <Field label="What to add">
        <Select value={kind} onChange={(_, { value }) => choose(value)}>
          {NEW_SUBJECTS.map((one) => (
            <option key={one.kind} value={one.kind}>
              {one.noun}
            </option>
          ))}
        </Select>
      </Field>
      <Field label={label}>
        <Input
          required
          type={kind === 'group' ? 'text' : 'email'}
          maxLength={200}
          value={about}
          onChange={(_, { value }) => setAbout(value)}
        />
      </Field>
    </StatementForm>
  );
}

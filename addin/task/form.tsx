import { Button, Field, Input, Select, Textarea } from '@fluentui/react-components';
import type { KeyboardEvent, ReactNode } from 'react';
import { useServing } from '../plug-in/hooks.ts';
import { SchemaInputs } from '../plug-in/inputs.tsx';
import { useSession } from '../shell/session.ts';
import { type Editable, type Edits, type Fields, fieldsOf } from './fields.ts';
import { TypeOptions } from './types.tsx';

interface Props {
  task: Editable;
  edits: Edits;
  submitLabel: string;
  busy: boolean;
  /** False for a draft that came back by itself, which must not take the keyboard. */
  takeFocus: boolean;
  onEdit(edits: Edits): void;
  onSubmit(): void;
  onCancel(): void;
}

export function TaskForm({ task, edits, submitLabel, busy, takeFocus, onEdit, onSubmit, onCancel }: Props): ReactNode {
  const { timeZone } = useSession().me;
  const fields = { ...fieldsOf(task, timeZone), ...edits };
  const { fieldsFor, plugInTypes } = useServing(task);
  const own = fieldsFor(fields.type);
  const bind = (name: keyof Fields): { value: string; onChange(event: unknown, data: { value: string }): void } => ({
    value: fields[name],
    onChange: (_, { value }) => onEdit({ ...edits, [name]: value }),
  });

  function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
    if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
    event.preventDefault();
    event.currentTarget.form?.requestSubmit();
  }

  return (
    <form
      className="stack"
      onKeyDown={({ key }) => key === 'Escape' && onCancel()}
      onSubmit={(event) => {
        event.preventDefault();
        if (!busy) onSubmit();
      }}
    >
      <Field label="Description">
        <Textarea
          {...bind('description')}
          required
          maxLength={500}
          rows={3}
          autoFocus={takeFocus}
          onKeyDown={submitOnEnter}
        />
      </Field>
      <Field label="Type">
        <Select {...bind('type')}>
          <TypeOptions current={task.type} others={plugInTypes} />
        </Select>
      </Field>
      <div className="due-fields">
        <Field label="Due">
          <Input {...bind('dueDay')} type="date" min="1970-01-01" max="2999-12-31" />
        </Field>
        <Field label="Time">
          <Input {...bind('dueTime')} type="time" disabled={!fields.dueDay} />
        </Field>
        <p className="quiet small">{timeZone.replaceAll('_', ' ')} time</p>
      </div>
      {fields.type === 'meeting' && (
        <>
          <Field label="Length in minutes">
            <Input {...bind('minutes')} type="number" min={1} />
          </Field>
          <Field label="Attendees" hint="A name or an address on each line">
            <Textarea {...bind('attendees')} rows={3} resize="vertical" />
          </Field>
        </>
      )}
      <SchemaInputs
        fields={own}
        values={fields.type === task.type ? task.contents : {}}
        typed={edits.plugIn?.type === fields.type ? edits.plugIn.typed : {}}
        onType={(typed) => onEdit({ ...edits, plugIn: { type: fields.type, fields: own, typed } })}
      />
      <div className="row wrap">
        <Button type="submit" appearance="primary" disabledFocusable={busy}>
          {submitLabel}
        </Button>
        <Button onClick={onCancel}>Cancel</Button>
      </div>
    </form>
  );
}

import { Button, Checkbox, Field, Input, Select } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import {
  cell,
  changedColumns,
  locateRows,
  nameOfRow,
  type Register,
  type Row,
  type RowChange,
} from '../../core/register.ts';
import type { Task } from '../../core/task.ts';
import { useCommand, useReply } from '../api/hooks.ts';
import { Loaded } from '../shell/states.tsx';
import './records.css';

interface Props {
  task: Task;
  onClose(): void;
}

/** `entry` is a row's place, `new`, or empty while none is picked. */
interface Filled {
  register: string;
  entry: string;
  values: Row;
  remove: boolean;
}

function startOf({ contents }: Task, registers: Register[]): Filled {
  const draft = contents.draft as { register: string; change?: RowChange } | undefined;
  const register = registers.find(({ id }) => id === draft?.register);
  const change = register && draft?.change;
  const blank = { register: (register ?? registers[0])?.id ?? '', entry: '', values: {}, remove: false };
  if (!change) return blank;
  const [at] = locateRows(register.rows, [change]);
  const values = Object.fromEntries(changedColumns(change).map((column) => [column, cell(change.after, column)]));
  return {
    ...blank,
    entry: at === -1 ? '' : String(at ?? 'new'),
    values: change.after ? values : {},
    remove: !change.after,
  };
}

function Form({ task, registers, onClose }: Props & { registers: Register[] }): ReactNode {
  const { busy, run } = useCommand();
  const [filled, setFilled] = useState(() => startOf(task, registers));
  const { register, entry, values, remove } = filled;
  const { columns = [], rows = [] } = registers.find(({ id }) => id === register) ?? {};
  const before = (entry && rows[Number(entry)]) || null;
  const typed = Object.fromEntries(Object.entries(values).map(([column, value]) => [column, value.trim()]));
  const whole = { ...(before ?? Object.fromEntries(columns.map((column) => [column, '']))), ...typed };
  const change = { before, after: before && remove ? null : whole, at: before ? Number(entry) : undefined };

  async function submit(): Promise<void> {
    if (await run((api) => api('POST /tasks/:id/record', { id: task.id, body: { register, change } }))) onClose();
  }

  return (
    <form
      className="record-form stack"
      aria-label="What should change"
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      <Field label="Register">
        <Select
          value={register}
          onChange={(_, { value }) => setFilled({ register: value, entry: '', values: {}, remove: false })}
        >
          {registers.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </Select>
      </Field>
      <Field label="Entry">
        <Select value={entry} onChange={(_, { value }) => setFilled({ ...filled, entry: value })}>
          <option value="">Choose one</option>
          <option value="new">A new entry</option>
          {[...rows.entries()].map(([place, row]) => (
            <option key={place} value={place}>
              {nameOfRow(row)}
            </option>
          ))}
        </Select>
      </Field>
      {before && (
        <Checkbox
          label="Remove this entry"
          checked={remove}
          onChange={() => setFilled({ ...filled, remove: !remove })}
        />
      )}
      {entry &&
        change.after &&
        columns.map((column) => (
          <Field key={column} label={column}>
            <Input
              value={cell({ ...before, ...values }, column)}
              onChange={(_, { value }) => setFilled({ ...filled, values: { ...values, [column]: value } })}
            />
          </Field>
        ))}
      <div className="row wrap">
        <Button type="submit" appearance="primary" disabled={busy || !entry || changedColumns(change).length === 0}>
          Use this
        </Button>
        <Button onClick={onClose}>Cancel</Button>
      </div>
    </form>
  );
}

export default function RecordForm(props: Props): ReactNode {
  return (
    <Loaded reply={useReply('GET /registers', {})} what="your registers">
      {({ registers }) => {
        const readable = registers.filter(({ problem }) => !problem);
        return readable.length > 0 ? (
          <Form {...props} registers={readable} />
        ) : (
          <p className="quiet">Radar has no register that it can read. Add the file on the console’s Registers page.</p>
        );
      }}
    </Loaded>
  );
}

import { Button, Field, Input, Select } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import { useCommand } from '../api/hooks.ts';

const PERIODS = { 7: 'The last week', 14: 'The last two weeks', 30: 'The last month', 91: 'The last quarter' };

export function StatusForm({ onKept }: { onKept(id: string): void }): ReactNode {
  const { busy, run } = useCommand();
  const [days, setDays] = useState(7);
  const [topic, setTopic] = useState('');
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        const body = { kind: 'status', days, topic } as const;
        if (!busy) void run(async (api) => onKept((await api('POST /briefings', { body })).id));
      }}
    >
      <div>
        <h2>Status for a manager or committee</h2>
        <p className="quiet">
          What is done, slipped, blocked and next. Private matters stay out, and nothing is sent until you say so.
        </p>
      </div>
      <div className="status-wish row wrap">
        <Field label="Period">
          <Select value={String(days)} onChange={(_, { value }) => setDays(Number(value))}>
            {Object.entries(PERIODS).map(([count, label]) => (
              <option key={count} value={count}>
                {label}
              </option>
            ))}
          </Select>
        </Field>
        <Field label="Topic, if only one" className="grow">
          <Input maxLength={200} value={topic} onChange={(_, { value }) => setTopic(value)} />
        </Field>
        <Button type="submit" appearance="primary" disabledFocusable={busy}>
          Draft it
        </Button>
      </div>
    </form>
  );
}

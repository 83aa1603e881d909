import { Button, Field, Input } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import type { Span } from '../../core/time/spans.ts';
import { useSession } from '../shell/session.ts';
import { fromWallClock, toWallClock } from '../wording/wall-clock.ts';
import { zoneInWords } from './day.ts';

interface Props {
  /** What the fields start from. */
  near?: Span;
  minutes: number;
  busy: boolean;
  onPick(time: Span): void;
  onCancel(): void;
}

export function OtherTime({ near, minutes, busy, onPick, onCancel }: Props): ReactNode {
  const { me, now } = useSession();
  const [clock, setClock] = useState(near ? toWallClock(near.start, me.timeZone) : { day: '', time: '' });
  const start = /^\d{4}-/.test(clock.day) && clock.time ? fromWallClock(clock, me.timeZone) : undefined;
  const passed = start !== undefined && start < now;

  return (
    <form
      className="stack other-time"
      aria-label="Another time"
      onKeyDown={({ key }) => key === 'Escape' && onCancel()}
      onSubmit={(event) => {
        event.preventDefault();
        if (start && !passed && !busy)
          onPick({ start, end: new Date(Date.parse(start) + minutes * 60_000).toISOString() });
      }}
    >
      <div className="due-fields">
        <Field label="Day">
          <Input
            type="date"
            required
            autoFocus
            max="9999-12-31"
            value={clock.day}
            onChange={(_, { value }) => setClock({ ...clock, day: value })}
          />
        </Field>
        <Field label="Start">
          <Input
            type="time"
            required
            value={clock.time}
            onChange={(_, { value }) => setClock({ ...clock, time: value })}
          />
        </Field>
        <p className={passed ? 'small danger' : 'small quiet'} aria-live="polite">
          {passed ? 'That time has passed.' : `${minutes} minutes, ${zoneInWords(me.timeZone)} time`}
        </p>
      </div>
      <div className="row wrap">
        <Button type="submit" disabledFocusable={busy || passed}>
          Try this time
        </Button>
        <Button appearance="subtle" onClick={onCancel}>
          Cancel
        </Button>
      </div>
    </form>
  );
}

import { Button, Input } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import type { Instant } from '../../core/time/instant.ts';
import { useSession } from '../shell/session.ts';
import { addDays, toWallClock } from '../wording/wall-clock.ts';
import { morningOf, snoozeTimes } from './snooze-times.ts';

export function SnoozeChoices({ onChoose }: { onChoose(until: Instant): void }): ReactNode {
  const { me, now, time } = useSession();
  const [day, setDay] = useState('');
  const tomorrow = addDays(toWallClock(now, me.timeZone).day, 1);

  return (
    <fieldset className="drawer snooze" aria-label="Snooze until">
      {snoozeTimes(now, me.timeZone).map(({ label, until }) => (
        <Button key={label} appearance="subtle" onClick={() => onChoose(until)}>
          {label} <span className="quiet small">{time.moment(until)}</span>
        </Button>
      ))}
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          onChoose(morningOf(day, me.timeZone));
        }}
      >
        <Input
          className="grow"
          type="date"
          aria-label="Another day"
          required
          min={tomorrow}
          max="2999-12-31"
          value={day}
          onChange={(_, { value }) => setDay(value)}
        />
        <Button type="submit">Set</Button>
      </form>
    </fieldset>
  );
}

import { Button } from '@fluentui/react-components';
import { TimerRegular } from '@fluentui/react-icons';
import { type ReactNode, useEffect, useState } from 'react';
import type { PlanView } from '../../core/api/actions.ts';
import { useCommand, useReply } from '../api/hooks.ts';
import { useToast } from '../shell/toast.tsx';
import './plan.css';

/** By the server's clock, since this computer's may be minutes out. */
function useSecondsUntil(instant: string): number {
  const { data, dataUpdatedAt } = useReply('GET /status', {});
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 250);
    return () => clearInterval(timer);
  }, []);
  const ahead = data ? Date.parse(data.now) - dataUpdatedAt : 0;
  return Math.max(0, Math.floor((Date.parse(instant) - now - ahead) / 1000));
}

function Countdown({ plan: { id, steps, startsAt, created } }: { plan: PlanView }): ReactNode {
  const seconds = useSecondsUntil(startsAt ?? created);
  const { busy, run } = useCommand();
  const toast = useToast();
  const callOff = (): Promise<boolean> =>
    run(async (api) => {
      await api('POST /plans/:id/refuse', { id });
      toast({ text: 'Called off' });
    });

  return (
    <div className="banner countdown">
      <TimerRegular />
      <p className="grow">
        <strong role="timer">
          In {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, '0')}
        </strong>{' '}
        <span role="status">
          {steps.flatMap(({ state, preview }) => (state === 'pending' ? `${preview}.` : [])).join(' ')}
        </span>
      </p>
      <Button size="small" disabledFocusable={busy} onClick={callOff}>
        Call off
      </Button>
    </div>
  );
}

/** What Radar is about to do by itself, while there is still time to stop it. */
export function Countdowns(): ReactNode {
  const plans = useReply('GET /plans', {}).data?.plans ?? [];
  return plans.map((plan) => plan.state === 'waiting' && <Countdown key={plan.id} plan={plan} />);
}

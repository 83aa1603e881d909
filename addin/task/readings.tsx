import { Button } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { useCommand, useReply } from '../api/hooks.ts';

/** Lets the user say that Radar took a name or a room wrongly. */
export function Readings({ taskId }: { taskId: string }): ReactNode {
  const readings = useReply('GET /tasks/:id/readings', { id: taskId }).data?.readings ?? [];
  const { busy, run } = useCommand();
  if (readings.length === 0) return null;
  return (
    <div className="row wrap">
      <span className="quiet small">A wrong guess?</span>
      {readings.map(({ id, what, objection }) => (
        <Button
          key={id}
          size="small"
          title={`Radar took ${what}`}
          disabledFocusable={busy}
          onClick={() => run((api) => api('POST /readings/:id/reject', { id }))}
        >
          {objection}
        </Button>
      ))}
    </div>
  );
}

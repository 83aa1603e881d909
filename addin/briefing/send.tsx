import { Button, Field, Input } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import type { BriefingView } from '../../core/api/briefings.ts';
import { linesOf } from '../../core/briefing.ts';
import { useCommand } from '../api/hooks.ts';
import { PlanBox } from '../plan/plan.tsx';
import { counted } from '../wording/numbers.ts';

export function SendBriefing({ briefing }: { briefing: BriefingView }): ReactNode {
  const { id, readers, planId, delivery } = briefing;
  const { busy, run } = useCommand();
  const [typed, setTyped] = useState(readers.join(', '));
  const withheld = linesOf(briefing).filter((line) => !line.leftOut && line.private).length;
  const to = typed.split(/[\s,;]+/).filter(Boolean);

  return (
    <div className="briefing-send stack">
      {planId ? (
        <PlanBox id={planId} />
      ) : (
        <form
          className="stack"
          onSubmit={(event) => {
            event.preventDefault();
            if (!busy) void run((api) => api('POST /briefings/:id/send', { id, body: { to } }));
          }}
        >
          <Field
            label="Mail it to"
            hint={withheld > 0 ? `Mail to anyone but you leaves out ${counted(withheld, 'private line')}.` : undefined}
          >
            <Input type="email" multiple required value={typed} onChange={(_, { value }) => setTyped(value)} />
          </Field>
          <Button type="submit" appearance="primary" disabledFocusable={busy}>
            Send
          </Button>
        </form>
      )}
      <p role="status">{!planId && delivery}</p>
    </div>
  );
}

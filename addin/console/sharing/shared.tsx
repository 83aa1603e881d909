import { Button } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import type { SharedTask, Sharer } from '../../../core/api/access.ts';
import { useCommand, useReply } from '../../api/hooks.ts';
import { useSession } from '../../shell/session.ts';
import { Loaded } from '../../shell/states.tsx';

/** A colleague's changes are not pushed to this user's pages. */
const REFRESH_MS = 30_000;

function Tasks({ id, may }: Sharer): ReactNode {
  const { time } = useSession();
  const { busy, run } = useCommand();
  const decide = ({ id: taskId, version }: SharedTask, keep: boolean) =>
    run((api) => api('POST /shared/:id/confirm', { id, body: { taskId, version, keep } }));
  return (
    <Loaded reply={useReply('GET /shared/:id/tasks', { id }, { refreshEveryMs: REFRESH_MS })} what="their tasks">
      {({ tasks }) => (
        <ul className="entries">
          {tasks.length === 0 && <li className="quiet">There is nothing to show.</li>}
          {tasks.map((task) => (
            <li key={task.id} className="stack">
              <div>
                <p>{task.title}</p>
                <p className="quiet small">
                  {[task.due && `Due ${time.moment(task.due)}`, task.unconfirmed && 'Not confirmed yet']
                    .filter(Boolean)
                    .join(' · ')}
                </p>
              </div>
              {task.unconfirmed && may.includes('confirm') && (
                <div className="row">
                  <Button size="small" appearance="primary" disabledFocusable={busy} onClick={() => decide(task, true)}>
                    Confirm
                  </Button>
                  <Button size="small" disabledFocusable={busy} onClick={() => decide(task, false)}>
                    Dismiss
                  </Button>
                </div>
              )}
            </li>
          ))}
        </ul>
      )}
    </Loaded>
  );
}

/** Nothing is read until the user opens it, since the colleague sees each look. */
function Colleague(sharer: Sharer): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{sharer.name ?? sharer.email}</summary>
      {open && <Tasks {...sharer} />}
    </details>
  );
}

export function SharedWithMe(): ReactNode {
  const people = useReply('GET /shared', {}).data?.people ?? [];
  if (people.length === 0) return null;
  return (
    <section className="surface stack">
      <div>
        <h2>Shared with you</h2>
        <p className="quiet">They can see when you have looked.</p>
      </div>
      {people.map((sharer) => (
        <Colleague key={sharer.id} {...sharer} />
      ))}
    </section>
  );
}

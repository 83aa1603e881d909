import { Button, Field, Select } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import type { Segment, Transformation } from '../../core/api/history.ts';
import type { Correction } from '../../core/api/tasks.ts';
import type { Task } from '../../core/task.ts';
import { useCommand, useReply } from '../api/hooks.ts';
import { useSession } from '../shell/session.ts';
import { Loaded } from '../shell/states.tsx';
import { useToast } from '../shell/toast.tsx';
import { correctionOf, type Edits } from '../task/fields.ts';
import { TaskForm } from '../task/form.tsx';
import { counted } from '../wording/numbers.ts';
import { bringIntoView } from './into-view.ts';

const WORDS: Record<Transformation, { offer: string; accept: string; done: string }> = {
  stop: { offer: 'Stop', accept: 'Stop it', done: 'Stopped' },
  undo: { offer: 'Undo', accept: 'Undo it', done: 'Undoing it' },
  retry: { offer: 'Try again', accept: 'Try it again', done: 'Radar is trying again' },
  revisit: { offer: 'Pick up', accept: 'Pick it up', done: 'Radar is carrying on from there' },
  replay: { offer: 'Repeat', accept: 'Repeat it', done: 'A new task has been started' },
};

const WEEKS = [1, 2, 4, 13];

/** Only what the user altered. The rest of the contents must be free to go back to how they were. */
function alterationsOf(task: Task, edits: Edits, zone: string): Correction {
  const { contents, ...fields } = correctionOf(task, edits, zone);
  if (!contents) return fields;
  return { ...fields, contents: Object.fromEntries(Object.entries(contents).filter(([field]) => field in edits)) };
}

interface CostProps {
  segment: Segment;
  how: Transformation;
  onClose(): void;
}

/** The true cost, and the way to accept it. Nothing happens before that. */
export function Cost({ segment: { id, taskId }, how, onClose }: CostProps): ReactNode {
  const { timeZone } = useSession().me;
  const { busy, run } = useCommand();
  const toast = useToast();
  const cost = useReply('GET /history/:id/cost', { id, query: { how } });
  const task = useReply('GET /tasks/:id', { id: taskId }).data;
  const [weeks, setWeeks] = useState(4);
  const [edits, setEdits] = useState<Edits | null>(null);

  function accept(seal: string): void {
    const changes = task && edits ? alterationsOf(task, edits, timeZone) : undefined;
    void run(async (api) => {
      await api('POST /history/:id/transform', { id, body: { how, seal, weeks, changes } });
      onClose();
      toast({ text: WORDS[how].done });
    });
  }

  return (
    <fieldset className="question cost" aria-label="What this will do">
      <Loaded reply={cost} what="what this would do">
        {({ lines, seal }) => (
          <>
            <ul aria-live="polite">
              {lines.map((line) => (
                <li key={line}>{line}</li>
              ))}
            </ul>
            {how === 'replay' && (
              <Field label="When">
                <Select value={weeks} onChange={(_, { value }) => setWeeks(Number(value))}>
                  {WEEKS.map((count) => (
                    <option key={count} value={count}>
                      {counted(count, 'week')} after the first
                    </option>
                  ))}
                </Select>
              </Field>
            )}
            {task && edits ? (
              <TaskForm
                task={task}
                edits={edits}
                submitLabel={WORDS[how].accept}
                busy={busy}
                takeFocus
                onEdit={setEdits}
                onSubmit={() => accept(seal)}
                onCancel={onClose}
              />
            ) : (
              <div ref={bringIntoView} className="row wrap">
                <Button appearance="primary" disabledFocusable={busy} onClick={() => accept(seal)}>
                  {WORDS[how].accept}
                </Button>
                <Button onClick={onClose}>Leave it</Button>
                {(how === 'retry' || how === 'replay') && (
                  <Button appearance="subtle" onClick={() => setEdits({})}>
                    With changes…
                  </Button>
                )}
              </div>
            )}
          </>
        )}
      </Loaded>
    </fieldset>
  );
}

/** The ways to go back on a segment. `onLeave` is called before a button that has the keyboard goes away. */
export function Transformations({ segment, onLeave }: { segment: Segment; onLeave(): void }): ReactNode {
  const [chosen, setChosen] = useState<Transformation | null>(null);

  function close(): void {
    onLeave();
    setChosen(null);
  }

  return (
    <>
      <div className="row wrap transformations">
        {segment.can.map((how) => (
          <Button
            key={how}
            size="small"
            aria-expanded={chosen === how}
            onClick={() => setChosen(chosen === how ? null : how)}
          >
            {WORDS[how].offer}
          </Button>
        ))}
      </div>
      {chosen && segment.can.includes(chosen) && <Cost key={chosen} segment={segment} how={chosen} onClose={close} />}
    </>
  );
}

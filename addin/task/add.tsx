import { Button } from '@fluentui/react-components';
import { AddRegular } from '@fluentui/react-icons';
import { type ReactNode, useState } from 'react';
import { useCommand } from '../api/hooks.ts';
import { useSession } from '../shell/session.ts';
import { useToast } from '../shell/toast.tsx';
import { useDraft } from './draft.ts';
import { BLANK_TASK, correctionOf, type Edits } from './fields.ts';
import { TaskForm } from './form.tsx';

const LONGEST_DESCRIPTION = 500;
const LONGEST_EVIDENCE = 2000;

interface Props {
  /** The message that it belongs to, if any. */
  sourceId?: string;
  /** Text that the user has selected in that message. */
  selection?: string;
  /** What a half-typed task is kept under, where there is no message. */
  name?: string;
  type?: string;
}

/** A button that opens into the form for a task that Radar missed. */
export function AddTask({ sourceId, selection = '', name = sourceId, type = BLANK_TASK.type }: Props): ReactNode {
  const { me } = useSession();
  const { busy, run } = useCommand();
  const toast = useToast();
  const [draft, setDraft] = useDraft<{ edits: Edits; quote: string }>(`new.${name ?? ''}`);
  const [usedHere, setUsedHere] = useState(false);

  function start(): void {
    setUsedHere(true);
    setDraft({
      edits: { type, description: selection.slice(0, LONGEST_DESCRIPTION) },
      quote: selection.slice(0, LONGEST_EVIDENCE),
    });
  }

  if (!draft) {
    return (
      <Button
        className="add-task"
        appearance={selection ? 'primary' : 'subtle'}
        icon={<AddRegular />}
        autoFocus={usedHere}
        // Pressing it must not clear the selection that it is about to use.
        onMouseDown={(event) => event.preventDefault()}
        onClick={start}
      >
        {selection ? 'Add a task from the selection' : 'Add a task'}
      </Button>
    );
  }

  const { edits, quote } = draft;
  const add = (): Promise<boolean> =>
    run(async (api) => {
      const task = { ...BLANK_TASK, ...correctionOf(BLANK_TASK, edits, me.timeZone) };
      await api('POST /tasks', {
        body: { ...task, sourceId, evidence: quote ? [quote] : [] },
      });
      setDraft(null);
      toast({ text: 'Task added' });
    });

  return (
    <section className="card task" aria-label="New task">
      <strong>New task</strong>
      {quote && <blockquote>{quote}</blockquote>}
      <TaskForm
        task={BLANK_TASK}
        edits={edits}
        submitLabel="Add"
        busy={busy}
        takeFocus={usedHere}
        onEdit={(next) => setDraft({ edits: next, quote })}
        onSubmit={add}
        onCancel={() => setDraft(null)}
      />
    </section>
  );
}

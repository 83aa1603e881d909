import { EditRegular, HistoryRegular, PinFilled, PinRegular, QuestionCircleRegular } from '@fluentui/react-icons';
import { type ReactNode, useRef, useState } from 'react';
import type { Question } from '../../core/dialog.ts';
import type { Person } from '../../core/person.ts';
import type { Task } from '../../core/task.ts';
import { isOpen } from '../../core/task-states.ts';
import { Why } from '../history/why.tsx';
import { LetterOfTask } from '../letter/of-task.tsx';
import { MeetingTimes } from '../meeting/times.tsx';
import { TaskInOutlook } from '../plan/by-hand.tsx';
import { UnderWay } from '../plan/under-way.tsx';
import { RecordOfTask } from '../records/of-task.tsx';
import { ReplanOfTask } from '../replan/of-task.tsx';
import { IconButton } from '../shell/icon-button.tsx';
import { useKeys } from '../shell/keys.ts';
import { useSession } from '../shell/session.ts';
import { percent } from '../wording/numbers.ts';
import { type AnswerListener, useTaskActions } from './actions.ts';
import { BlockChoices, canBlockTime } from './block-time.tsx';
import { TaskButtons } from './buttons.tsx';
import { useDraft } from './draft.ts';
import { TaskFacts } from './facts.tsx';
import { correctionOf, type Edits } from './fields.ts';
import { TaskForm } from './form.tsx';
import { TaskHistory } from './history.tsx';
import { QuestionBox } from './question.tsx';
import { Readings } from './readings.tsx';
import { SnoozeChoices } from './snooze.tsx';
import { isBooked, standingOf } from './standing.ts';
import { TypeTag } from './types.tsx';
import { UndoTask } from './undo.tsx';

interface Props {
  task: Task;
  /** Open questions, about any task. The card shows its own. */
  questions?: Question[];
  people?: Person[];
  /** Answer by single keys. For one card on a page at most. */
  keys?: boolean;
  /** False where the page shows a meeting's times itself. */
  times?: boolean;
  onAnswer?: AnswerListener;
}

type Drawer = 'why' | 'history' | 'snooze' | 'block' | 'undo';

/** One task and all that the user can do with it. Give it the task's id as its `key`. */
export function TaskCard({
  task,
  questions = [],
  people = [],
  keys = false,
  times = true,
  onAnswer,
}: Props): ReactNode {
  const { me } = useSession();
  const card = useRef<HTMLElement>(null);
  const [edits, setEdits] = useDraft<Edits>(task.id);
  const [openedHere, setOpenedHere] = useState(false);
  const [drawer, setDrawer] = useState<Drawer | null>(null);
  const actions = useTaskActions(task, onAnswer);

  const standing = standingOf(task);
  const unconfirmed = standing === 'unconfirmed';
  const open = isOpen(task.state);
  const editing = open && edits !== null;
  const asked = questions.filter(({ taskId, kind }) => taskId === task.id && kind !== 'confirm-task');

  const toggle = (which: Drawer): void => setDrawer(drawer === which ? null : which);
  /** The control that was used is about to go, and the keyboard must keep its place. */
  const keepFocus = (): void => card.current?.focus({ preventScroll: true });

  function closeDrawer(): void {
    keepFocus();
    setDrawer(null);
  }

  function edit(): void {
    setOpenedHere(true);
    setEdits(edits ?? {});
  }

  function stopEditing(): void {
    keepFocus();
    setEdits(null);
  }

  async function save(): Promise<void> {
    const changes = correctionOf(task, edits ?? {}, me.timeZone);
    const changed = Object.keys(changes).length > 0;
    const saved = unconfirmed ? actions.confirm(changed ? changes : undefined) : !changed || actions.correct(changes);
    if (await saved) stopEditing();
  }

  const ready = keys && !actions.busy && !editing;
  useKeys({
    y: ready && standing !== 'open' && (() => (unconfirmed ? actions.confirm() : actions.reopen())),
    n: ready && open && actions.dismiss,
    d: ready && open && actions.done,
    e: keys && open && edit,
  });

  return (
    <article
      ref={card}
      className="card task"
      data-standing={isBooked(task) ? 'booked' : standing}
      aria-label={task.description}
      tabIndex={-1}
    >
      <div className="row wrap">
        <TypeTag type={task.type} />
        {task.confidence < 1 && <span className="quiet small">{percent(Math.min(task.confidence, 0.99))} sure</span>}
        <span className="icons">
          {open && !editing && (
            <IconButton
              icon={task.pinned ? PinFilled : PinRegular}
              label={task.pinned ? 'Unpin' : 'Pin to the top'}
              disabled={actions.busy}
              onClick={() => actions.pin(!task.pinned)}
            />
          )}
          {open && !editing && <IconButton icon={EditRegular} label="Edit" onClick={edit} />}
          <IconButton
            icon={QuestionCircleRegular}
            label="Why this task?"
            expanded={drawer === 'why'}
            onClick={() => toggle('why')}
          />
          <IconButton
            icon={HistoryRegular}
            label="History"
            expanded={drawer === 'history'}
            onClick={() => toggle('history')}
          />
        </span>
      </div>
      {!editing && <h3>{task.description}</h3>}
      {task.evidence.length > 0 && <blockquote>{task.evidence.join(' ')}</blockquote>}
      {editing ? (
        <TaskForm
          task={task}
          edits={edits}
          submitLabel={unconfirmed ? 'Save and confirm' : 'Save'}
          busy={actions.busy}
          takeFocus={openedHere}
          onEdit={setEdits}
          onSubmit={save}
          onCancel={stopEditing}
        />
      ) : (
        <>
          <TaskFacts task={task} people={people} asking={asked.length > 0} />
          <LetterOfTask task={task} />
          <ReplanOfTask task={task} />
          {asked.map((question) => (
            <QuestionBox key={question.id} question={question} onAnswer={keepFocus} />
          ))}
          {times && <MeetingTimes task={task} />}
          <RecordOfTask task={task} />
          {asked.some(({ planId }) => planId) && <Readings taskId={task.id} />}
          {standing === 'open' && !asked.some(({ planId }) => planId) && (
            <UnderWay taskId={task.id}>
              <TaskInOutlook task={task} />
            </UnderWay>
          )}
          <TaskButtons
            task={task}
            actions={actions}
            snoozing={drawer === 'snooze'}
            onSnooze={() => toggle('snooze')}
            blocking={drawer === 'block'}
            onBlock={() => toggle('block')}
            undoing={drawer === 'undo'}
            onUndo={() => toggle('undo')}
            onLeave={keepFocus}
          />
        </>
      )}
      {drawer === 'snooze' && open && !editing && (
        <SnoozeChoices
          onChoose={(until) => {
            closeDrawer();
            void actions.snooze(until);
          }}
        />
      )}
      {drawer === 'block' && canBlockTime(task) && !editing && (
        <BlockChoices
          task={task}
          onChoose={(blockMinutes) => {
            closeDrawer();
            void actions.correct({ contents: { ...task.contents, blockMinutes } });
          }}
        />
      )}
      {drawer === 'undo' && isBooked(task) && <UndoTask id={task.id} onClose={closeDrawer} />}
      {drawer === 'why' && (
        <div className="drawer stack">
          <Why id={`task:${task.id}`} />
          {open && task.rankedFor && <p className="quiet small">Priority: {task.rankedFor}</p>}
        </div>
      )}
      {drawer === 'history' && <TaskHistory id={task.id} />}
    </article>
  );
}

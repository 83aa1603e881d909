import { EyeOffRegular, MailCheckmarkRegular } from '@fluentui/react-icons';
import type { ReactNode } from 'react';
import type { MessageView } from '../../core/api/mail.ts';
import type { Task } from '../../core/task.ts';
import { useReply } from '../api/hooks.ts';
import { CatchUp } from '../briefing/catch-up.tsx';
import { AskWhy } from '../history/why.tsx';
import { Empty, Loaded } from '../shell/states.tsx';
import { AddTask } from '../task/add.tsx';
import { TaskCard } from '../task/card.tsx';
import { standingOf } from '../task/standing.ts';
import { counted } from '../wording/numbers.ts';
import './pane.css';

function NoTasks({ message: { status, explanation } }: { message: MessageView }): ReactNode {
  const unread = status === 'not-analysed';
  return (
    <Empty
      icon={unread ? EyeOffRegular : MailCheckmarkRegular}
      title={unread ? 'Radar could not read this' : 'No task in this message'}
    >
      <span className="line">{explanation}</span>
      {unread ? 'Read it yourself: it may ask something of you.' : 'If Radar missed one, add it.'}
    </Empty>
  );
}

function MessageTasks({ message, selection }: { message: MessageView; selection?: string }): ReactNode {
  const { tasks, laterTasks, threadTasks, questions, explanation } = message;
  const people = [message.from, ...message.to, ...message.cc];
  const card = (task: Task): ReactNode => <TaskCard key={task.id} task={task} questions={questions} people={people} />;
  const unconfirmed = tasks.filter((task) => standingOf(task) === 'unconfirmed').length;
  const threadHasQuestion = threadTasks.some((task) => questions.some(({ taskId }) => taskId === task.id));

  return (
    <div className="pane stack">
      {laterTasks.length > 0 && <h2>Since this was booked</h2>}
      {laterTasks.map(card)}
      <div className={tasks.length > 0 ? 'row' : 'visually-hidden'}>
        <h2 className="grow">{tasks.length > 0 ? `${counted(tasks.length, 'task')} in this message` : 'Tasks'}</h2>
        {unconfirmed > 0 && <span className="quiet small">{unconfirmed} to confirm</span>}
      </div>
      {tasks.length === 0 ? <NoTasks message={message} /> : explanation && <p className="quiet">{explanation}</p>}
      {tasks.map(card)}
      <AddTask sourceId={message.id} selection={selection} />
      <AskWhy id={`mail:${message.id}`} label={tasks.length === 0 ? 'Why no task?' : 'Why no other task?'} />
      {threadTasks.length > 0 && (
        <details open={tasks.length === 0 || threadHasQuestion}>
          <summary>{counted(threadTasks.length, 'open task')} elsewhere in this conversation</summary>
          <div className="stack">{threadTasks.map(card)}</div>
        </details>
      )}
      {message.threadLength > 1 && <CatchUp messageId={message.id} count={message.threadLength} />}
    </div>
  );
}

/** Radar's view of one message. Nothing in it outlives a change of message. */
export function Pane({ messageId, selection }: { messageId: string; selection?: string }): ReactNode {
  const reply = useReply('GET /messages/:id', { id: messageId });
  return (
    <Loaded reply={reply} what="this message’s tasks">
      {(message) => <MessageTasks key={message.id} message={message} selection={selection} />}
    </Loaded>
  );
}

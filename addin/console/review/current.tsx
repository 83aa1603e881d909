import type { ReactNode } from 'react';
import type { Task } from '../../../core/task.ts';
import { useReply } from '../../api/hooks.ts';
import { MeetingTimes } from '../../meeting/times.tsx';
import { Loaded } from '../../shell/states.tsx';
import type { AnswerListener } from '../../task/actions.ts';
import { TaskCard } from '../../task/card.tsx';
import { QuestionBox } from '../../task/question.tsx';
import { Source } from '../tasks/source.tsx';
import type { Entry } from './queue.ts';

/** An answered question has left the server's list, so its task is fetched as it now stands. */
function Revisited({ task: { id }, onAnswer }: { task: Task; onAnswer?: AnswerListener }): ReactNode {
  const reply = useReply('GET /tasks/:id', { id });
  return (
    <Loaded reply={reply} what="this task">
      {(task) => <TaskCard task={task} keys={Boolean(onAnswer)} onAnswer={onAnswer} />}
    </Loaded>
  );
}

/** The question in hand, its task, and the mail behind it. */
export function Current({
  entry: { question, answer },
  onAnswer,
  onRevise,
}: {
  entry: Entry;
  onAnswer: AnswerListener;
  onRevise(): void;
}): ReactNode {
  const { task } = question;
  const confirming = question.kind === 'confirm-task' && task !== null;
  const onTaskAnswer = confirming ? onAnswer : undefined;
  const prompt = confirming ? 'Is this a task of yours?' : 'Radar has a question';

  return (
    <>
      <div className="stack">
        <h2>{answer ? `Your answer: ${answer}` : prompt}</h2>
        {answer && confirming && <p className="quiet">If that was a slip, answer again.</p>}
        {!answer && !confirming && <QuestionBox question={question} keys onAnswer={onAnswer} />}
        {task && !answer && <MeetingTimes task={task} onPick={onRevise} />}
        {task && answer && <Revisited task={task} onAnswer={onTaskAnswer} />}
        {task && !answer && <TaskCard task={task} keys={confirming} times={false} onAnswer={onTaskAnswer} />}
      </div>
      {task?.sourceId && <Source id={task.sourceId} />}
    </>
  );
}

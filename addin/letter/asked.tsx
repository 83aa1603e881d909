import type { ReactNode } from 'react';
import { letterFormSchema } from '../../core/interactive-letter.ts';
import type { Task } from '../../core/task.ts';
import { isOpen } from '../../core/task-states.ts';
import { AnswerForm, inWords } from './answer-form.tsx';

/** A colleague's questions: a form while they are open, and then what the user answered. */
export default function Asked({ task }: { task: Task }): ReactNode {
  const form = letterFormSchema.safeParse(task.contents).data;
  if (!form) return null;
  const { intro, questions, answers } = form;
  if (isOpen(task.state)) {
    return (
      <>
        {intro && <blockquote>{intro}</blockquote>}
        <AnswerForm taskId={task.id} title="Your answers" questions={questions} answers={answers} />
      </>
    );
  }
  return (
    <dl className="stack">
      {[...questions.entries()].map(([index, question]) => {
        const answer = answers[index] ?? null;
        return (
          <div key={index}>
            <dt className="quiet small">{question.text}</dt>
            <dd>{answer === null ? '–' : inWords(question, answer)}</dd>
          </div>
        );
      })}
    </dl>
  );
}

import { DismissRegular } from '@fluentui/react-icons';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useReply } from '../api/hooks.ts';
import { IconButton } from '../shell/icon-button.tsx';
import { PromptBar } from '../shell/prompt.tsx';
import { QuestionBox } from '../task/question.tsx';

function Questions({ ids, onClose }: { ids: string[]; onClose(): void }): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);
  const open = useReply('GET /review', {}).data?.questions.filter(({ id }) => ids.includes(id));
  const allAnswered = open?.length === 0;

  useEffect(() => heading.current?.focus(), []);
  useEffect(() => {
    if (allAnswered) onClose();
  }, [allAnswered, onClose]);

  return (
    <section className="pane stack prompted" aria-label="Radar’s questions">
      <div className="row">
        <h2 ref={heading} tabIndex={-1} className="grow">
          Radar’s questions
        </h2>
        <IconButton icon={DismissRegular} label="Close the questions" onClick={onClose} />
      </div>
      {open?.map((question) => (
        <div key={question.id} className="card stack">
          {question.task && <h3>{question.task.description}</h3>}
          <QuestionBox question={question} />
        </div>
      ))}
    </section>
  );
}

/** The prompt, whose questions are answered here so that the user need not leave Outlook. */
export function Prompted(): ReactNode {
  const [ids, setIds] = useState<string[] | null>(null);
  return (
    <>
      <PromptBar urgentOnly={ids !== null} onAnswer={({ questions }) => setIds(questions.map(({ id }) => id))} />
      {ids && <Questions ids={ids} onClose={() => setIds(null)} />}
    </>
  );
}

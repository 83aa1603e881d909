import { Button } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import type { Choice, Question, REFUSE } from '../../core/dialog.ts';
import { useCommand } from '../api/hooks.ts';
import { AskWhy } from '../history/why.tsx';
import { PlanBox } from '../plan/plan.tsx';
import { useKeys } from '../shell/keys.ts';
import type { AnswerListener } from './actions.ts';

const REFUSAL: Choice & { id: typeof REFUSE } = { id: 'no', label: 'None of these' };

interface Props {
  question: Question;
  /** Number the choices, and let their digits choose them. */
  keys?: boolean;
  onAnswer?: AnswerListener;
}

function Choices({ question: { id, text, choices }, keys, onAnswer }: Props): ReactNode {
  const { busy, run } = useCommand();
  const offered = choices.some((choice) => choice.id === REFUSAL.id) ? choices : [...choices, REFUSAL];

  function choose(choice: Choice): void {
    const worked = run((api) => api('POST /questions/:id/answer', { id, body: { choice: choice.id } }));
    onAnswer?.(choice.label, worked);
  }

  useKeys(Object.fromEntries(offered.map((choice, index) => [index + 1, keys && !busy && (() => choose(choice))])));

  return (
    <fieldset className="question" aria-label={text}>
      <p>{text}</p>
      <div className="row wrap">
        {offered.map((choice, index) => (
          <Button key={choice.id} disabledFocusable={busy} onClick={() => choose(choice)}>
            {keys && <kbd>{index + 1}</kbd>}
            {choice.label}
          </Button>
        ))}
      </div>
    </fieldset>
  );
}

export function QuestionBox({ question, ...props }: Props): ReactNode {
  return (
    <>
      {question.planId ? <PlanBox id={question.planId} {...props} /> : <Choices question={question} {...props} />}
      <AskWhy key={`why ${question.id}`} id={`question:${question.id}`} label="Why does Radar ask?" headed={false} />
    </>
  );
}

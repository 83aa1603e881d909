import { Button, Field, Input, Select, Textarea } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import {
  type Answer,
  type Answers,
  allowedBy,
  LETTER_LIMITS,
  type LetterQuestion,
  spokenDay,
} from '../../core/interactive-letter.ts';
import { capitalised } from '../../core/names.ts';
import { useCommand } from '../api/hooks.ts';
import { useDraft } from '../task/draft.ts';
import './letter.css';

export const inWords = ({ kind }: LetterQuestion, answer: Answer): string =>
  kind === 'date' ? spokenDay(String(answer)) : String(answer);

interface FieldProps {
  question: LetterQuestion;
  required: boolean;
  value: string;
  onChange(event: unknown, data: { value: string }): void;
}

function Control({ question, ...bound }: FieldProps): ReactNode {
  switch (question.kind) {
    case 'choice':
      return (
        <Select {...bound}>
          <option value="" />
          {question.options.map((option) => (
            <option key={option} value={option}>
              {option}
            </option>
          ))}
        </Select>
      );
    case 'date':
      return <Input {...bound} type="date" min={question.min} max={question.max ?? '9999-12-31'} />;
    case 'number':
      return <Input {...bound} type="number" min={question.min} max={question.max} step={question.whole ? 1 : 'any'} />;
    case 'text':
      return <Textarea {...bound} maxLength={LETTER_LIMITS.answer} resize="vertical" />;
  }
}

const hintFor = (question: LetterQuestion): string | undefined =>
  'min' in question || 'max' in question ? capitalised(allowedBy(question)) : undefined;

interface Props {
  taskId: string;
  title: string;
  questions: LetterQuestion[];
  answers: Answers;
  /** Whose answers these are, when the user types in someone else's. They may then have gaps. */
  email?: string;
  onClose?(): void;
}

export function AnswerForm({ taskId, title, questions, answers, email, onClose }: Props): ReactNode {
  const { busy, run } = useCommand();
  const [typed, setTyped] = useDraft<Record<number, string>>(`answers.${taskId}.${email ?? ''}`);
  const shown = (index: number): string => typed?.[index] ?? String(answers[index] ?? '');

  function close(): void {
    setTyped(null);
    onClose?.();
  }

  async function submit(): Promise<void> {
    const given = questions.map(({ kind }, index) => {
      const value = shown(index).trim();
      return value === '' ? null : kind === 'number' ? Number(value) : value;
    });
    if (await run((api) => api('POST /letters/:id/answers', { id: taskId, body: { email, answers: given } }))) close();
  }

  return (
    <form
      className="question letter-form"
      aria-label={title}
      onSubmit={(event) => {
        event.preventDefault();
        if (!busy) void submit();
      }}
    >
      <strong>{title}</strong>
      {[...questions.entries()].map(([index, question]) => (
        <Field key={index} label={`${question.text}${question.optional ? ' (optional)' : ''}`} hint={hintFor(question)}>
          <Control
            question={question}
            required={!email && !question.optional}
            value={shown(index)}
            onChange={(_, { value }) => setTyped({ ...typed, [index]: value })}
          />
        </Field>
      ))}
      <div className="row wrap">
        <Button type="submit" appearance="primary" disabledFocusable={busy}>
          {email ? 'Save' : 'Send my answers'}
        </Button>
        {onClose && <Button onClick={close}>Cancel</Button>}
      </div>
    </form>
  );
}

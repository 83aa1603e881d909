import { Button, Field, Input, Textarea } from '@fluentui/react-components';
import { AddRegular } from '@fluentui/react-icons';
import { type ReactNode, useState } from 'react';
import { LETTER, LETTER_LIMITS, letterSchema } from '../../../core/interactive-letter.ts';
import { useCommand, useReply } from '../../api/hooks.ts';
import { useSession } from '../../shell/session.ts';
import { useDraft } from '../../task/draft.ts';
import { BLANK_TASK, correctionOf } from '../../task/fields.ts';
import { blankQuestion, QuestionEditor, questionOf, type TypedQuestion } from './question-editor.tsx';
import './letters.css';

const BLANK = { to: '', subject: '', intro: '', dueDay: '', questions: [blankQuestion(0)] };

/** Takes addresses as they are pasted from Outlook too: `Tran, Bo <bo@…>; …`. */
const addressesIn = (text: string): string[] =>
  text
    .replace(/[^;<>@\n]*<([^<>]*)>/g, ' $1 ')
    .split(/[\s,;]+/)
    .filter(Boolean);

export default function Compose({ onStarted }: { onStarted(taskId: string): void }): ReactNode {
  const { me } = useSession();
  const { busy, run } = useCommand();
  const [draft, setDraft] = useDraft<typeof BLANK>('letter');
  const sendsAtOnce = useReply('GET /settings', {}).data?.autonomy.send === 'auto';
  const [tried, setTried] = useState(false);
  const typed = draft ?? BLANK;
  const { questions, subject, dueDay } = typed;
  const to = addressesIn(typed.to.replace(/(@[^\s,;<>]+)[, ]/g, '$1;'));
  const checked = letterSchema.safeParse({ ...typed, to, questions: questions.map(questionOf) });

  function faultAt(...place: (string | number)[]): string | undefined {
    const issue = checked.error?.issues.find(({ path }) => place.every((step, depth) => path[depth] === step));
    const address = place[0] === 'to' && to[Number(issue?.path[1])];
    return tried && issue ? `${issue.message}${address ? `: ${address}` : ''}` : undefined;
  }

  const setQuestions = (next: TypedQuestion[]): void => setDraft({ ...typed, questions: next });
  const bind = (name: 'to' | 'subject' | 'intro' | 'dueDay') => ({
    value: typed[name],
    onChange: (_: unknown, { value }: { value: string }): void => setDraft({ ...typed, [name]: value }),
  });

  function start(): void {
    setTried(true);
    if (!checked.success || busy) return;
    const { due } = correctionOf(BLANK_TASK, { dueDay }, me.timeZone);
    const body = { type: LETTER, description: `Gather answers: ${subject.trim()}`, due, contents: checked.data };
    void run(async (api) => {
      const { id } = await api('POST /tasks', { body });
      setDraft(null);
      onStarted(id);
    });
  }

  return (
    <form
      className="surface stack"
      aria-label="New letter"
      onSubmit={(event) => {
        event.preventDefault();
        start();
      }}
    >
      <h2>New letter</h2>
      <Field
        label="To"
        hint="Addresses, with commas between. Everyone gets the same mail."
        validationMessage={faultAt('to')}
      >
        <Textarea {...bind('to')} required resize="vertical" />
      </Field>
      <div className="letter-fields">
        <Field label="Subject" className="letter-wide" validationMessage={faultAt('subject')}>
          <Input {...bind('subject')} required maxLength={200} />
        </Field>
        <Field label="Answer by, if it matters">
          <Input {...bind('dueDay')} type="date" min="1970-01-01" max="2999-12-31" />
        </Field>
      </div>
      <Field label="A few words above the questions, if you like">
        <Textarea {...bind('intro')} maxLength={2000} resize="vertical" />
      </Field>
      {questions.map((question, index) => (
        <QuestionEditor
          key={question.id}
          question={question}
          number={index + 1}
          fault={faultAt('questions', index)}
          onEdit={(changes) => setQuestions(questions.map((one) => (one === question ? { ...one, ...changes } : one)))}
          onRemove={questions.length > 1 ? () => setQuestions(questions.filter((one) => one !== question)) : undefined}
        />
      ))}
      {tried && !checked.success && <p className="danger">Nothing is sent until what is marked above is corrected.</p>}
      <div className="row wrap">
        <Button
          icon={<AddRegular />}
          disabled={questions.length >= LETTER_LIMITS.questions}
          onClick={() => setQuestions([...questions, blankQuestion((questions.at(-1)?.id ?? 0) + 1)])}
        >
          Add a question
        </Button>
        <span className="grow" />
        <Button type="submit" appearance="primary" disabledFocusable={busy}>
          {sendsAtOnce ? 'Send' : 'Write the mail'}
        </Button>
      </div>
    </form>
  );
}

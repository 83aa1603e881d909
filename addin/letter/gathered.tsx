import { Button } from '@fluentui/react-components';
import { ArrowDownloadRegular, EditRegular } from '@fluentui/react-icons';
import { type ReactNode, useState } from 'react';
import {
  type LetterQuestion,
  type LetterRow,
  letterSchema,
  STANDINGS,
  tableOf,
} from '../../core/interactive-letter.ts';
import type { Task } from '../../core/task.ts';
import { useCommand } from '../api/hooks.ts';
import { IconButton } from '../shell/icon-button.tsx';
import { AnswerForm, inWords } from './answer-form.tsx';

const TONES = { answered: 'success', partly: 'quiet', silent: 'quiet', bounced: 'danger' };

function download(subject: string, csv: string): void {
  const href = URL.createObjectURL(new Blob([csv], { type: 'text/csv' }));
  Object.assign(document.createElement('a'), { href, download: `${subject}.csv` }).click();
  URL.revokeObjectURL(href);
}

function Row({ row, questions, onEdit }: { row: LetterRow; questions: LetterQuestion[]; onEdit(): void }): ReactNode {
  const { email, name = email, standing, answers, unclear } = row;
  return (
    <tr>
      <th scope="row">
        <div className="row">
          <div className="grow" title={email}>
            {name}
            <p className={`small ${TONES[standing]}`}>{STANDINGS[standing]}</p>
          </div>
          <IconButton icon={EditRegular} label={`Type in answers for ${name}`} onClick={onEdit} />
        </div>
      </th>
      {[...questions.entries()].map(([index, question]) => {
        const answer = answers[index] ?? null;
        return (
          <td key={index} data-question={question.text}>
            {answer !== null && inWords(question, answer)}
            {unclear[index] && <span className="danger">Unclear: “{unclear[index]}”</span>}
          </td>
        );
      })}
    </tr>
  );
}

/** The answers to one of the user's letters. */
export default function Gathered({ task }: { task: Task }): ReactNode {
  const { busy, run } = useCommand();
  const [editing, setEditing] = useState<string>();
  const letter = letterSchema.safeParse(task.contents).data;
  if (!letter?.sentAt) return null;
  const { subject, questions } = letter;
  const rows = tableOf(letter);
  const edited = rows.find(({ email }) => email === editing);
  const save = (): unknown =>
    run(async (api) => download(subject, (await api('GET /letters/:id/csv', { id: task.id })).csv));

  return (
    <div className="letter-table stack" data-many={questions.length > 5 || undefined}>
      <table aria-label="Answers">
        <thead>
          <tr>
            <th scope="col">Who</th>
            {[...questions.entries()].map(([index, { text }]) => (
              <th key={index} scope="col">
                {text}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <Row key={row.email} row={row} questions={questions} onEdit={() => setEditing(row.email)} />
          ))}
        </tbody>
      </table>
      {edited && (
        <AnswerForm
          key={edited.email}
          taskId={task.id}
          title={`Answers of ${edited.name ?? edited.email}`}
          questions={questions}
          answers={edited.answers}
          email={edited.email}
          onClose={() => setEditing(undefined)}
        />
      )}
      <div className="row">
        <Button icon={<ArrowDownloadRegular />} disabledFocusable={busy} onClick={save}>
          Export as CSV
        </Button>
      </div>
    </div>
  );
}

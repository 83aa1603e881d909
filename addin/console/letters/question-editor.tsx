import { Checkbox, Field, Input, Select, Textarea } from '@fluentui/react-components';
import { DeleteRegular } from '@fluentui/react-icons';
import type { ReactNode } from 'react';
import type { LetterQuestion } from '../../../core/interactive-letter.ts';
import { IconButton } from '../../shell/icon-button.tsx';

const KINDS: Record<LetterQuestion['kind'], string> = {
  choice: 'A choice',
  date: 'A date',
  number: 'A number',
  text: 'Text',
};

/** A question as it is being typed. */
export interface TypedQuestion extends Record<'kind' | 'text' | 'options' | 'min' | 'max', string> {
  id: number;
  whole: boolean;
  optional: boolean;
}

export const blankQuestion = (id: number): TypedQuestion => ({
  id,
  kind: 'choice',
  text: '',
  options: '',
  min: '',
  max: '',
  whole: true,
  optional: false,
});

/** For the schema, which keeps the fields of the question's kind. */
export function questionOf({ options, min, max, ...typed }: TypedQuestion): unknown {
  const limit = (value: string): unknown =>
    value === '' ? undefined : typed.kind === 'number' ? Number(value) : value;
  return { ...typed, options: options.split('\n').filter((one) => one.trim()), min: limit(min), max: limit(max) };
}

interface Props {
  question: TypedQuestion;
  number: number;
  fault?: string;
  onEdit(changes: Partial<TypedQuestion>): void;
  onRemove?(): void;
}

export function QuestionEditor({ question, number, fault, onEdit, onRemove }: Props): ReactNode {
  const { kind, whole, optional } = question;
  const bind = (name: 'text' | 'options' | 'min' | 'max') => ({
    value: question[name],
    onChange: (_: unknown, { value }: { value: string }): void => onEdit({ [name]: value }),
  });
  return (
    <fieldset className="card stack" aria-label={`Question ${number}`}>
      <div className="letter-fields">
        <Field label={`Question ${number}`} className="letter-wide">
          <Input {...bind('text')} required maxLength={300} />
        </Field>
        <Field label="Answered with">
          <Select value={kind} onChange={(_, { value }) => onEdit({ kind: value, min: '', max: '' })}>
            {Object.entries(KINDS).map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </Select>
        </Field>
      </div>
      {kind === 'choice' && (
        <Field label="Options" hint="One on each line">
          <Textarea {...bind('options')} required rows={3} resize="vertical" />
        </Field>
      )}
      {(kind === 'date' || kind === 'number') && (
        <div className="letter-fields">
          <Field label={kind === 'date' ? 'Earliest, if any' : 'At least, if it matters'}>
            <Input {...bind('min')} type={kind} step="any" />
          </Field>
          <Field label={kind === 'date' ? 'Latest, if any' : 'At most, if it matters'}>
            <Input {...bind('max')} type={kind} step="any" />
          </Field>
        </div>
      )}
      {fault && (
        <p className="danger" role="alert">
          {fault}
        </p>
      )}
      <div className="row wrap">
        <Checkbox label="Optional" checked={optional} onChange={() => onEdit({ optional: !optional })} />
        {kind === 'number' && (
          <Checkbox label="Whole numbers" checked={whole} onChange={() => onEdit({ whole: !whole })} />
        )}
        <span className="grow" />
        {onRemove && <IconButton icon={DeleteRegular} label={`Remove question ${number}`} onClick={onRemove} />}
      </div>
    </fieldset>
  );
}

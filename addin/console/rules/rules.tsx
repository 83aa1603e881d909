import { Button, Input, Switch } from '@fluentui/react-components';
import { DeleteRegular } from '@fluentui/react-icons';
import { type ReactNode, useState } from 'react';
import type { ReplyOf } from '../../../core/api/index.ts';
import { useCommand, useReply } from '../../api/hooks.ts';
import { IconButton } from '../../shell/icon-button.tsx';
import { Loaded } from '../../shell/states.tsx';
import { store, stored } from '../../shell/stored.ts';
import { type Draft, Editor } from './editor.tsx';
import { RuleRow } from './row.tsx';
import './rules.css';

type Book = ReplyOf<'GET /rules'>;
type Edit = (draft: Draft) => void;

function Answer({ id, text }: Book['questions'][number]): ReactNode {
  const { busy, run } = useCommand();
  const [value, setValue] = useState('');
  return (
    <form
      className="surface stack"
      onSubmit={(event) => {
        event.preventDefault();
        run((api) => api('POST /rule-questions/:id', { id, body: { value } }));
      }}
    >
      <label htmlFor={id}>{text}</label>
      <div className="row wrap">
        <Input id={id} required value={value} onChange={(_, data) => setValue(data.value)} />
        <Button type="submit" disabledFocusable={busy}>
          Answer
        </Button>
      </div>
    </form>
  );
}

function Proposals({ proposals, edit }: Pick<Book, 'proposals'> & { edit: Edit }): ReactNode {
  const { busy, run } = useCommand();
  if (proposals.length === 0) return null;
  return (
    <section className="surface stack">
      <h2>Radar suggests</h2>
      <ul className="entries">
        {proposals.map(({ id, text, because }) => (
          <li key={id} className="stack">
            <p className="quiet">{because}</p>
            <p>{text}</p>
            <div className="row wrap">
              <Button size="small" onClick={() => edit({ text })}>
                Look at it
              </Button>
              <Button
                size="small"
                appearance="subtle"
                disabledFocusable={busy}
                onClick={() => run((api) => api('DELETE /rule-proposals/:id', { id }))}
              >
                No, thanks
              </Button>
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}

function InForce({ rules, ordered, edit }: Pick<Book, 'rules' | 'ordered'> & { edit: Edit }): ReactNode {
  const { run } = useCommand();
  const own = rules.filter(({ locked }) => !locked).map(({ id }) => id);
  const arrange = (isOrdered: boolean, ids?: string[]): unknown =>
    run((api) => api('PUT /rules/order', { body: { ordered: isOrdered, ids } }));
  const raise = (id: string): unknown =>
    arrange(true, own.filter((other) => other !== id).toSpliced(own.indexOf(id) - 1, 0, id));
  if (rules.length === 0) return null;
  return (
    <section className="surface stack">
      <h2>Your rules</h2>
      <ul className="entries">
        {rules.map((rule) => (
          <RuleRow
            key={rule.id}
            rule={rule}
            edit={edit}
            raise={ordered && own.indexOf(rule.id) > 0 ? () => raise(rule.id) : undefined}
          />
        ))}
      </ul>
      {own.length > 1 && (
        <div>
          <Switch label="Go by this order" checked={ordered} onChange={(_, { checked }) => arrange(checked)} />
          <p className="quiet small">
            Where two rules disagree,{' '}
            {ordered
              ? 'the one higher in the list wins.'
              : 'one that asks you wins, and then the one with more conditions.'}
          </p>
        </div>
      )}
    </section>
  );
}

function Remembered({ objects }: Pick<Book, 'objects'>): ReactNode {
  const { busy, run } = useCommand();
  if (objects.length === 0) return null;
  return (
    <details className="surface">
      <summary>What your rules remember</summary>
      <ul className="entries">
        {objects.map(({ id, text }) => (
          <li key={id} className="row">
            <p className="grow">{text}</p>
            <IconButton
              icon={DeleteRegular}
              label={`Forget: ${text}`}
              disabled={busy}
              onClick={() => run((api) => api('DELETE /rule-objects/:id', { id }))}
            />
          </li>
        ))}
      </ul>
    </details>
  );
}

function Starters({ starters, open, edit }: Pick<Book, 'starters'> & { open: boolean; edit: Edit }): ReactNode {
  return (
    <details className="surface" open={open}>
      <summary>Rules to start from</summary>
      <ul className="entries">
        {starters.map((text) => {
          const [, name, body] = /^Rule (.*?): (.*)$/.exec(text) ?? [];
          return (
            <li key={text} className="row">
              <div className="grow">
                <strong>{name}</strong>
                <p className="quiet">{body}</p>
              </div>
              <Button size="small" aria-label={`Use ${name}`} onClick={() => edit({ text })}>
                Use
              </Button>
            </li>
          );
        })}
      </ul>
    </details>
  );
}

const DRAFT = 'radar.rule-draft';

export default function Rules(): ReactNode {
  const reply = useReply('GET /rules', {});
  const [draft, setDraft] = useState<Draft>(() => JSON.parse(stored(DRAFT) ?? '{"text":""}'));
  const change: Edit = (next) => {
    setDraft(next);
    store(DRAFT, next.text ? JSON.stringify(next) : null);
  };
  const edit: Edit = (next) => {
    change(next);
    document.getElementById('rule-text')?.focus();
  };
  return (
    <div className="sheet stack rules">
      <h1>Rules</h1>
      <Loaded reply={reply} what="your rules">
        {({ rules, ordered, proposals, starters, questions, objects }) => {
          const edited = rules.find(({ id }) => id === draft.replaces);
          return (
            <>
              {questions.map((question) => (
                <Answer key={question.id} {...question} />
              ))}
              <Editor draft={{ text: draft.text, replaces: edited?.id }} name={edited?.name} onChange={change} />
              <Proposals proposals={proposals} edit={edit} />
              <InForce rules={rules} ordered={ordered} edit={edit} />
              <Remembered objects={objects} />
              <Starters starters={starters} open={rules.length === 0} edit={edit} />
            </>
          );
        }}
      </Loaded>
    </div>
  );
}

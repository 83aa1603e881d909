import { Button } from '@fluentui/react-components';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type KeyboardEvent, type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react';
import type { RuleError, Trial } from '../../../core/api/rules.ts';
import { ApiContext, useCommand } from '../../api/hooks.ts';
import { useProvided } from '../../shell/provided.ts';
import { useToast } from '../../shell/toast.tsx';
import { TrialResult } from './trial.tsx';

export interface Draft {
  text: string;
  /** The id of the rule that is being edited. */
  replaces?: string;
}

const PAUSE_MS = 150;

const offsetOf = (text: string, { line, column }: RuleError): number =>
  text
    .split('\n')
    .slice(0, line - 1)
    .reduce((offset, one) => offset + one.length + 1, column - 1);

/** The same text, unseen behind the field, with each error underlined. */
function Underlined({ text, errors }: { text: string; errors: RuleError[] }): ReactNode {
  let done = 0;
  const parts = errors.flatMap((error) => {
    const [from, start] = [done, Math.max(done, offsetOf(text, error))];
    done = start + error.length;
    return [text.slice(from, start), <mark key={start}>{text.slice(start, done)}</mark>];
  });
  return (
    <div aria-hidden="true">
      {parts}
      {text.slice(done)}
      {'\n'}
    </div>
  );
}

/** What Radar makes of the text, a moment after the last key. */
function useCheck({ text, replaces }: Draft, cursor: number) {
  const api = useProvided(ApiContext);
  const [body, setBody] = useState({ text, replaces, cursor });
  useEffect(() => {
    const timer = setTimeout(() => setBody({ text, replaces, cursor }), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text, replaces, cursor]);
  const { data } = useQuery({
    queryKey: ['rule check', body],
    queryFn: async ({ signal }) => ({ ...(await api('POST /rules/check', { body }, signal)), body }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return { check: data, isCurrent: data?.body.text === text };
}

export function Editor({
  draft,
  name,
  onChange,
}: {
  draft: Draft;
  name?: string;
  onChange(draft: Draft): void;
}): ReactNode {
  const { text } = draft;
  const { busy, run } = useCommand();
  const toast = useToast();
  const field = useRef<HTMLTextAreaElement>(null);
  const caret = useRef<number>(undefined);
  const [cursor, setCursor] = useState(text.length);
  const [tried, setTried] = useState<{ text: string; trial: Trial }>();
  const { check, isCurrent } = useCheck(draft, cursor);
  const { rules = [], errors = [], completion } = check ?? {};
  const isSound = isCurrent && errors.length === 0 && rules.length > 0;
  const canComplete = isCurrent && check?.body.cursor === cursor;
  const options =
    isSound && (cursor === 0 || /[.;]\s*$/.test(text.slice(0, cursor))) ? [] : (completion?.options ?? []);

  useLayoutEffect(() => {
    if (caret.current !== undefined) field.current?.setSelectionRange(caret.current, caret.current);
    caret.current = undefined;
  });

  function insert(option: string): void {
    if (!completion || !canComplete) return;
    caret.current = completion.from + option.length + 1;
    setCursor(caret.current);
    onChange({ ...draft, text: `${text.slice(0, completion.from)}${option} ${text.slice(cursor)}` });
    field.current?.focus();
  }

  // Tab completes only a phrase that has been begun, so it never traps the keyboard.
  function onKeyDown(event: KeyboardEvent): void {
    const [first] = options;
    if (event.key !== 'Tab' || event.shiftKey || !first || !canComplete || completion?.from === cursor) return;
    event.preventDefault();
    insert(first);
  }

  const tryIt = (): unknown =>
    run(async (api) => setTried({ text, trial: await api('POST /rules/trial', { body: draft }) }));

  async function save(): Promise<void> {
    if (!(await run((api) => api('POST /rules', { body: draft })))) return;
    onChange({ text: '' });
    toast({ text: 'Saved and switched on. It applies from now on.' });
  }

  const trial = tried?.text === text ? tried.trial : undefined;
  return (
    <section className="surface stack">
      <h2>
        <label htmlFor="rule-text">{name ? `Edit “${name}”` : 'Write a rule'}</label>
      </h2>
      <div className="rule-field">
        <Underlined text={text} errors={isCurrent ? errors : []} />
        <textarea
          id="rule-text"
          ref={field}
          value={text}
          spellCheck={false}
          placeholder="If the sender of the message is my manager, then confirm the task."
          aria-describedby="rule-verdict"
          aria-invalid={isCurrent && errors.length > 0}
          onChange={({ target }) => {
            setCursor(target.selectionEnd);
            onChange({ ...draft, text: target.value });
          }}
          onSelect={({ currentTarget }) => setCursor(currentTarget.selectionEnd)}
          onKeyDown={onKeyDown}
        />
      </div>
      {options.length > 0 && (
        <fieldset className="row wrap rule-options" aria-label="What can come next">
          {options.map((option) => (
            <Button key={option} size="small" shape="circular" onClick={() => insert(option)}>
              {option}
            </Button>
          ))}
        </fieldset>
      )}
      <div id="rule-verdict" role="status" className="stack">
        {text.trim() &&
          errors.map(({ line, column, message }) => (
            <p key={`${line}:${column}`} className={message.endsWith('ends here.') ? 'quiet' : 'danger'}>
              Line {line}, column {column}: {message}
            </p>
          ))}
        {text.trim() && rules.length > 0 && (
          <div className="rule-step">
            <p className="quiet small">Radar reads this as</p>
            {[...new Set(rules.map(({ readBack }) => readBack))].map((readBack) => (
              <p key={readBack}>{readBack}</p>
            ))}
          </div>
        )}
      </div>
      {trial && <TrialResult trial={trial} />}
      <div className="row wrap">
        <Button appearance={trial ? 'secondary' : 'primary'} disabledFocusable={busy || !isSound} onClick={tryIt}>
          Try it on the last 14 days
        </Button>
        <Button appearance={trial ? 'primary' : 'secondary'} disabledFocusable={busy || !isSound} onClick={save}>
          Save
        </Button>
        {(text || name) && (
          <Button appearance="subtle" onClick={() => onChange({ text: '' })}>
            {name ? 'Cancel' : 'Clear'}
          </Button>
        )}
      </div>
    </section>
  );
}

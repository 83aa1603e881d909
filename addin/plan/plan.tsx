import { Button } from '@fluentui/react-components';
import { type ReactNode, useRef } from 'react';
import { type Action, isHousekeeping } from '../../core/action.ts';
import type { PlanView } from '../../core/api/actions.ts';
import type { Api } from '../api/client.ts';
import { useCommand, useReply } from '../api/hooks.ts';
import { RecordChanges } from '../records/of-task.tsx';
import { useKeys } from '../shell/keys.ts';
import { useSession } from '../shell/session.ts';
import { Loaded } from '../shell/states.tsx';
import { useToast } from '../shell/toast.tsx';
import type { AnswerListener } from '../task/actions.ts';
import { useDraft } from '../task/draft.ts';
import { counted } from '../wording/numbers.ts';
import { ByHand } from './by-hand.tsx';
import { type StepFields, stepFieldsOf, withEdits } from './step-fields.ts';
import { faultIn, namesIn, StepForm } from './step-form.tsx';
import './plan.css';

interface Props {
  /** Answer by single keys. They are digits, so that a run of Y through the queue never sends a mail. */
  keys?: boolean;
  onAnswer?: AnswerListener;
}

/** The words that others will read, which the preview's one line leaves out. */
function wordsOf(action: Action): string | undefined {
  if ('mail' in action) return action.mail.text;
  if ('event' in action) return [action.event.location, action.event.note].filter(Boolean).join('\n');
  return action.do === 'cancel' ? action.note : undefined;
}

/** A plan with a summary shows its steps on request. */
function Folded({ count, children }: { count?: number; children: ReactNode }): ReactNode {
  if (count === undefined) return children;
  return (
    <details>
      <summary>Show {counted(count, 'step')}</summary>
      {children}
    </details>
  );
}

function Asking({ plan, keys, onAnswer }: Props & { plan: PlanView }): ReactNode {
  const { id, byHand, reason, summary } = plan;
  const { timeZone } = useSession().me;
  const { busy, run } = useCommand();
  const toast = useToast();
  const form = useRef<HTMLFormElement>(null);
  const [edits, setEdits] = useDraft<Record<number, StepFields>>(`plan.${id}`);
  const left = plan.steps
    .map((step, index) => ({ ...step, index, fields: { ...stepFieldsOf(step.action, timeZone), ...edits?.[index] } }))
    .filter(({ state, doubted }) => state === 'pending' || doubted);
  const editable =
    !byHand &&
    left.every(({ ref, doubted }) => !ref && !doubted) &&
    left.some(({ fields }) => namesIn(fields).length > 0);
  const editing = editable && edits !== null;
  const faulty = editing && left.some(({ fields }) => namesIn(fields).some((name) => faultIn(name, fields)));

  function decide(answer: string, work: (api: Api) => Promise<unknown>): void {
    const worked = run(async (api) => {
      await work(api);
      setEdits(null);
      if (!keys) toast({ text: answer });
    });
    onAnswer?.(answer, worked);
  }

  function approve(): void {
    if (!form.current?.reportValidity()) return;
    // Sent unedited too, so that the approval binds what was shown.
    const actions = plan.steps.map(({ action }, index) => withEdits(action, (editing && edits[index]) || {}, timeZone));
    decide(byHand ? 'Marked as done' : 'Approved', (api) => api('POST /plans/:id/approve', { id, body: { actions } }));
  }

  const refuse = (): void => decide('Refused', (api) => api('POST /plans/:id/refuse', { id }));
  const ready = keys && !busy && !editing;
  useKeys({ 1: ready && approve, 2: ready && refuse, e: ready && editable && (() => setEdits({})) });

  return (
    <section className="question plan" aria-label={byHand ? 'For you to do' : 'Waiting for your approval'}>
      <strong>{byHand ? 'Radar has prepared this for you' : 'May Radar do this?'}</strong>
      {summary && <p>{summary}</p>}
      {reason && <p>{reason}</p>}
      {/* Enter in a field must not send a mail, so the form only checks its fields. */}
      <form ref={form} onSubmit={(event) => event.preventDefault()}>
        <Folded count={summary && !editing && !byHand ? left.length : undefined}>
          <ol className="stack">
            {left.map(({ index, action, preview, fields }) => (
              <li
                key={index}
                className={!editing && left.length > 1 && isHousekeeping(action) ? 'small' : 'card stack'}
              >
                {editing && namesIn(fields).length > 0 ? (
                  <>
                    <p className="quiet small">Radar proposed: {preview}</p>
                    <StepForm
                      fields={fields}
                      onEdit={(more) => setEdits({ ...edits, [index]: { ...edits[index], ...more } })}
                    />
                  </>
                ) : (
                  <>
                    <p>{action.do === 'update-record' ? `Update “${action.register.name}”` : preview}</p>
                    <RecordChanges action={action} />
                    {wordsOf(action) && <p className="plan-words">{wordsOf(action)}</p>}
                    {byHand && <ByHand action={action} />}
                  </>
                )}
              </li>
            ))}
          </ol>
        </Folded>
      </form>
      <div className="row wrap">
        <Button appearance={byHand ? 'secondary' : 'primary'} disabledFocusable={busy || faulty} onClick={approve}>
          {keys && !editing && <kbd>1</kbd>}
          {byHand ? 'I have done it' : editing ? 'Approve as edited' : 'Approve'}
        </Button>
        {editing ? (
          <Button onClick={() => setEdits(null)}>Cancel</Button>
        ) : (
          <Button disabledFocusable={busy} onClick={refuse}>
            {keys && <kbd>2</kbd>}
            Refuse
          </Button>
        )}
        {editable && !editing && (
          <Button appearance="subtle" onClick={() => setEdits({})}>
            Change
          </Button>
        )}
      </div>
    </section>
  );
}

/** Exactly what Radar asks leave to do, to approve, change or refuse. */
export function PlanBox({ id, ...props }: Props & { id: string }): ReactNode {
  return (
    <Loaded reply={useReply('GET /plans/:id', { id })} what="what Radar proposes">
      {(plan) => plan.state === 'asking' && <Asking key={id} plan={plan} {...props} />}
    </Loaded>
  );
}

import { Button } from '@fluentui/react-components';
import { AlertUrgentRegular, ChatHelpRegular, InfoRegular } from '@fluentui/react-icons';
import { type ReactNode, useEffect } from 'react';
import type { Prompt } from '../../core/api/dialog.ts';
import { ApiContext, useCommand, useReply } from '../api/hooks.ts';
import { counted } from '../wording/numbers.ts';
import { useProvided } from './provided.ts';
import { useSession } from './session.ts';
import './prompt.css';

const ASK_EVERY_MS = 60_000;

interface Props {
  /** The user is at their questions already, so only an urgent notice is worth a prompt. */
  urgentOnly?: boolean;
  onAnswer(prompt: Prompt): void;
}

const isUrgent = ({ notices }: Prompt): boolean => notices.some(({ urgent }) => urgent);

/** A prompt is raised only by a page that can be seen, so that one that is ignored says something. */
function usePrompt(urgentOnly: boolean): Prompt | null {
  const api = useProvided(ApiContext);
  const { data, dataUpdatedAt } = useReply('GET /prompt', {}, { refreshEveryMs: ASK_EVERY_MS });
  const wanted = data?.due && (data.due === 'urgent' || !urgentOnly);

  useEffect(() => {
    // The banners say when Radar is not answering, and the next reply tries again.
    if (wanted && dataUpdatedAt && !document.hidden) api('POST /prompt', {}).catch(() => {});
  }, [api, wanted, dataUpdatedAt]);

  return data?.prompt && (isUrgent(data.prompt) || !urgentOnly) ? data.prompt : null;
}

function Summary({ prompt }: { prompt: Prompt }): ReactNode {
  const { time } = useSession();
  const { questions, questionCount, notices, noticeCount, deadline } = prompt;
  const [first] = questions;
  const moreNotices = noticeCount - notices.length;
  return (
    <div className="prompt-words">
      {notices.map(({ id, text, urgent }) => (
        <p key={id}>{urgent ? <strong>{text}</strong> : text}</p>
      ))}
      {moreNotices > 0 && <p className="quiet">And {moreNotices.toLocaleString()} more under Notices.</p>}
      {first && (
        <div>
          <p>
            <strong>Radar has {questionCount === 1 ? 'a question' : counted(questionCount, 'question')}</strong>
            {deadline && <span className="quiet"> · needed by {time.moment(deadline)}</span>}
          </p>
          <p className="quiet clip">
            {first.task?.description ?? first.text}
            {questionCount > 1 && `, and ${questionCount - 1} more`}
          </p>
        </div>
      )}
    </div>
  );
}

function Raised({ prompt, onAnswer }: Pick<Props, 'onAnswer'> & { prompt: Prompt }): ReactNode {
  const { busy, run } = useCommand();
  const asks = prompt.questionCount > 0;
  const Icon = isUrgent(prompt) ? AlertUrgentRegular : asks ? ChatHelpRegular : InfoRegular;
  const reply = (reply: 'answered' | 'put-off'): Promise<boolean> =>
    run((api) => api('POST /prompt/:id/reply', { id: prompt.id, body: { reply } }));

  function takeUp(): void {
    void reply('answered');
    if (asks) onAnswer(prompt);
  }

  return (
    <section className={isUrgent(prompt) ? 'prompt urgent' : 'prompt'} aria-label="From Radar">
      <Icon />
      <Summary prompt={prompt} />
      <div className="row">
        <Button appearance="primary" disabledFocusable={busy} onClick={takeUp}>
          {asks ? 'Answer' : 'Got it'}
        </Button>
        <Button disabledFocusable={busy} onClick={() => reply('put-off')}>
          Later
        </Button>
      </div>
    </section>
  );
}

/** The one place where Radar speaks first. It covers nothing and never takes the focus. */
export function PromptBar({ urgentOnly = false, onAnswer }: Props): ReactNode {
  const prompt = usePrompt(urgentOnly);
  return <div aria-live="polite">{prompt && <Raised prompt={prompt} onAnswer={onAnswer} />}</div>;
}

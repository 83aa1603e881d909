import { Button, Field, Select, Textarea } from '@fluentui/react-components';
import { BeakerRegular } from '@fluentui/react-icons';
import { type ReactNode, useState } from 'react';
import type { AwaitedReply } from '../../core/api/local.ts';
import { useCommand, useReply } from '../api/hooks.ts';
import { useSession } from '../shell/session.ts';
import { useToast } from '../shell/toast.tsx';
import './sample.css';

function ReplyForm({ awaited: { id, people, suggestions } }: { awaited: AwaitedReply }): ReactNode {
  const { busy, run } = useCommand();
  const toast = useToast();
  const [from, setFrom] = useState(people[0]?.email ?? '');
  const [text, setText] = useState('');
  const name = people.find(({ email }) => email === from)?.name || from;

  async function send(): Promise<void> {
    if (!(await run((api) => api('POST /sample/replies/:id', { id, body: { from, text } })))) return;
    setText('');
    toast({ text: `${name}’s reply is in your inbox` });
  }

  return (
    <form
      className="question answer-as"
      aria-label="Answer as the other party"
      onSubmit={(event) => {
        event.preventDefault();
        if (!busy) void send();
      }}
    >
      <strong className="row">
        <BeakerRegular fontSize={20} />
        Answer as {name}
      </strong>
      <p className="small">In the sample you play the other side too, and see what Radar makes of the reply.</p>
      {people.length > 1 && (
        <Select aria-label="Who answers" value={from} onChange={(_, { value }) => setFrom(value)}>
          {people.map(({ email, name }) => (
            <option key={email} value={email}>
              {name || email}
            </option>
          ))}
        </Select>
      )}
      <div className="row wrap">
        {suggestions.map((suggestion) => (
          <Button key={suggestion} size="small" onClick={() => setText(suggestion)}>
            {suggestion}
          </Button>
        ))}
      </div>
      <Field label="Their reply">
        <Textarea required maxLength={10_000} value={text} onChange={(_, { value }) => setText(value)} />
      </Field>
      <div className="row">
        <Button type="submit" appearance="primary" disabledFocusable={busy}>
          Send their reply
        </Button>
      </div>
    </form>
  );
}

function InSample({ messageId }: { messageId: string }): ReactNode {
  const awaited = useReply('GET /sample/replies/:id', { id: messageId }).data?.awaited;
  return awaited && <ReplyForm key={awaited.id} awaited={awaited} />;
}

/** In the sample, beside a mail that the user sent or has answered. */
export function AnswerAs({ messageId }: { messageId: string }): ReactNode {
  return useSession().sample && <InSample messageId={messageId} />;
}

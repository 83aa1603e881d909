import { Button, Field, Input } from '@fluentui/react-components';
import { KeyRegular, PersonRegular, PlugConnectedRegular } from '@fluentui/react-icons';
import { type ReactNode, useState } from 'react';
import type { RequestFailed } from '../api/client.ts';
import { Empty } from '../shell/states.tsx';
import { useCredentials, useSigningIn } from './hooks.ts';

function PairingForm({ mailbox, pair }: { mailbox?: string; pair(code: string): Promise<void> }): ReactNode {
  const [code, setCode] = useState('');
  const { busy, failure, attempt } = useSigningIn();
  const form = (
    <form
      className="stack pairing"
      onSubmit={(event) => {
        event.preventDefault();
        if (!busy) attempt(() => pair(code));
      }}
    >
      <Field label="Pairing code" validationMessage={failure}>
        <Input
          size="large"
          value={code}
          onChange={(_, { value }) => setCode(value)}
          required
          maxLength={20}
          placeholder="XXXX-XXXX"
          autoComplete="one-time-code"
          spellCheck={false}
        />
      </Field>
      <Button type="submit" appearance="primary" disabledFocusable={busy}>
        Pair
      </Button>
      {mailbox && (
        <p className="quiet small">
          Radar will read the messages of {mailbox} that you open while this pane shows, and no others. They stay on
          this computer.
        </p>
      )}
    </form>
  );
  return (
    <Empty icon={PlugConnectedRegular} title="Pair with Radar" action={form}>
      Enter the code from the window where Radar runs. Press Enter there for a new one.
    </Empty>
  );
}

function EntraSignIn({ signIn, cause }: { signIn(): Promise<void>; cause?: string }): ReactNode {
  const { busy, failure = cause, attempt } = useSigningIn();
  const action = (
    <>
      <Button appearance="primary" disabledFocusable={busy} onClick={() => attempt(signIn)}>
        Sign in with Microsoft
      </Button>
      {failure && (
        <p className="danger small" role="alert">
          {failure}
        </p>
      )}
    </>
  );
  return (
    <Empty icon={PersonRegular} title="Sign in to Radar" action={action}>
      Use the work or school account of your mailbox.
    </Empty>
  );
}

/** What a page shows in place of itself when the server wants a token. */
export function Doorstep({ refusal }: { refusal: RequestFailed }): ReactNode {
  const credentials = useCredentials();
  if (!credentials) return null;
  if (credentials.way === 'pairing') return <PairingForm {...credentials} />;
  if (credentials.way === 'entra') {
    // The server challenges only a token that it was sent. Having none yet is no fault.
    const cause = refusal.challenge ? refusal.message : credentials.failure;
    return <EntraSignIn signIn={() => credentials.signIn(refusal.claims)} cause={cause} />;
  }
  return (
    <Empty icon={KeyRegular} title="Open Radar from its own address">
      When Radar starts, it prints an address that signs this browser in. Open that whole address once. For Outlook,
      start it with <code>radar outlook</code> instead.
    </Empty>
  );
}

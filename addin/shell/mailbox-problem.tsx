import { Button } from '@fluentui/react-components';
import { WarningRegular } from '@fluentui/react-icons';
import type { ReactNode } from 'react';
import { useCredentials, useSigningIn } from '../sign-in/hooks.ts';
import { useSession } from './session.ts';

/** While the mailbox cannot be read, the tasks below may be out of date. */
export function MailboxProblem(): ReactNode {
  const { problem } = useSession();
  const credentials = useCredentials();
  const { busy, failure, attempt } = useSigningIn();
  if (!problem) return null;
  return (
    <div className="banner warning" role="alert">
      <WarningRegular />
      <p className="grow">
        {problem.text} {failure}
      </p>
      {problem.signInNeeded && credentials?.way === 'entra' && (
        <Button size="small" disabledFocusable={busy} onClick={() => attempt(() => credentials.signIn())}>
          Sign in
        </Button>
      )}
    </div>
  );
}

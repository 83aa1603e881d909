import type { ReactNode } from 'react';
import { useCredentials } from '../sign-in/hooks.ts';

/** Without a connected mailbox, silence from Radar does not mean that nothing is wanted. */
export function JustMe(): ReactNode {
  if (useCredentials()?.way !== 'pairing') return null;
  return (
    <details className="just-me small">
      <summary>Radar sees only the mail that you open</summary>
      <ul className="quiet">
        <li>It does not see other mail, so a task closes by itself only when you open the reply.</li>
        <li>It knows of your promises only when you open them in Sent Items.</li>
        <li>It cannot see calendars, free times or rooms.</li>
        <li>It cannot send, book, set categories or add to To Do. It fills in Outlook’s forms, and you send them.</li>
      </ul>
    </details>
  );
}

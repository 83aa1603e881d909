import { called } from '../host/office/called.ts';
import type { AccessToken, TokenSource } from './credentials.ts';

/** What sign-in.html tells the pane. */
export type DialogResult = AccessToken | { failure: string };

async function signInInDialog(address: string): Promise<AccessToken> {
  const dialog = await called<Office.Dialog>((done) =>
    Office.context.ui.displayDialogAsync(address, { height: 60, width: 35, promptBeforeOpen: false }, done),
  );
  return new Promise((resolve, reject) => {
    dialog.addEventHandler(Office.EventType.DialogEventReceived, () =>
      reject(new Error('The sign-in window was closed before it had finished.')),
    );
    dialog.addEventHandler(Office.EventType.DialogMessageReceived, (event) => {
      if (!('message' in event) || (event.origin ?? location.origin) !== location.origin) return;
      dialog.close();
      const result: DialogResult = JSON.parse(event.message);
      if ('failure' in result) reject(new Error(result.failure));
      else resolve(result);
    });
  });
}

/** For an Outlook without nested app authentication. The dialog shares no storage with the pane, so each token takes a click. */
export const throughDialog = (mailbox: string): TokenSource => ({
  silently: async () => null,
  interactively: (claims = '') =>
    signInInDialog(`${location.origin}/sign-in.html?${new URLSearchParams({ mailbox, claims })}`),
});

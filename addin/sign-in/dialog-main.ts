import { messageOf } from '../../core/errors.ts';
import { type AccessToken, signInWay } from './credentials.ts';
import type { DialogResult } from './dialog.ts';

/** Null while the window is on its way to Entra. */
async function signIn(): Promise<AccessToken | null> {
  const way = await signInWay();
  if (way.way !== 'entra') throw new Error('This Radar does not sign in with Microsoft.');
  const asked = new URLSearchParams(location.search);
  const [mailbox, claims] = [asked.get('mailbox') || undefined, asked.get('claims') || undefined];
  const source = await (await import('./msal.ts')).byRedirect(way, '/sign-in.html', mailbox);
  if (source.failure) throw source.failure;
  return source.returned ?? (claims ? null : await source.silently()) ?? source.interactively(claims);
}

await Office.onReady();
const result: DialogResult | null = await signIn().catch((error) => ({ failure: messageOf(error) }));
if (result) Office.context.ui.messageParent(JSON.stringify(result));

import { FluentProvider, webDarkTheme, webLightTheme } from '@fluentui/react-components';
import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { type ReactNode, StrictMode, useMemo, useSyncExternalStore } from 'react';
import { createRoot } from 'react-dom/client';
import { createApi, type Send, sender } from '../api/client.ts';
import { ApiContext, useReply } from '../api/hooks.ts';
import { useLiveUpdates } from '../api/live.ts';
import type { Host } from '../host/host.ts';
import { type Credentials, signInWay } from '../sign-in/credentials.ts';
import { Doorstep } from '../sign-in/doorstep.tsx';
import { CredentialsContext, useRefusal } from '../sign-in/hooks.ts';
import { timeWording } from '../wording/time.ts';
import { SessionContext } from './session.ts';
import { Unloaded } from './states.tsx';
import { ToastProvider } from './toast.tsx';
import './base.css';

/** "Today" and "overdue" move on even when no data changes. */
const CLOCK_TICK_MS = 60_000;

type Theme = Omit<Host, 'credentials'>;

function Themed({ host, children }: { host: Theme; children: ReactNode }): ReactNode {
  const dark = useSyncExternalStore(host.subscribe, host.isDark);
  return (
    <FluentProvider theme={dark ? webDarkTheme : webLightTheme} style={{ colorScheme: dark ? 'dark' : 'light' }}>
      {children}
    </FluentProvider>
  );
}

export function Centred({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className="doorstep">
      <h1 className="visually-hidden">Radar</h1>
      {children}
    </main>
  );
}

export function SignedIn({ send, children }: { send: Send; children: ReactNode }): ReactNode {
  const reply = useReply('GET /status', {}, { refreshEveryMs: CLOCK_TICK_MS });
  const refusal = useRefusal(reply);
  const connected = useLiveUpdates(send, refusal !== null);
  const status = reply.data;
  const session = useMemo(
    () => status && { ...status, connected, time: timeWording(status.me, status.now) },
    [status, connected],
  );

  if (session && !refusal) return <SessionContext value={session}>{children}</SessionContext>;
  return <Centred>{refusal ? <Doorstep refusal={refusal} /> : <Unloaded reply={reply} what="Radar" />}</Centred>;
}

function render(host: Theme, page: ReactNode): void {
  const root = document.getElementById('root');
  if (!root) throw new Error('The page has no #root.');
  createRoot(root).render(
    <StrictMode>
      <Themed host={host}>{page}</Themed>
    </StrictMode>,
  );
}

/** Shows a message that needs neither the server nor a user. */
export const mountAlone = (host: Theme, message: ReactNode): void => render(host, <Centred>{message}</Centred>);

/** Shows a page with the host's theme, the API and the user's session around it. */
export function mount(host: Host, page: ReactNode, Door = SignedIn): void {
  let known: Promise<Credentials> | undefined;
  const credentials = (): Promise<Credentials> => {
    known ??= signInWay()
      .then(host.credentials)
      .catch((error) => {
        known = undefined;
        throw error;
      });
    return known;
  };
  const send = sender(location.origin, async () => (await credentials()).token());
  // Reconnecting refetches everything, and a server on this computer answers without a network.
  const queries = new QueryClient({ defaultOptions: { queries: { retry: false, networkMode: 'always' } } });

  render(
    host,
    <QueryClientProvider client={queries}>
      <CredentialsContext value={credentials}>
        <ApiContext value={createApi(send)}>
          <ToastProvider>
            <Door send={send}>{page}</Door>
          </ToastProvider>
        </ApiContext>
      </CredentialsContext>
    </QueryClientProvider>,
  );
}

import { FluentProvider, webDarkTheme, webLightTheme } from '@fluentui/react-components';
import { KeyRegular } from '@fluentui/react-icons';
import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { type ReactNode, StrictMode, useMemo, useSyncExternalStore } from 'react';
import { createRoot } from 'react-dom/client';
import { createApi, failedWith, type Send, sender } from '../api/client.ts';
import { ApiContext, useReply } from '../api/hooks.ts';
import { useLiveUpdates } from '../api/live.ts';
import type { Host } from '../host/host.ts';
import { timeWording } from '../wording/time.ts';
import { SessionContext } from './session.ts';
import { Empty, Unloaded } from './states.tsx';
import { ToastProvider } from './toast.tsx';
import './base.css';

/** "Today" and "overdue" move on even when no data changes. */
const CLOCK_TICK_MS = 60_000;

function Themed({ host, children }: { host: Host; children: ReactNode }): ReactNode {
  const dark = useSyncExternalStore(host.subscribe, host.isDark);
  return (
    <FluentProvider theme={dark ? webDarkTheme : webLightTheme} style={{ colorScheme: dark ? 'dark' : 'light' }}>
      {children}
    </FluentProvider>
  );
}

function SignedIn({ send, children }: { send: Send; children: ReactNode }): ReactNode {
  const reply = useReply('GET /status', {}, { refreshEveryMs: CLOCK_TICK_MS });
  const connected = useLiveUpdates(send);
  const status = reply.data;
  const session = useMemo(
    () => status && { ...status, connected, time: timeWording(status.me, status.now) },
    [status, connected],
  );

  const refused = failedWith(reply.error, 401);
  if (session && !refused) return <SessionContext value={session}>{children}</SessionContext>;
  return (
    <main className="doorstep">
      <h1 className="visually-hidden">Radar</h1>
      {refused ? (
        <Empty icon={KeyRegular} title="Open Radar from its own address">
          When Radar starts, it prints an address that signs this browser in. Open that whole address once.
        </Empty>
      ) : (
        <Unloaded reply={reply} what="Radar" />
      )}
    </main>
  );
}

/** Shows a page with the host's theme, the API and the user's session around it. */
export function mount(host: Host, page: ReactNode): void {
  const root = document.getElementById('root');
  if (!root) throw new Error('The page has no #root.');
  const send = sender(location.origin, host.token);
  // Reconnecting refetches everything, and a server on this computer answers without a network.
  const queries = new QueryClient({ defaultOptions: { queries: { retry: false, networkMode: 'always' } } });

  createRoot(root).render(
    <StrictMode>
      <Themed host={host}>
        <QueryClientProvider client={queries}>
          <ApiContext value={createApi(send)}>
            <ToastProvider>
              <SignedIn send={send}>{page}</SignedIn>
            </ToastProvider>
          </ApiContext>
        </QueryClientProvider>
      </Themed>
    </StrictMode>,
  );
}

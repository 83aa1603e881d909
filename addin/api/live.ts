import { type QueryClient, useQueryClient } from '@tanstack/react-query';
import { useEffect, useState, useSyncExternalStore } from 'react';
import { followChanges } from './changes.ts';
import type { Send } from './client.ts';

const PAUSE_MS = 400;

/** Refetches what is on screen, one round at a time, so that an import's flood of changes starves nothing. */
function refresher(queries: QueryClient): () => void {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      await queries.invalidateQueries();
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
    running = false;
  };
}

function onVisibilityChange(listener: () => void): () => void {
  document.addEventListener('visibilitychange', listener);
  return () => document.removeEventListener('visibilitychange', listener);
}

/** Keeps every query fresh, and tells whether the server can be reached. */
export function useLiveUpdates(send: Send, signedOut: boolean): boolean {
  const queries = useQueryClient();
  const [isConnected, connected] = useState(true);
  // A browser allows six connections to one server, so tabs in the background give theirs up.
  const hidden = useSyncExternalStore(onVisibilityChange, () => document.hidden);

  useEffect(() => {
    if (hidden || signedOut) return;
    const stop = new AbortController();
    void followChanges(send, { changed: refresher(queries), connected }, stop.signal);
    return () => stop.abort();
  }, [send, queries, hidden, signedOut]);

  return isConnected;
}

import { failedWith, type Send } from './client.ts';

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 5000;

export interface ChangeListener {
  /** Also called on connecting, since anything may have changed meanwhile. */
  changed(): void;
  connected(isConnected: boolean): void;
}

async function readEvents(body: NonNullable<Response['body']>, onEvent: () => void): Promise<void> {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split('\n');
    unfinished = lines.pop() ?? '';
    if (lines.some((line) => line.startsWith('data:'))) onEvent();
  }
}

/** Follows the server's events until `signal` aborts. `EventSource` would do, but cannot send a token. */
export async function followChanges(send: Send, listener: ChangeListener, signal: AbortSignal): Promise<void> {
  let wait = FIRST_RETRY_MS;
  while (!signal.aborted) {
    try {
      const { body } = await send('/changes', { signal });
      wait = FIRST_RETRY_MS;
      listener.connected(true);
      listener.changed();
      if (body) await readEvents(body, listener.changed);
    } catch (error) {
      // A server that wants a new token is there all the same. The page learns of it by loading again.
      if (failedWith(error, 401)) listener.changed();
      else if (!signal.aborted) listener.connected(false);
    }
    await new Promise((resolve) => setTimeout(resolve, wait));
    wait = Math.min(wait * 2, LONGEST_RETRY_MS);
  }
}

import { setTimeout as sleep } from 'node:timers/promises';
import { PortFailure } from '../../core/ports/failure.ts';
import { MINUTE } from '../../core/time/instant.ts';
import type { MailAccount } from './account.ts';
import { explain } from './failures.ts';
import { clientFor } from './session.ts';

const FIRST_PAUSE = 1000;
const LONGEST_PAUSE = 5 * MINUTE;
/** Routers drop a connection that stays silent, and servers may after 30 minutes. */
const RENEW_EVERY = 4 * MINUTE;

/** Waits in the inbox until the connection ends. */
async function idle(account: MailAccount, onNews: () => void, signal: AbortSignal): Promise<void> {
  const client = clientFor(account, {
    disableAutoIdle: false,
    autoIdleDelay: 100,
    maxIdleTime: RENEW_EVERY,
    socketTimeout: RENEW_EVERY + MINUTE,
  });
  const close = (): void => client.close();
  const closed = new Promise<void>((resolve) => client.once('close', resolve));
  signal.addEventListener('abort', close);
  try {
    signal.throwIfAborted();
    await client.connect();
    await client.mailboxOpen('INBOX', { readOnly: true });
    client.on('exists', onNews).on('expunge', onNews).on('flags', onNews);
    // Mail may have come while nobody was listening.
    onNews();
    await closed;
  } catch (error) {
    throw explain(error, 'IMAP', account.imap);
  } finally {
    signal.removeEventListener('abort', close);
    close();
  }
}

/**
 * Calls `onNews` whenever the inbox changes (IDLE, RFC 2177), and connects again after any break, until `signal` ends
 * it. It reports no failure, since the sync meets the same one and tells the user.
 */
export async function watchInbox(
  account: () => Promise<MailAccount>,
  onNews: () => void,
  signal: AbortSignal,
): Promise<void> {
  for (let pause = FIRST_PAUSE; !signal.aborted; pause = Math.min(2 * pause, LONGEST_PAUSE)) {
    const began = performance.now();
    const failure = await account()
      .then((known) => idle(known, onNews, signal))
      .catch((error) => error);
    if (performance.now() - began > MINUTE) pause = FIRST_PAUSE;
    const asked = (failure instanceof PortFailure && failure.retryAfter) || 0;
    await sleep(Math.max(pause, asked), undefined, { signal }).catch(() => {});
  }
}

import { ImapFlow, type ImapFlowOptions, type SearchObject } from 'imapflow';
import { PortFailure } from '../../core/ports/failure.ts';
import { MAX_MESSAGE_MB, MB } from '../formats/limits.ts';
import { type MailAccount, TIMEOUTS, tlsOf } from './account.ts';
import { explain } from './failures.ts';

export function clientFor(account: MailAccount, options: ImapFlowOptions = {}): ImapFlow {
  const { host, port, tls, username, password } = account.imap;
  const client = new ImapFlow({
    host,
    port,
    ...(tls === 'implicit' ? { secure: true } : { secure: false, doSTARTTLS: true }),
    tls: tlsOf(account),
    auth: { user: username, pass: password },
    clientInfo: { name: 'Radar', version: false, vendor: false, 'support-url': false },
    logger: false,
    disableAutoIdle: true,
    maxLiteralSize: MAX_MESSAGE_MB * MB,
    ...TIMEOUTS,
    ...options,
  });
  // The command in hand fails too, and says why.
  return client.on('error', () => {});
}

/** Each piece of work has a connection of its own, so any process can do the next, and none is left to go stale. */
export async function withImap<Result>(
  account: MailAccount,
  work: (client: ImapFlow) => Promise<Result>,
): Promise<Result> {
  const client = clientFor(account);
  try {
    await client.connect();
    const result = await work(client);
    await client.logout().catch(() => {});
    return result;
  } catch (error) {
    throw explain(error, 'IMAP', account.imap);
  } finally {
    client.close();
  }
}

/** imapflow gives no error, and no result, once the connection has gone. That must never pass for "not there". */
export function checkAlive(client: ImapFlow): void {
  if (!client.usable) throw new PortFailure('unavailable', 'The IMAP server closed the connection.');
}

/** The UIDs in the open folder. */
export async function search(client: ImapFlow, query: SearchObject): Promise<number[]> {
  const uids = await client.search(query, { uid: true });
  checkAlive(client);
  if (!uids) throw new PortFailure('unavailable', 'The IMAP server would not search a folder.');
  return uids;
}

/** Opens a folder, and gives its UIDVALIDITY. Reading changes no flag, since imapflow only ever peeks. */
export async function openFolder(client: ImapFlow, path: string, readOnly = true): Promise<string> {
  const open = client.mailbox;
  const folder = open && open.path === path && readOnly ? open : await client.mailboxOpen(path, { readOnly });
  checkAlive(client);
  return String(folder.uidValidity);
}

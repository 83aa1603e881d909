import { Refusal } from '../../../core/errors.ts';
import { adminByInstallToken, byInstallToken, installToken } from '../../http/install-token.ts';
import { type Listening, listen, type ServerOptions } from '../../http/server.ts';
import { Mailboxes } from '../../imap/mailboxes.ts';
import { watchMailboxes } from '../../imap/watches.ts';
import { readerProcess } from '../../intake/reader-process.ts';
import { type StopOptions, stopOnSignal } from '../../operations/shutdown.ts';
import type { Radar } from '../../radar.ts';
import { openWithConnectors, ownerOfData } from '../data-folder.ts';
import type { ListenOptions } from '../options.ts';
import { show, warn } from '../output.ts';
import { isConnected } from '../settings-file.ts';
import { storageIn } from '../storage.ts';

export interface ServeOptions extends ListenOptions {
  data: string;
  me?: string[];
  json?: boolean;
}

/** Serves, and works in the background, until the process is told to stop. */
export async function runServer(radar: Radar, options: ServerOptions & StopOptions): Promise<Listening> {
  const { role = 'both' } = options;
  if (role !== 'both' && !radar.store.cluster.shared)
    throw new Refusal('invalid', `--role ${role} needs PostgreSQL, since SQLite has one server. Set DATABASE_URL.`);
  const server = await listen(radar, options);
  stopOnSignal(radar, server, options);
  if (server.metricsUrl) warn(`Metrics are at ${server.metricsUrl}`);
  await radar.resume();
  radar.runner.start(role);
  return server;
}

/** Serves, and prints the address that signs a browser in. */
export async function serveRadar(radar: Radar, options: ServeOptions): Promise<void> {
  const token = await installToken(options.data);
  const authenticate = byInstallToken(token, async () => (await ownerOfData(radar, options.me)).id);
  const server = await runServer(radar, { ...options, authenticate, identifyAdmin: adminByInstallToken(token) });
  radar.closers.push(watchMailboxes(radar, new Mailboxes(radar, storageIn(options.data))));
  // After `#`, the token stays in the browser and out of every server's log.
  await show(options.json, { url: `${server.url}/#token=${token}` }, ({ url }) => `Radar is at ${url}`);
}

export async function serve(options: ServeOptions): Promise<void> {
  if (isConnected()) return (await import('./serve-connected.ts')).serveConnected(options);
  const radar = await openWithConnectors(options.data, { reader: readerProcess() });
  if ((await radar.store.users.all()).length > 0) await ownerOfData(radar, options.me);
  await serveRadar(radar, options);
}

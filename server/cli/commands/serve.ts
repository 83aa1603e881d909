import { adminByInstallToken, byInstallToken, installToken } from '../../http/install-token.ts';
import { ImapMailboxes } from '../../imap/mailboxes.ts';
import { watchMailboxes } from '../../imap/watches.ts';
import { readerProcess } from '../../intake/reader-process.ts';
import type { Radar } from '../../radar.ts';
import { openWithConnectors } from '../data-folder.ts';
import { show } from '../output.ts';
import { ownerOfData } from '../owner.ts';
import { runServer, type ServeOptions } from '../run-server.ts';
import { hasTenant } from '../settings-file.ts';
import { storageIn } from '../storage.ts';

/** Serves, and prints the address that signs a browser in. */
export async function serveRadar(radar: Radar, options: ServeOptions): Promise<void> {
  const token = await installToken(options.data);
  const authenticate = byInstallToken(token, async () => (await ownerOfData(radar, options.me)).id);
  const server = await runServer(radar, { ...options, authenticate, identifyAdmin: adminByInstallToken(token) });
  if (options.role !== 'web')
    radar.closers.push(watchMailboxes(radar, new ImapMailboxes(radar, storageIn(options.data))));
  // After `#`, the token stays in the browser and out of every server's log.
  await show(options.json, { url: `${server.url}/#token=${token}` }, ({ url }) => `Radar is at ${url}`);
}

export async function serve(options: ServeOptions): Promise<void> {
  if (hasTenant()) return (await import('./serve-tenant.ts')).serveTenant(options);
  const radar = await openWithConnectors(options.data, { reader: readerProcess() });
  if ((await radar.store.users.all()).length > 0) await ownerOfData(radar, options.me);
  await serveRadar(radar, options);
}

import { Connection } from '../../entra/connection.ts';
import { keyAsPem, readServerCertificate } from '../../entra/credentials.ts';
import { readSettings } from '../../entra/settings.ts';
import { Tenant } from '../../entra/tenant.ts';
import { startUpkeep } from '../../entra/upkeep.ts';
import { readerProcess } from '../../intake/reader-process.ts';
import { openDataFolder } from '../data-folder.ts';
import { show } from '../output.ts';
import { runServer, type ServeOptions } from '../run-server.ts';
import { environmentWith } from '../settings-file.ts';

/** Wrong settings stop the start. Microsoft being out of reach does not. */
export async function serveTenant(options: ServeOptions): Promise<void> {
  const tenant = new Tenant(readSettings(environmentWith(options)));
  const certificate = readServerCertificate(tenant.settings.variables);
  const radar = await openDataFolder(options.data, {
    connect: (user) => connection.connect(user),
    reader: readerProcess(),
  });
  const connection: Connection = new Connection(radar, tenant, options.data);
  const { authenticate, identifyAdmin, signIn } = connection;
  const tls = certificate && { cert: certificate.chain, key: keyAsPem(certificate) };
  const server = await runServer(radar, { ...options, authenticate, identifyAdmin, signIn, tls });
  startUpkeep(radar, tenant, connection, certificate);
  await show(options.json, { url: `${server.url}/` }, ({ url }) => `Radar is at ${url}, connected to Microsoft 365`);
}

import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Clock } from '../../core/time/instant.ts';
import { redirectUris } from '../../server/entra/registration.ts';
import { builtFile } from '../../server/package.ts';
import { EntraStandIn, type EntraUser } from './entra.ts';
import { startStandIn } from './server.ts';

const BINARY = builtFile('server/cli/main.js');

const MAILBOX_PERMISSIONS = ['Mail.ReadWrite', 'Mail.Send', 'MailboxSettings.ReadWrite', 'Calendars.ReadWrite'];

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** The stand-in with Radar registered and every permission granted, and the settings that join Radar to it. */
export async function startTenant(clock?: Clock) {
  const standIn = await startStandIn({ clock });
  const entra = EntraStandIn.mount(standIn);
  const folder = mkdtempSync(join(tmpdir(), 'radar-connected-'));
  const keyFile = join(folder, 'key.pem');
  writeFileSync(keyFile, standIn.certificate.key);
  const url = `https://localhost:${await freePort()}`;

  entra.app.redirectUris = redirectUris(new URL(url)).map(({ uri }) => uri);
  entra.consent = ['User.Read', 'User.Read.All', 'Place.Read.All', 'Tasks.ReadWrite', ...MAILBOX_PERMISSIONS];
  entra.roles.push('Place.Read.All', 'Tasks.ReadWrite.All');
  entra.exchangeRoles = MAILBOX_PERMISSIONS;

  return {
    standIn,
    graph: standIn.graph,
    entra,
    /** Radar's address. */
    url,
    data: join(folder, 'data'),
    env: {
      RADAR_DATA: join(folder, 'data'),
      RADAR_PUBLIC_URL: url,
      RADAR_PORT: new URL(url).port,
      RADAR_TLS_CERTIFICATE: standIn.caFile,
      RADAR_TLS_KEY: keyFile,
      RADAR_TENANT_ID: entra.tenantId,
      RADAR_CLIENT_ID: entra.clientId,
      RADAR_CLIENT_SECRET: entra.app.secret,
      RADAR_LOGIN_URL: standIn.url,
      RADAR_GRAPH_URL: standIn.url,
      RADAR_CA_FILE: standIn.caFile,
      RADAR_FEATURES: 'all',
      RADAR_POLL_SECONDS: '1',
      HTTPS_PROXY: '',
      https_proxy: '',
      NO_PROXY: '',
      no_proxy: '',
    },
    /** Adds someone to the directory, with a mailbox. */
    addUser(person: Omit<EntraUser, 'id'> & { timeZone?: string }) {
      const user = { id: randomUUID(), ...person };
      entra.users.push(user);
      return Object.assign(user, { mailbox: standIn.graph.addUser(user) });
    },
    async close(): Promise<void> {
      await standIn.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export type TestTenant = Awaited<ReturnType<typeof startTenant>>;

/**
 * The built `radar serve`, over HTTPS, connected to the stand-in. In a browser, pass `ignoreHTTPSErrors`, and
 * either set `entra.session = user` or click the user's name on the sign-in page.
 *
 *     const radar = await startConnected();
 *     const ada = radar.addUser({ email: 'ada@corp.example', name: 'Ada Quill' });
 *     const token = await radar.entra.apiToken(ada);
 */
export async function startConnected(env: Record<string, string> = {}, given?: TestTenant) {
  const tenant = given ?? (await startTenant());
  let child: ChildProcess;
  let log = '';

  async function start(): Promise<void> {
    // The database of the program under test is never Radar's.
    const settings = { ...process.env, DATABASE_URL: '', ...tenant.env, ...env };
    const started = spawn(process.execPath, [BINARY, 'serve'], { env: settings });
    child = started;
    started.stderr.on('data', (chunk) => {
      log += chunk;
    });
    const [first] = await Promise.race([once(started.stdout, 'data'), once(started, 'close')]);
    if (!Buffer.isBuffer(first)) throw new Error(`Radar did not start: ${log}`);
  }
  async function stop(): Promise<void> {
    if (child.kill()) await once(child, 'close');
  }

  await start();
  return {
    ...tenant,
    /** All that the server has written to standard error. */
    log: () => log,
    restart: () => stop().then(start),
    close: () => stop().then(tenant.close),
  };
}

export type Connected = Awaited<ReturnType<typeof startConnected>>;

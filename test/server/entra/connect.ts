import { onTestFinished, vi } from 'vitest';
import { Connection } from '../../../server/entra/connection.ts';
import { readSettings } from '../../../server/entra/settings.ts';
import { Tenant } from '../../../server/entra/tenant.ts';
import { startTenant } from '../../../testing/stand-in/connected.ts';
import { openRadar, scratchFolder } from '../harness.ts';
import { serve } from '../http/client.ts';

export const GRACE = { email: 'grace@corp.example', name: 'Grace Okafor' };

const NOTHING_HELD = { has: async () => false, sourcesIn: async () => [] };

export async function openTenant() {
  const cloud = await startTenant();
  onTestFinished(cloud.close);
  return cloud;
}

/** A connected server in this process. `env` changes its settings. */
export async function connect({ env = {}, database = 'SQLite', tenant = null } = {}) {
  const cloud = tenant ?? (await openTenant());
  const settings = readSettings({ ...cloud.env, ...env });
  const folder = scratchFolder();
  const h = await openRadar({ database, connect: (user) => connection.connect(user) });
  const join = () => new Connection(h.radar, new Tenant(settings), folder);
  let connection = join();
  const { url, call } = await serve(h, {
    authenticate: (token) => connection.authenticate(token),
    identifyAdmin: (token) => connection.identifyAdmin(token),
  });

  async function status(token) {
    const reply = await fetch(`${url}/api/v1/status`, { headers: { authorization: `Bearer ${token}` } });
    return { status: reply.status, challenge: reply.headers.get('www-authenticate'), ...(await reply.json()) };
  }
  const userOf = ({ id }) => h.radar.store.users.byAccount({ tenantId: settings.tenantId, objectId: id });
  return {
    ...cloud,
    h,
    folder,
    status,
    call,
    origin: url,
    userOf,
    signIn: async (person, claims = {}) => status(await cloud.entra.apiToken(person, claims)),
    connectorOf: async (person) => connection.connect(await userOf(person)),
    readMail: async (person) =>
      (await connection.connect(await userOf(person))).readMail.changes(null, h.space.now, NOTHING_HELD),
    refresh: () => connection.access.refresh(),
    refreshGroups: () => connection.groups.refresh(),
    /** Drops all that is held in memory, as a restart does. */
    forget() {
      connection = join();
    },
  };
}

/** Tokens live by the real clock, so this moves `Date`, for the stand-in too. */
export function skipAhead(milliseconds) {
  const then = Date.now() + milliseconds;
  vi.useFakeTimers({ toFake: ['Date'], now: then, shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
}

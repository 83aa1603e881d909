import type { SignIn } from '../../core/api/sign-in.ts';
import { Refusal } from '../../core/errors.ts';
import type { Connector } from '../../core/ports/connector.ts';
import { loadGraphConnector } from '../built-ins.ts';
import type { Authenticate } from '../http/api.ts';
import { Challenge } from '../http/challenge.ts';
import type { Radar } from '../radar.ts';
import { Vault } from '../secrets/vault.ts';
import type { User } from '../store/users.ts';
import type { Access } from './access.ts';
import { AppOnly } from './app-only.ts';
import { EntraFailure } from './failures.ts';
import { Groups } from './groups.ts';
import { OnBehalf } from './on-behalf.ts';
import { API_SCOPE, apiUri } from './registration.ts';
import { sharedDirectory } from './shared-directory.ts';
import type { Tenant } from './tenant.ts';
import { tokenVerifier } from './verify.ts';

function asRefusal(error: unknown): unknown {
  if (!(error instanceof EntraFailure)) return error;
  if (error.reason === 'interaction') return new Challenge(error.message, error.claims);
  return new Refusal(error.reason === 'consent' ? 'forbidden' : 'unavailable', error.message);
}

/** Radar joined to one Microsoft 365 tenant: who may come in, and the way to each one's mailbox. */
export class Connection {
  readonly signIn: SignIn;
  readonly access: Access;
  readonly groups: Groups;
  readonly authenticate: Authenticate;
  readonly identifyAdmin: (token: string) => Promise<string | null>;
  /** A connector remembers colleagues and rooms, so it is kept while what it was made from stays the same. */
  private readonly connectors = new Map<string, { madeFrom: string; connector: Connector }>();
  private readonly share = sharedDirectory();

  constructor(
    private readonly radar: Radar,
    private readonly tenant: Tenant,
    folder: string,
  ) {
    const { tenantId, clientId, groupId, variables } = tenant.settings;
    this.signIn = { way: 'entra', clientId, authority: tenant.authority, scope: `${apiUri(clientId)}/${API_SCOPE}` };
    this.access = groupId
      ? new AppOnly(radar, tenant)
      : new OnBehalf(radar, tenant, new Vault(radar.store, folder, variables.RADAR_ENCRYPTION_KEYS));
    this.groups = new Groups(radar, tenant, this.access);
    const verify = tokenVerifier(tenant);
    this.authenticate = async (token) => {
      try {
        const userId = await this.access.admit((await verify(token)).objectId, token);
        await this.groups.meet(userId);
        return userId;
      } catch (error) {
        throw asRefusal(error);
      }
    };
    this.identifyAdmin = async (token) => {
      const { objectId, isAdmin } = await verify(token).catch((error) => Promise.reject(asRefusal(error)));
      if (!isAdmin) return null;
      return (await radar.store.users.byAccount({ tenantId, objectId }))?.id ?? `Entra user ${objectId}`;
    };
  }

  async connect({ id, account, timeZone }: User): Promise<Connector> {
    const { settings, network } = this.tenant;
    const grant = account?.tenantId === settings.tenantId && (await this.access.grantFor(id, account.objectId));
    if (!grant) return {};
    const graphConnector = await loadGraphConnector();
    const { skipFolders } = await this.radar.store.read(id).account.policy();
    const madeFrom = [timeZone, ...grant.granted, ...skipFolders].join();
    const known = this.connectors.get(id);
    if (known?.madeFrom === madeFrom) return known.connector;
    const fetchOptions = { dispatcher: network.dispatcher };
    const connector = graphConnector({ ...grant, baseUrl: settings.graphUrl, timeZone, skipFolders, fetchOptions });
    if (settings.groupId && connector.directory) connector.directory = this.share(connector.directory);
    const seconds = settings.variables.RADAR_POLL_SECONDS;
    if (seconds) connector.pollEvery = seconds * 1000;
    this.connectors.set(id, { madeFrom, connector });
    return connector;
  }
}

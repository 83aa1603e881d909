import {
  type AuthenticationResult,
  ConfidentialClientApplication,
  type NetworkResponse,
  type NodeAuthOptions,
} from '@azure/msal-node';
import { z } from 'zod';
import { type Credential, keyAsPem, readCredential } from './credentials.ts';
import { EntraFailure, explain } from './failures.ts';
import { Network } from './network.ts';
import type { ConnectedSettings } from './settings.ts';

const https = z.url({ protocol: /^https$/ });
const discoverySchema = z.object({
  issuer: https,
  jwks_uri: https,
  authorization_endpoint: https,
  token_endpoint: https,
});
export type Discovery = z.infer<typeof discoverySchema>;

export interface GraphToken {
  value: string;
  /** In milliseconds since 1970. */
  expiresAt: number;
  /** The delegated permissions that it carries. */
  scopes: string[];
}

/** One call to MSAL. */
type Acquire = (msal: ConfidentialClientApplication, scopes: string[]) => Promise<AuthenticationResult | null>;

const proofOf = (credential: Credential): Partial<NodeAuthOptions> =>
  'secret' in credential
    ? { clientSecret: credential.secret }
    : {
        clientCertificate: {
          thumbprintSha256: credential.certificate.fingerprint256.replaceAll(':', ''),
          privateKey: keyAsPem(credential),
        },
      };

/** The organisation's Entra tenant, as Radar's app registration sees it. */
export class Tenant {
  readonly authority: string;
  readonly credential: Credential;
  readonly network: Network;
  private discovery?: Promise<Discovery>;

  constructor(readonly settings: ConnectedSettings) {
    this.authority = `${settings.loginUrl}/${settings.tenantId}`;
    this.credential = readCredential(settings.variables);
    this.network = new Network(settings);
  }

  discover(): Promise<Discovery> {
    this.discovery ??= this.fetchDiscovery().catch((error) => {
      this.discovery = undefined;
      throw error;
    });
    return this.discovery;
  }

  async appToken(): Promise<GraphToken> {
    return (await this.acquire((msal, scopes) => msal.acquireTokenByClientCredential({ scopes }))).token;
  }

  /**
   * Each call has an MSAL client of its own, so one user's cache never holds another's tokens. It asks for
   * `.default`, which is what the admin consented to: naming scopes would fail whole when one is missing.
   */
  async acquire(acquire: Acquire, cache?: string): Promise<{ token: GraphToken; cache: string }> {
    let unreachable: unknown;
    const send = <Body>(url: string, request: object): Promise<NetworkResponse<Body>> =>
      this.network.json(url, request).then(
        (reply) => ({ ...reply, body: (reply.body ?? { error: `http_${reply.status}` }) as Body }),
        (error) => {
          unreachable = error; // MSAL would replace it with an error that names no cause.
          throw error;
        },
      );
    const msal = new ConfidentialClientApplication({
      auth: {
        clientId: this.settings.clientId,
        authority: this.authority,
        // Without these two, MSAL asks Microsoft's global cloud about the host.
        knownAuthorities: [new URL(this.authority).host],
        authorityMetadata: JSON.stringify(await this.discover()),
        ...proofOf(this.credential),
      },
      system: {
        networkClient: {
          sendGetRequestAsync: (url, options) => send(url, { ...options }),
          sendPostRequestAsync: (url, options) => send(url, { ...options, method: 'POST' }),
        },
      },
    });
    if (cache) msal.getTokenCache().deserialize(cache);
    const result = await acquire(msal, [`${this.settings.graphUrl}/.default`]).catch((error) => {
      throw explain(unreachable ?? error);
    });
    if (!result?.accessToken || !result.expiresOn) throw new EntraFailure('outage', 'Microsoft Entra gave no token.');
    const token = { value: result.accessToken, expiresAt: result.expiresOn.getTime(), scopes: result.scopes };
    return { token, cache: msal.getTokenCache().serialize() };
  }

  private async fetchDiscovery(): Promise<Discovery> {
    const { status, body } = await this.network.json(`${this.authority}/v2.0/.well-known/openid-configuration`);
    const discovery = discoverySchema.safeParse(body);
    if (discovery.success) return discovery.data;
    const { host } = new URL(this.authority);
    throw status === 400 || status === 404
      ? new EntraFailure('setup', `${host} does not know the tenant. Check RADAR_TENANT_ID and RADAR_CLOUD.`)
      : new EntraFailure('outage', `${host} did not describe the tenant (HTTP ${status}).`);
  }
}

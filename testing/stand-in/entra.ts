import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { Router, urlencoded } from 'express';
import { exportJWK, type JWTPayload, jwtVerify, SignJWT } from 'jose';
import { authorize, type PendingCode } from './entra/authorize.ts';
import { directoryRoutes } from './entra/directory.ts';
import { tokenEndpoint } from './entra/grants.ts';
import type { Caller, StandIn } from './server.ts';

export interface EntraUser {
  id: string;
  email: string;
  name: string;
  aliases?: string[];
  guest?: boolean;
  /** `email` is only a contact address, as on an admin's second account. */
  noMailbox?: boolean;
  disabled?: boolean;
  /** The ids of the groups that they are in, beside the one that Radar serves. */
  groups?: string[];
  /** Radar's app roles that are assigned to them. */
  roles?: string[];
}

const signingKey = () => ({ kid: randomUUID(), ...generateKeyPairSync('rsa', { modulusLength: 2048 }) });

/** One tenant with Radar's app registered in it. Its public fields are the switches. */
export class EntraStandIn {
  readonly tenantId = randomUUID();
  readonly clientId = randomUUID();
  readonly scope = `api://${this.clientId}/access_as_user`;
  readonly users: EntraUser[] = [];
  readonly group = { id: randomUUID(), members: [] as string[] };
  readonly app = {
    secret: `s3c~${randomUUID()}`,
    secretEnds: '2099-01-01T00:00:00Z',
    /** In PEM form. */
    certificates: [] as string[],
    redirectUris: [] as string[],
    tokenVersion: 2 as number | null,
  };
  /** The delegated permissions that have consent. */
  consent = ['User.Read', 'Mail.Read'];
  /** Application permissions: those of Entra show in the token, and those of Exchange do not. */
  roles = ['GroupMember.Read.All', 'User.Read.All'];
  exchangeRoles = ['Mail.Read'];
  /** A Conditional Access policy that only a token with this `acrs` claim meets. */
  requiredContext: string | null = null;
  down = false;
  /** Seconds that a Graph token lasts. */
  lifetime = 3600;
  /** Who is signed in to the browser. Without anyone, the sign-in page lists the users. */
  session: EntraUser | null = null;

  /** The grant type of each token request, and `keys` for each fetch of the keys. */
  readonly requests: string[] = [];
  /** Every token that has been handed out, for a test that looks for leaks. */
  readonly issued: string[] = [];
  readonly refreshTokens = new Map<string, EntraUser>();
  readonly codes = new Map<string, PendingCode>();

  private key = signingKey();
  private readonly keys = [this.key];

  private constructor(readonly url: string) {}

  /** Adds sign-in to the stand-in, and makes its Graph take this tenant's tokens. */
  static mount(standIn: StandIn): EntraStandIn {
    const entra = new EntraStandIn(standIn.url);
    standIn.graph.identify = (token) => entra.identify(token);
    standIn.aheadOfGraph.use(directoryRoutes(entra));
    standIn.app.use('/:tenant', entra.routes());
    return entra;
  }

  get authority(): string {
    return `${this.url}/${this.tenantId}`;
  }

  /** An access token for Radar's API, as the pane would hold. `claims` replaces any of it. */
  apiToken(user: Pick<EntraUser, 'id' | 'email'>, claims: JWTPayload = {}): Promise<string> {
    return this.sign({ oid: user.id, preferred_username: user.email, scp: 'access_as_user', ...claims });
  }

  async sign(claims: JWTPayload, alg = 'RS256'): Promise<string> {
    const { kid, privateKey } = this.key;
    const iat = Math.floor(Date.now() / 1000);
    const usual = { iss: `${this.authority}/v2.0`, aud: this.clientId, tid: this.tenantId, ver: '2.0' };
    const token = await new SignJWT({ ...usual, iat, nbf: iat, exp: iat + 3600, uti: randomUUID(), ...claims })
      .setProtectedHeader({ alg, typ: 'JWT', kid })
      .sign(privateKey);
    this.issued.push(token);
    return token;
  }

  async verify(token: string, audience: string): Promise<JWTPayload | null> {
    const keyFor = ({ kid }: { kid?: string }) => (this.keys.find((key) => key.kid === kid) ?? this.key).publicKey;
    return jwtVerify(token, keyFor, { audience }).then(
      ({ payload }) => payload,
      () => null,
    );
  }

  async identify(token: string): Promise<Caller | null> {
    const claims = await this.verify(token, this.url);
    if (!claims) return null;
    return claims.scp
      ? { userId: String(claims.oid), permissions: String(claims.scp).split(' ') }
      : { app: true, permissions: [...(claims.roles as string[]), ...this.exchangeRoles] };
  }

  /** Signs with a new key from now on. The old one stays published. */
  rotateKey(): void {
    this.key = signingKey();
    this.keys.push(this.key);
  }

  /** Withdraws consent, and with it every refresh token. */
  revoke(): void {
    this.consent = [];
    this.refreshTokens.clear();
  }

  private routes(): Router {
    return Router()
      .use((request, response, next) => {
        response.set('Access-Control-Allow-Origin', '*');
        response.set('Access-Control-Allow-Headers', request.get('access-control-request-headers') ?? '*');
        if (request.method === 'OPTIONS') response.end();
        else if (this.down) response.status(503).send('<h1>Service Unavailable</h1>');
        else if (request.baseUrl === `/${this.tenantId}`) next();
        else response.status(400).json({ error: 'invalid_tenant', error_codes: [90002] });
      })
      .get('/v2.0/.well-known/openid-configuration', (_, response) =>
        response.json({
          issuer: `${this.authority}/v2.0`,
          authorization_endpoint: `${this.authority}/oauth2/v2.0/authorize`,
          token_endpoint: `${this.authority}/oauth2/v2.0/token`,
          end_session_endpoint: `${this.authority}/oauth2/v2.0/logout`,
          jwks_uri: `${this.authority}/discovery/v2.0/keys`,
        }),
      )
      .get('/discovery/v2.0/keys', async (_, response) => {
        this.requests.push('keys');
        const published = this.keys.map(async ({ kid, publicKey }) => ({ ...(await exportJWK(publicKey)), kid }));
        response.json({ keys: await Promise.all(published) });
      })
      .get('/oauth2/v2.0/authorize', authorize(this))
      .post('/oauth2/v2.0/token', urlencoded(), tokenEndpoint(this));
  }
}

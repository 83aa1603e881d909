import { createHash, randomUUID, X509Certificate } from 'node:crypto';
import type { RequestHandler } from 'express';
import { decodeProtectedHeader, jwtVerify } from 'jose';
import type { EntraStandIn, EntraUser } from '../entra.ts';

type Form = Record<string, string>;

class Denial extends Error {
  readonly body: object;

  constructor(error: string, number: number, rest: object = {}) {
    super(error);
    this.body = { error, error_description: `AADSTS${number}: Refused.`, error_codes: [number], ...rest };
  }
}

async function checkCredential({ app, authority, clientId }: EntraStandIn, form: Form): Promise<void> {
  if (!form.client_assertion) {
    if (form.client_secret !== app.secret) throw new Denial('invalid_client', 7000215);
    if (Date.parse(app.secretEnds) < Date.now()) throw new Denial('invalid_client', 7000222);
    return;
  }
  const thumbprint = decodeProtectedHeader(form.client_assertion)['x5t#S256'];
  const certificate = app.certificates
    .map((pem) => new X509Certificate(pem))
    .find(({ raw }) => createHash('sha256').update(raw).digest('base64url') === thumbprint);
  // MSAL rounds `nbf` to the nearest second, which can lie ahead.
  const expected = {
    issuer: clientId,
    subject: clientId,
    audience: `${authority}/oauth2/v2.0/token`,
    clockTolerance: 5,
  };
  const proven =
    certificate && (await jwtVerify(form.client_assertion, certificate.publicKey, expected).catch(() => null));
  if (!proven) throw new Denial('invalid_client', 700027);
}

const graphToken = (entra: EntraStandIn, claims: object): Promise<string> =>
  entra.sign({ aud: entra.url, exp: Math.floor(Date.now() / 1000) + entra.lifetime, ...claims });

/** What comes with every token for a user. */
async function sessionOf(entra: EntraStandIn, user: EntraUser, nonce?: string): Promise<object> {
  const refreshToken = `refresh-${randomUUID()}`;
  entra.refreshTokens.set(refreshToken, user);
  entra.issued.push(refreshToken);
  return {
    refresh_token: refreshToken,
    id_token: await entra.sign({ oid: user.id, sub: user.id, name: user.name, preferred_username: user.email, nonce }),
    client_info: Buffer.from(JSON.stringify({ uid: user.id, utid: entra.tenantId })).toString('base64url'),
  };
}

/** For Graph. `context` is the Conditional Access context that the user has met. */
async function forServer(entra: EntraStandIn, user: EntraUser, form: Form, context?: unknown): Promise<object> {
  await checkCredential(entra, form);
  if (!form.scope?.split(' ').includes(`${entra.url}/.default`)) throw new Denial('invalid_scope', 70011);
  if (entra.consent.length === 0) throw new Denial('invalid_grant', 65001, { suberror: 'consent_required' });
  if (entra.requiredContext && context !== entra.requiredContext) {
    const claims = JSON.stringify({ access_token: { acrs: { essential: true, value: entra.requiredContext } } });
    throw new Denial('interaction_required', 50076, { claims });
  }
  return {
    ...(await sessionOf(entra, user)),
    access_token: await graphToken(entra, { oid: user.id, scp: entra.consent.join(' ') }),
    scope: [...entra.consent, '.default'].map((permission) => `${entra.url}/${permission}`).join(' '),
    expires_in: entra.lifetime,
  };
}

/** For Radar's API. A user who is asked for a context always meets it. */
async function forPage(entra: EntraStandIn, user: EntraUser, form: Form, nonce?: string): Promise<object> {
  if (!form.scope?.split(' ').includes(entra.scope)) throw new Denial('invalid_scope', 70011);
  const acrs = JSON.parse(form.claims ?? '{}').access_token?.acrs?.value;
  const access_token = await entra.apiToken(user, { acrs, roles: user.roles });
  return { ...(await sessionOf(entra, user, nonce)), access_token, scope: entra.scope, expires_in: 3600 };
}

const GRANTS: Record<string, (entra: EntraStandIn, form: Form) => Promise<object>> = {
  async client_credentials(entra, form) {
    await checkCredential(entra, form);
    if (form.scope !== `${entra.url}/.default`) throw new Denial('invalid_scope', 1002012);
    return { access_token: await graphToken(entra, { roles: entra.roles, idtyp: 'app' }), expires_in: entra.lifetime };
  },
  async 'urn:ietf:params:oauth:grant-type:jwt-bearer'(entra, form) {
    const claims = await entra.verify(form.assertion ?? '', entra.clientId);
    const user = entra.users.find(({ id, disabled }) => id === claims?.oid && !disabled);
    if (!user || form.requested_token_use !== 'on_behalf_of') throw new Denial('invalid_grant', 50013);
    return forServer(entra, user, form, claims?.acrs);
  },
  async refresh_token(entra, form) {
    const user = entra.refreshTokens.get(String(form.refresh_token));
    if (!user || user.disabled) throw new Denial('invalid_grant', user ? 50057 : 50173);
    // Stricter than Entra, so that a client which keeps the old one is found out.
    entra.refreshTokens.delete(String(form.refresh_token));
    return form.client_secret || form.client_assertion ? forServer(entra, user, form) : forPage(entra, user, form);
  },
  async authorization_code(entra, form) {
    const pending = entra.codes.get(String(form.code));
    entra.codes.delete(String(form.code));
    if (!pending) throw new Denial('invalid_grant', 54005);
    const { user, asked } = pending;
    const challenge = createHash('sha256').update(String(form.code_verifier)).digest('base64url');
    if (challenge !== asked.code_challenge) throw new Denial('invalid_grant', 501481);
    return forPage(entra, user, { ...asked, ...form }, asked.nonce);
  },
};

export const tokenEndpoint =
  (entra: EntraStandIn): RequestHandler =>
  async ({ body: form }, response) => {
    entra.requests.push(form.requested_token_use ?? form.grant_type);
    try {
      if (form.client_id !== entra.clientId) throw new Denial('unauthorized_client', 700016);
      const grant = GRANTS[form.grant_type];
      if (!grant) throw new Denial('unsupported_grant_type', 70003);
      response.json({ token_type: 'Bearer', ...(await grant(entra, form)) });
    } catch (error) {
      if (!(error instanceof Denial)) throw error;
      response.status(error.message === 'invalid_client' ? 401 : 400).json(error.body);
    }
  };

import { createRemoteJWKSet, customFetch, errors, type JWTPayload, type JWTVerifyGetKey, jwtVerify } from 'jose';
import { z } from 'zod';
import { DAY } from '../../core/time/instant.ts';
import { Challenge } from '../http/challenge.ts';
import { EntraFailure } from './failures.ts';
import { ADMIN_ROLE, API_SCOPE } from './registration.ts';
import type { Tenant } from './tenant.ts';

/** A key that Radar has not seen makes it fetch the keys again, but no more often than this. */
const KEYS_COOLDOWN = 30_000;
const CLOCK_TOLERANCE = '60 seconds';

const WRONG_VERSION = 'is not of version 2. Set requestedAccessTokenVersion to 2 in the app registration';

const CLAIM_FAULTS: Record<string, string> = {
  aud: 'was issued for another app',
  iss: 'comes from another tenant or issuer',
  exp: 'has expired',
  nbf: "is not valid yet. Check the server's clock",
};

const refuse = (fault: string): Challenge => new Challenge(`The token ${fault}.`);

function faultIn(error: unknown): string {
  if (error instanceof errors.JWTClaimValidationFailed || error instanceof errors.JWTExpired) {
    // A version 1 token has another issuer too, but the version is what the admin can mend.
    return error.payload.ver === '2.0' ? (CLAIM_FAULTS[error.claim] ?? 'is malformed') : WRONG_VERSION;
  }
  return 'is not signed by Microsoft Entra';
}

function objectIdIn({ ver, tid, scp, oid }: JWTPayload, tenantId: string): string {
  if (ver !== '2.0') throw refuse(WRONG_VERSION);
  if (tid !== tenantId) throw refuse('comes from another tenant');
  // ID tokens and app-only tokens have no `scp`.
  if (typeof scp !== 'string' || !scp.split(' ').includes(API_SCOPE)) throw refuse(`lacks the scope ${API_SCOPE}`);
  const objectId = z.guid().safeParse(oid);
  if (!objectId.success) throw refuse('names no user');
  return objectId.data.toLowerCase();
}

export interface Bearer {
  objectId: string;
  isAdmin: boolean;
}

/** Checks an access token for Radar's own API, and says whose it is. Addresses in it are never used. */
export function tokenVerifier(tenant: Tenant): (token: string) => Promise<Bearer> {
  const { clientId, tenantId } = tenant.settings;
  let keys: JWTVerifyGetKey | undefined;

  async function fetchKeys(url: string): Promise<Response> {
    const { status, body } = await tenant.network.json(url);
    if (z.object({ keys: z.array(z.object({})) }).safeParse(body).success) return Response.json(body);
    throw new EntraFailure('outage', `Microsoft Entra did not give its signing keys (HTTP ${status}).`);
  }

  return async (token) => {
    const { issuer, jwks_uri } = await tenant.discover();
    keys ??= createRemoteJWKSet(new URL(jwks_uri), {
      cacheMaxAge: DAY,
      cooldownDuration: KEYS_COOLDOWN,
      [customFetch]: fetchKeys,
    });
    const { payload } = await jwtVerify(token, keys, {
      algorithms: ['RS256'],
      issuer,
      audience: clientId,
      requiredClaims: ['exp'],
      clockTolerance: CLOCK_TOLERANCE,
    }).catch((error) => {
      throw error instanceof EntraFailure ? error : refuse(faultIn(error));
    });
    const { roles } = payload;
    return { objectId: objectIdIn(payload, tenantId), isAdmin: Array.isArray(roles) && roles.includes(ADMIN_ROLE) };
  };
}

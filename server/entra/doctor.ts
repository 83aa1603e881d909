import type { Instant } from '../../core/time/instant.ts';
import { checkAddress } from './checks/address.ts';
import { checkApplicationPermissions, checkDelegatedPermissions } from './checks/permissions.ts';
import { checkRegistration } from './checks/registration.ts';
import type { KeyPair } from './credentials.ts';
import { credentialExpiry } from './expiry.ts';
import { EntraFailure } from './failures.ts';
import { attempt, type Finding, ok, problem, warning } from './finding.ts';
import { readRegistration } from './registration.ts';
import type { GraphToken, Tenant } from './tenant.ts';

export interface Patient {
  tenant: Tenant;
  tls?: KeyPair;
  now: Instant;
  /** For each user who has signed in, a way to get their Graph token. */
  userTokens: (() => Promise<GraphToken>)[];
}

/** Every check that can be made. It changes nothing in the tenant or in any mailbox. */
export async function* examine({ tenant, tls, now, userTokens }: Patient): AsyncGenerator<Finding> {
  const { settings } = tenant;
  yield* checkAddress(tenant, now, tls);

  const token = await attempt(tenant.appToken());
  if (token instanceof EntraFailure) {
    yield problem(token.message);
    if ('certificate' in tenant.credential) yield credentialExpiry(tenant, now);
    yield warning('Could not check the registration or the permissions until that is mended.');
    return;
  }
  yield ok("Entra accepts Radar's credential.");

  const registration = await attempt(readRegistration(tenant));
  if (registration instanceof EntraFailure) {
    yield credentialExpiry(tenant, now);
    yield warning(`Could not check the app registration. ${registration.message}`);
  } else {
    yield credentialExpiry(tenant, now, registration);
    yield* checkRegistration(registration, settings);
  }
  yield* settings.groupId
    ? checkApplicationPermissions(tenant, token, now)
    : checkDelegatedPermissions(settings, userTokens);
}

import { z } from 'zod';
import { HOUR, type Instant, later } from '../../../core/time/instant.ts';
import { allowsFeature, type FeatureName, GRAPH_FEATURES } from '../../built-ins.ts';
import { rolesIn } from '../app-only.ts';
import { type Profile, readMembers } from '../directory.ts';
import { EntraFailure } from '../failures.ts';
import { attempt, type Finding, ok, problem, warning } from '../finding.ts';
import { GraphRefusal, readGraph } from '../graph.ts';
import { isMailboxPermission, permissionOf, permissionsFor } from '../permissions.ts';
import type { ConnectedSettings } from '../settings.ts';
import type { GraphToken, Tenant } from '../tenant.ts';

/** Consent is the same for everyone, so a few users are enough to find one whose sign-in still holds. */
const USERS_TRIED = 5;

const missing = (permission: string, purpose: string): Finding =>
  problem(`The permission ${permission} is missing. Radar needs it to ${purpose}.`);

export async function* checkDelegatedPermissions(
  settings: ConnectedSettings,
  userTokens: (() => Promise<GraphToken>)[],
): AsyncGenerator<Finding> {
  let failure: EntraFailure | undefined;
  for (const getToken of userTokens.slice(0, USERS_TRIED)) {
    const token = await attempt(getToken());
    if (token instanceof EntraFailure) {
      if (failure?.reason !== 'consent') failure = token;
      continue;
    }
    const lacking = settings.features.filter((feature) => !allowsFeature(token.scopes, feature));
    yield* lacking.map((feature) => missing(permissionOf(feature, settings), GRAPH_FEATURES[feature].purpose));
    if (lacking.length === 0) yield ok('Every chosen feature has its permission.');
    return;
  }
  if (failure?.reason === 'consent') yield problem(failure.message);
  else yield warning(`Could not check the permissions. ${failure?.message ?? 'Sign in once, then run this again.'}`);
}

/** Exchange's grants are not in the token. Those for reading show when they are tried. */
async function* tryMailbox(tenant: Tenant, token: GraphToken, member: Profile, now: Instant): AsyncGenerator<Finding> {
  const { settings } = tenant;
  const reads: Partial<Record<FeatureName, string>> = {
    readMail: 'mailFolders/inbox?$select=id',
    settings: 'mailboxSettings',
    calendar: `calendarView?startDateTime=${now}&endDateTime=${later(now, HOUR)}&$select=id&$top=1`,
  };
  const untried: string[] = [];
  for (const feature of settings.features) {
    const permission = permissionOf(feature, settings);
    if (!reads[feature]) {
      if (isMailboxPermission(permission)) untried.push(permission);
      continue;
    }
    const path = `/users/${member.objectId}/${reads[feature]}`;
    const reply = await attempt(readGraph(tenant, token.value, path, z.object({})));
    if (reply instanceof GraphRefusal && reply.status === 403) {
      yield problem(`Exchange does not grant ${permission} for ${member.email}. A new role can take two hours.`);
    } else if (reply instanceof EntraFailure) yield warning(`Could not check ${permission}. ${reply.message}`);
    else yield ok(`${permission} works for ${member.email}.`);
  }
  if (untried.length > 0) {
    yield warning(`Could not check ${untried.join(', ')} without writing. Use Test-ServicePrincipalAuthorization.`);
  }
}

function checkRoles(roles: string[], settings: ConnectedSettings): Finding[] {
  const lacking = permissionsFor(settings).filter(
    ({ name, throughExchange }) => !throughExchange && !roles.includes(name),
  );
  return [
    ...lacking.map(({ name, purpose }) => missing(name, purpose)),
    ...roles
      .filter(isMailboxPermission)
      .map((role) => warning(`${role} is granted in Entra, so it covers every mailbox. Grant it in Exchange instead.`)),
  ];
}

export async function* checkApplicationPermissions(
  tenant: Tenant,
  token: GraphToken,
  now: Instant,
): AsyncGenerator<Finding> {
  const roles = rolesIn(token);
  yield* roles ? checkRoles(roles, tenant.settings) : [warning('Could not check the permissions granted in Entra.')];
  const members = await attempt(readMembers(tenant, token.value));
  if (members instanceof EntraFailure) {
    const unknown = members instanceof GraphRefusal && members.status === 404;
    yield problem(unknown ? 'The tenant has no group with the ID in RADAR_GROUP_ID.' : members.message);
  } else if (members[0]) {
    yield ok(`Members of the group who have a mailbox: ${members.length}.`);
    yield* tryMailbox(tenant, token, members[0], now);
  } else {
    yield problem('The group has no direct member with a mailbox. Members of nested groups do not count.');
  }
}

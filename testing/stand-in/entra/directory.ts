import type { Application, User } from '@microsoft/microsoft-graph-types';
import { type Request, type Response, Router } from 'express';
import type { EntraStandIn, EntraUser } from '../entra.ts';

/** Small, so that every group is paged. */
const PAGE = 2;

const entryOf = ({ id, email, name, aliases = [], guest, noMailbox, disabled }: EntraUser): User => ({
  id,
  mail: email,
  userPrincipalName: email,
  displayName: name,
  proxyAddresses: noMailbox ? [] : [`SMTP:${email}`, ...aliases.map((alias) => `smtp:${alias}`), `SIP:${email}`],
  userType: guest ? 'Guest' : 'Member',
  accountEnabled: !disabled,
});

const registrationOf = ({ clientId, app }: EntraStandIn): Application => ({
  identifierUris: [`api://${clientId}`],
  spa: { redirectUris: app.redirectUris },
  api: {
    requestedAccessTokenVersion: app.tokenVersion,
    oauth2PermissionScopes: [{ value: 'access_as_user', isEnabled: true }],
  },
  passwordCredentials: [{ hint: app.secret.slice(0, 3), endDateTime: app.secretEnds }],
});

const refuse = (response: Response, status: number, code: string) =>
  response.status(status).json({ error: { code, message: code } });

/** The parts of Graph that sign-in reads: the user's own entry, the group, and the app's registration. */
export function directoryRoutes(entra: EntraStandIn): Router {
  const callerOf = (request: Request) => entra.identify(request.get('authorization')?.split(' ')[1] ?? '');
  return Router()
    .get('/me', async (request, response, next) => {
      const caller = await callerOf(request);
      const user = caller && 'userId' in caller && entra.users.find(({ id }) => id === caller.userId);
      if (user) response.json(entryOf(user));
      else next();
    })
    .get(['/me/transitiveMemberOf', '/users/:id/transitiveMemberOf'], async (request, response) => {
      const caller = await callerOf(request);
      const id = caller && 'userId' in caller ? caller.userId : request.params.id;
      const user = caller && entra.users.find((one) => one.id === id);
      if (!user) return refuse(response, 403, 'Authorization_RequestDenied');
      response.json({ value: (user.groups ?? []).map((group) => ({ id: group })) });
    })
    .get('/groups/:id/members', async (request, response) => {
      const permissions = (await callerOf(request))?.permissions ?? [];
      if (!permissions.includes('GroupMember.Read.All')) return refuse(response, 403, 'Authorization_RequestDenied');
      if (request.params.id !== entra.group.id) return refuse(response, 404, 'Request_ResourceNotFound');
      const members = entra.group.members.map((id) => {
        const user = entra.users.find((one) => one.id === id);
        if (!user) return { '@odata.type': '#microsoft.graph.group', id };
        const bare = { id, displayName: null, mail: null };
        return {
          '@odata.type': '#microsoft.graph.user',
          ...(permissions.includes('User.Read.All') ? entryOf(user) : bare),
        };
      });
      const end = Number(request.query.$skiptoken ?? 0) + PAGE;
      const next = `${entra.url}/v1.0${request.path}?$skiptoken=${end}`;
      response.json({
        value: members.slice(end - PAGE, end),
        '@odata.nextLink': end < members.length ? next : undefined,
      });
    })
    .get(/^\/applications\(appId='(.+)'\)$/, async (request, response) => {
      const caller = await callerOf(request);
      if (caller && 'app' in caller && request.params[0] === entra.clientId) response.json(registrationOf(entra));
      else refuse(response, 403, 'Authorization_RequestDenied');
    });
}

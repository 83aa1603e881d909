import { type Permission, permissionsFor } from './permissions.ts';
import { ADMIN_ROLE, API_SCOPE, apiUri, redirectUris } from './registration.ts';
import type { Plan } from './settings.ts';

/** Everything that the admin has to enter in Entra and Exchange. */
export function instructionsFor(plan: Plan) {
  const clientId = plan.clientId ?? 'CLIENT_ID';
  const permissions = permissionsFor(plan);
  return {
    redirectUris: redirectUris(plan.publicUrl),
    applicationIdUri: apiUri(clientId),
    scope: API_SCOPE,
    adminRole: ADMIN_ROLE,
    requestedAccessTokenVersion: 2,
    permissionType: plan.groupId ? 'Application' : 'Delegated',
    permissions: permissions.filter(({ throughExchange }) => !throughExchange),
    exchangeCommands: plan.groupId ? exchangeCommands(clientId, plan.groupId, permissions) : [],
  };
}
export type Instructions = ReturnType<typeof instructionsFor>;

const exchangeCommands = (clientId: string, groupId: string, permissions: Permission[]): string[] => [
  `New-ServicePrincipal -AppId ${clientId} -ObjectId ENTERPRISE_APP_OBJECT_ID -DisplayName Radar`,
  `$group = (Get-Group ${groupId}).DistinguishedName -replace "'", "''"`,
  `New-ManagementScope -Name Radar -RecipientRestrictionFilter "MemberOfGroup -eq '$group'"`,
  ...permissions
    .filter(({ throughExchange }) => throughExchange)
    .map(
      ({ name }) =>
        `New-ManagementRoleAssignment -App ${clientId} -Role "Application ${name}" -CustomResourceScope Radar`,
    ),
  `Test-ServicePrincipalAuthorization -Identity ${clientId} -Resource ADDRESS_OF_A_MEMBER`,
];

function table(rows: [string, string][]): string[] {
  const width = Math.max(...rows.map(([first]) => first.length));
  return rows.map(([first, second]) => `  ${first.padEnd(width)}  ${second}`);
}

export function instructionsInWords(what: Instructions): string {
  const steps = [
    ['In the Entra admin center, under App registrations, register "Radar" for this organisation only.'],
    [
      'Authentication: add the platform "Single-page application", with these redirect URIs.',
      ...table(what.redirectUris.map(({ uri, purpose }) => [uri, `for ${purpose}`])),
    ],
    [
      'Expose an API:',
      ...table([
        ['Application ID URI', what.applicationIdUri],
        ['Scope', what.scope],
      ]),
    ],
    [`Manifest: set api.requestedAccessTokenVersion to ${what.requestedAccessTokenVersion}.`],
    [
      `API permissions: add these ${what.permissionType} permissions of Microsoft Graph.`,
      ...table(what.permissions.map(({ name, purpose }) => [name, `to ${purpose}`])),
      ...(what.exchangeCommands.length > 0
        ? ['Add the Delegated openid, profile and offline_access, for signing in.']
        : []),
      `Add Radar's own ${what.scope} too, and grant admin consent for them all.`,
    ],
    [
      `App roles: create one for users and groups, with the value ${what.adminRole}.`,
      "Assign it to Radar's admins under Enterprise applications.",
    ],
    ['Certificates & secrets: upload an RSA certificate, or make a client secret.'],
  ];
  if (what.exchangeCommands.length > 0) {
    steps.push([
      "In Exchange Online PowerShell, give Radar the group's mailboxes. Take the object ID from Enterprise applications.",
      ...what.exchangeCommands.map((command) => `  ${command}`),
      'Do not grant these in Entra as well: a grant there covers every mailbox. A new role can take two hours.',
      ...(what.permissions.some(({ name }) => name.startsWith('Tasks.'))
        ? ['Exchange has no role for To Do, so Tasks.ReadWrite.All covers everyone in the tenant.']
        : []),
    ]);
  }
  return steps.map((lines, index) => `${index + 1}. ${lines.join('\n   ')}`).join('\n\n');
}

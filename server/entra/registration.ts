import { z } from 'zod';
import { readGraph } from './graph.ts';
import type { Tenant } from './tenant.ts';

/** The one scope that Radar's API exposes. */
export const API_SCOPE = 'access_as_user';

/** The app role that opens the admin pages. */
export const ADMIN_ROLE = 'Radar.Admin';

export const apiUri = (clientId: string): string => `api://${clientId}`;

export const redirectUris = ({ host, origin }: URL): { uri: string; purpose: string }[] => [
  { uri: `brk-multihub://${host}`, purpose: 'the pane, by nested app authentication' },
  { uri: `${origin}/sign-in.html`, purpose: 'the sign-in dialog of older Outlook' },
  { uri: `${origin}/`, purpose: 'the console' },
];

const registrationSchema = z.object({
  identifierUris: z.array(z.string()),
  spa: z.object({ redirectUris: z.array(z.string()) }),
  api: z.object({
    requestedAccessTokenVersion: z.number().nullable(),
    oauth2PermissionScopes: z.array(z.object({ value: z.string(), isEnabled: z.boolean() })),
  }),
  /** `hint` is how the secret starts. */
  passwordCredentials: z.array(z.object({ hint: z.string().nullable(), endDateTime: z.string().nullable() })),
});
export type Registration = z.infer<typeof registrationSchema>;

/** The app as Entra has it. An app needs no permission to read its own registration. */
export async function readRegistration(tenant: Tenant): Promise<Registration> {
  const path = `/applications(appId='${tenant.settings.clientId}')`;
  return readGraph(tenant, (await tenant.appToken()).value, path, registrationSchema);
}

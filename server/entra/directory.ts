import { z } from 'zod';
import type { Identity } from '../../core/person.ts';
import { loadZoneNames } from '../built-ins.ts';
import { GraphRefusal, readGraph } from './graph.ts';
import type { Tenant } from './tenant.ts';

const text = z.string().nullish();

const entrySchema = z.object({
  id: z.string().toLowerCase(),
  mail: text,
  displayName: text,
  proxyAddresses: z.array(z.string()).nullish(),
  preferredLanguage: text,
  userType: text,
  accountEnabled: z.boolean().nullish(),
});
const FIELDS = Object.keys(entrySchema.shape);

const pageSchema = z.object({
  value: z.array(entrySchema.extend({ '@odata.type': text })),
  '@odata.nextLink': z.string().optional(),
});

/** What the directory says of someone with a mailbox. */
export type Profile = Omit<Identity, 'timeZone'> & { objectId: string; timeZone?: string };

/** Null for a guest, whose mailbox is elsewhere, and for someone who is disabled or has no mail. */
function toProfile(entry: z.infer<typeof entrySchema>): Profile | null {
  if (!entry.mail || entry.userType === 'Guest' || entry.accountEnabled === false) return null;
  const email = entry.mail.toLowerCase();
  const addresses = (entry.proxyAddresses ?? []).flatMap((proxy) => /^smtp:(.+)/.exec(proxy.toLowerCase())?.[1] ?? []);
  // Anyone's `mail` can be set to any address. Only the proxy addresses are unique in the tenant.
  if (entry.proxyAddresses && !addresses.includes(email)) return null;
  return {
    objectId: entry.id,
    email,
    aliases: addresses.filter((address) => address !== email),
    name: entry.displayName ?? undefined,
    locale: entry.preferredLanguage ?? undefined,
  };
}

export async function readOwnProfile(tenant: Tenant, token: string): Promise<Profile | null> {
  const fields = FIELDS.filter((field) => field !== 'accountEnabled'); // They have just signed in.
  return toProfile(await readGraph(tenant, token, `/me?$select=${fields}`, entrySchema));
}

/** Direct members only, since Exchange does not count those of nested groups. */
export async function readMembers(tenant: Tenant, token: string): Promise<Profile[]> {
  const members: Profile[] = [];
  let next: string | undefined = `/groups/${tenant.settings.groupId}/members?$select=${FIELDS}&$top=999`;
  while (next) {
    const page: z.infer<typeof pageSchema> = await readGraph(tenant, token, next, pageSchema);
    const users = page.value.filter((entry) => entry['@odata.type'] === '#microsoft.graph.user');
    // Without leave to read users, Graph gives bare ids. That must not look like a group that everyone has left.
    if (users.some(({ displayName }) => !displayName)) throw new GraphRefusal(403, '/users');
    members.push(...users.flatMap((entry) => toProfile(entry) ?? []));
    next = page['@odata.nextLink'];
  }
  return members;
}

/** `owner` is `/me` or `/users/ID`. Undefined when the mailbox has no zone, or Radar may not read it. */
export async function readZone(tenant: Tenant, token: string, owner: string): Promise<string | undefined> {
  if (!tenant.settings.features.includes('settings')) return undefined;
  try {
    const { timeZone } = await readGraph(tenant, token, `${owner}/mailboxSettings`, z.object({ timeZone: text }));
    return timeZone ? (await loadZoneNames())(timeZone) : undefined;
  } catch (error) {
    if (!(error instanceof GraphRefusal)) throw error;
  }
}

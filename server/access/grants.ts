import { type Grant, type Right, USUAL_GRANTS } from '../../core/access.ts';
import { Sheet } from '../knowledge/sheet.ts';
import { World } from '../knowledge/world.ts';
import type { Slot } from '../store/memory.ts';
import type { UserTables } from '../store/store.ts';

export const GRANTS: Slot<Grant[]> = { key: 'access.grants', initial: USUAL_GRANTS };

/** `userId` is who had the address when it gained its rights, so that its next owner inherits none. */
export interface Holder {
  email: string;
  may: Right[];
  userId?: string;
}
export const HOLDERS: Slot<Holder[]> = { key: 'access.holders', initial: [] };

/** The facts that a grant can rest on. */
export const TIES = ['manager', 'members'];

/** The user's social net as they and the directory state it. What was learned from mail could have been planted. */
export async function statedNet({ account, facts }: UserTables): Promise<World> {
  const stated = (await facts.withProperty(TIES)).filter(({ source }) => source !== 'learned');
  return new World(new Sheet(stated), await account.get(), () => false);
}

function covers({ who }: Grant, email: string, net: World): boolean {
  if (typeof who === 'object') return 'person' in who ? who.person === email : net.membersOf(who.group).includes(email);
  const relation = net.relationTo(email);
  if (who === 'team') return relation === 'teammate' || relation === 'report';
  return relation === { manager: 'manager', reports: 'report', colleagues: undefined }[who];
}

const rightsIn = (grants: Grant[]): Right[] => [...new Set(grants.flatMap(({ may }) => may))].sort();

export const rightsOfAll = (grants: Grant[]): Right[] => rightsIn(grants.filter(({ who }) => who === 'colleagues'));

/** What an address may do by its own place in the net. */
export const rightsOf = (email: string, grants: Grant[], net: World): Right[] =>
  rightsIn(grants.filter((grant) => covers(grant, email, net)));

export function holdersOf(grants: Grant[], net: World): Holder[] {
  const named = grants.flatMap(({ who }) => (typeof who === 'object' && 'person' in who ? who.person : []));
  return [...new Set([...named, ...net.people])]
    .sort()
    .map((email) => ({ email, may: rightsOf(email, grants, net) }))
    .filter(({ may }) => may.length > 0);
}

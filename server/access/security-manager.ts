import type { Right } from '../../core/access.ts';
import { later, MINUTE } from '../../core/time/instant.ts';
import { aboutPeople, consult } from '../knowledge/directory.ts';
import type { Space } from '../space.ts';
import type { User } from '../store/users.ts';
import { GRANTS, HOLDERS, rightsOf, rightsOfAll, statedNet } from './grants.ts';
import { reviewAccess } from './review.ts';

// Every way from one user to another's data comes through here: the pages' and Radar's own.

/** A page that is open reads again and again. Within this time, that is one entry in the audit log. */
const ONE_VISIT = 10 * MINUTE;

/** All that `viewer` may do in the owner's space, decided on today's facts. It may ask the directory. */
export async function rightsIn(owner: Space, viewer: Pick<User, 'id' | 'email'>): Promise<Right[]> {
  const { read } = owner;
  const user = await owner.radar.store.users.byId(owner.userId);
  if (!user || user.id === viewer.id || !(await read.account.policy()).enrolled) return [];
  const grants = await read.memory.get(GRANTS);
  const common = rightsOfAll(grants);
  if (grants.every(({ who }) => who === 'colleagues')) return common;

  const byPlace = async (): Promise<Right[]> => rightsOf(viewer.email, grants, await statedNet(read));
  if ((await byPlace()).length === 0) return common;
  await consult(owner, await aboutPeople(owner, [user.email, viewer.email]));
  const holder = async () => (await read.memory.get(HOLDERS)).find(({ email }) => email === viewer.email);
  if (!(await holder())?.userId) await owner.write(await reviewAccess(owner));
  return (await holder())?.userId === viewer.id ? [...new Set([...common, ...(await byPlace())])] : common;
}

/** The first of the wanted rights that the viewer has. The answer is audited, whichever it is. */
export async function permit(
  owner: Space,
  viewer: Pick<User, 'id' | 'email'>,
  ...wanted: [Right, ...Right[]]
): Promise<Right | undefined> {
  const rights = await rightsIn(owner, viewer);
  const right = wanted.find((one) => rights.includes(one));
  if (!(await owner.radar.store.users.byId(owner.userId))) return undefined;
  const [what, details] = [right ? 'allowed' : 'refused', { right: right ?? wanted[0] }];
  const since = later(owner.now, -ONE_VISIT);
  const recent = await owner.read.audit.list({ kind: 'access', since }, { offset: 0, limit: 200 });
  if (!recent.some((one) => one.actor === viewer.id && one.what === what && one.details.right === details.right))
    await owner.read.audit.add({ at: owner.now, kind: 'access', what, actor: viewer.id, details });
  return right;
}

import { type Grant, RIGHTS, type Right } from '../../core/access.ts';
import type { Access } from '../../core/api/access.ts';
import { Refusal } from '../../core/errors.ts';
import { listed } from '../../core/wording.ts';
import { tell } from '../dialog/dialog.ts';
import { Sheet } from '../knowledge/sheet.ts';
import { BY_USER, byRadar, type Commit, type Space, type Subscriber } from '../space.ts';
import type { UserTables } from '../store/store.ts';
import { GRANTS, HOLDERS, type Holder, holdersOf, rightsOfAll, statedNet, TIES } from './grants.ts';

async function namesOf({ facts }: UserTables, emails: string[]): Promise<(email: string) => string | undefined> {
  const sheet = new Sheet(await facts.about(emails));
  return (email) => sheet.value(email, 'name');
}

async function holdersNow(space: Space, grants: Grant[]): Promise<Holder[]> {
  const holders = holdersOf(grants, await statedNet(space.read));
  for (const holder of holders) holder.userId = (await space.radar.store.users.byEmail(holder.email))?.id;
  return holders;
}

const rightsInWords = (rights: Right[]): string => listed(rights.map((right) => RIGHTS[right]));

/** Evaluates the user's grants again, and tells them who has gained or lost by it. */
export async function reviewAccess(space: Space): Promise<Commit> {
  const grants = await space.read.memory.get(GRANTS);
  const now = await holdersNow(space, grants);
  return async (tx) => {
    if (JSON.stringify(await tx.memory.get(GRANTS)) !== JSON.stringify(grants)) return;
    const before = await tx.memory.get(HOLDERS);
    const find = (holders: Holder[], email: string): Holder | undefined => holders.find((one) => one.email === email);
    await tx.memory.set(
      HOLDERS,
      now.map((holder) => ({ ...holder, userId: find(before, holder.email)?.userId ?? holder.userId })),
    );

    const emails = [...new Set([...now, ...before].map(({ email }) => email))];
    const nameOf = await namesOf(tx, emails);
    const onlyIn = (these: Holder[], those: Holder[], email: string): Right[] =>
      find(these, email)?.may.filter(
        (right) => !find(those, email)?.may.includes(right) && !rightsOfAll(grants).includes(right),
      ) ?? [];
    const news = emails.flatMap((email) => {
      const [who, gained, lost] = [nameOf(email) ?? email, onlyIn(now, before, email), onlyIn(before, now, email)];
      return [
        ...(gained.length > 0 ? [`${who} may now ${rightsInWords(gained)}.`] : []),
        ...(lost.length > 0 ? [`${who} may no longer ${rightsInWords(lost)}.`] : []),
      ];
    });
    if (news.length === 0) return;
    await tx.audit.add({ at: tx.now, kind: 'access', what: 're-evaluated', actor: 'radar', details: {} });
    await tell(tx, `${news.join(' ')} You can change this under Sharing.`, null, byRadar());
  };
}

export const reviewAfterLearning: Subscriber = async (tx, { type, details: { property, source } }) => {
  if (!type.startsWith('fact.') || source === 'learned' || !TIES.includes(String(property))) return;
  if ((await tx.memory.get(GRANTS)).every(({ who }) => who === 'colleagues')) return;
  await tx.work.add({ key: 'review-access', job: { kind: 'review-access' }, runAt: tx.now });
};

const groupsIn = async (read: UserTables): Promise<string[]> =>
  (await statedNet(read)).sheet.having('members').map(({ about }) => about);

/** The user has looked at who holds what, so each address is bound to its owner of today. */
export async function setGrants(space: Space, given: Grant[]): Promise<void> {
  const grants = given.filter(({ may }) => may.length > 0);
  const [groups, earlier] = [await groupsIn(space.read), await space.read.memory.get(GRANTS)];
  for (const { who } of grants) {
    if (typeof who === 'string' || earlier.some((one) => JSON.stringify(one.who) === JSON.stringify(who))) continue;
    if ('group' in who && !groups.includes(who.group))
      throw new Refusal('invalid', `You have no group called "${who.group}". Make it under Knowledge first.`);
    if ('person' in who && !(await space.radar.store.users.byEmail(who.person)))
      throw new Refusal('invalid', `${who.person} does not use this Radar. Give their main address.`);
  }
  const holders = await holdersNow(space, grants);
  await space.write(async (tx) => {
    await tx.memory.set(GRANTS, grants);
    await tx.memory.set(HOLDERS, holders);
    await tx.audit.add({ at: tx.now, kind: 'access', what: 'changed', actor: tx.user.id, details: {} });
    await tx.record('access.changed', BY_USER, null);
  });
}

export async function accessOf({ read, radar }: Space): Promise<Access> {
  const [grants, holders] = [await read.memory.get(GRANTS), await read.memory.get(HOLDERS)];
  const nameOf = await namesOf(
    read,
    holders.map(({ email }) => email),
  );
  const uses: Access['uses'] = [];
  for (const { at, what, actor, details } of await read.audit.list({ kind: 'access' }, { offset: 0, limit: 30 })) {
    if (what !== 'allowed' && what !== 'refused') continue;
    const user = await radar.store.users.byId(actor);
    const by = user?.name ?? user?.email ?? 'A former colleague';
    uses.push({ at, by, right: details.right as Right, allowed: what === 'allowed' });
  }
  return {
    grants,
    holders: holders.map(({ email, may }) => ({ email, name: nameOf(email), may })),
    groups: await groupsIn(read),
    uses,
  };
}

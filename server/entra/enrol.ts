import { Temporal } from 'temporal-polyfill';
import type { Radar } from '../radar.ts';
import type { Slot } from '../store/memory.ts';
import type { User } from '../store/users.ts';
import type { Profile } from './directory.ts';

/** What the directory said last time, by which Radar tells the user's own edits from the directory's. */
export const DIRECTORY_PROFILE: Slot<Profile | null> = { key: 'entra.profile', initial: null };

/** The directory's changes apply, except to what the user has changed by hand. */
function merged(user: User, before: Profile | null, now: Profile): User {
  const field = (name: 'name' | 'locale' | 'timeZone'): string | undefined =>
    user[name] === before?.[name] ? (now[name] ?? user[name]) : user[name];
  const kept = user.aliases.filter((alias) => !before?.aliases.includes(alias) || now.aliases.includes(alias));
  const added = now.aliases.filter((alias) => !before?.aliases.includes(alias));
  return {
    ...user,
    email: now.email,
    aliases: [...new Set([...kept, ...added])].filter((alias) => alias !== now.email),
    name: field('name'),
    locale: field('locale'),
    timeZone: field('timeZone') ?? user.timeZone,
  };
}

/** Adds the person or brings them up to date. They are known by their ids, since addresses change hands. */
export async function enrol(radar: Radar, tenantId: string, profile: Profile): Promise<User> {
  const { objectId, timeZone = Temporal.Now.timeZoneId(), ...identity } = profile;
  const { id } = await radar.store.users.enrolAccount({ tenantId, objectId }, { ...identity, timeZone });
  return radar.space(id).write(async (tx) => {
    const before = await tx.memory.get(DIRECTORY_PROFILE);
    const user = merged(tx.user, before, profile);
    await tx.account.save(user);
    await tx.memory.set(DIRECTORY_PROFILE, { ...profile, timeZone: profile.timeZone ?? before?.timeZone ?? timeZone });
    return user;
  });
}

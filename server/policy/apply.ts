import type { Policy } from '../../core/policy.ts';
import type { Admin } from '../admin/admin.ts';
import { stalePolicy } from '../store/policies.ts';
import { changesBetween } from './changes.ts';
import { followPolicy } from './follow.ts';
import { checkPolicy } from './text.ts';

/**
 * Stores a new version, which binds everyone from that commit on, and gives its number. With `basedOn`, it refuses
 * if another admin has changed the policy meanwhile.
 */
export async function applyPolicy({ radar, actor }: Admin, policy: Policy, basedOn?: number): Promise<number> {
  const current = await radar.store.policies.current();
  if (basedOn !== undefined && basedOn !== current.version) throw stalePolicy();
  const changes = changesBetween(current.policy, policy);
  if (changes.length === 0) return current.version;
  // Nothing may stand in the way of a pause, not even a rule that a newer Radar no longer reads.
  if (changes.some((line) => line.includes('rules'))) await checkPolicy(policy);

  const [version, at] = [current.version + 1, radar.clock()];
  const what =
    Boolean(policy.paused) === Boolean(current.policy.paused) ? 'applied' : policy.paused ? 'paused' : 'resumed';
  await radar.store.policies.add(
    { version, at, by: actor, changes, policy },
    { at, kind: 'policy', what, actor, subject: null, details: { version, changes: changes.join('; ') } },
  );
  for (const { id } of await radar.store.users.all()) await radar.space(id).write(followPolicy);
  return version;
}

export async function setPaused(admin: Admin, paused: boolean): Promise<number> {
  const { policy } = await admin.radar.store.policies.current();
  return applyPolicy(admin, { ...policy, paused: paused || undefined });
}

import { policySchema } from '../../../core/policy.ts';
import { applyPolicy } from '../../../server/policy/apply.ts';

export const adminOf = (h) => ({ radar: h.radar, actor: 'an admin' });

/** Puts a policy in force, and runs all that follows. */
export async function setPolicy(h, policy) {
  await applyPolicy(adminOf(h), policySchema.parse(policy));
  await h.radar.runner.settle();
}

import { isDeepStrictEqual } from 'node:util';
import { policyFor, type UserPolicy } from '../../core/policy.ts';
import { reconsiderPlans } from '../actions/pause.ts';
import { byRadar, type Transaction } from '../space.ts';
import type { Slot } from '../store/memory.ts';
import type { JobOf } from '../work/job.ts';
import { requestRetention } from './retention.ts';
import { whyUnread, withhold } from './unread.ts';

type Binding = Omit<UserPolicy, 'version'>;

const binding = ({ version, ...terms }: UserPolicy): Binding => terms;

const FOLLOWED: Slot<Binding> = {
  key: 'policy.followed',
  initial: binding(policyFor({}, 0, { email: '', entraGroups: [], disabled: false })),
};

const AT_A_TIME = 500;

/** It goes ahead of the mail that waits to make its tasks. */
const requestWithholding = (tx: Transaction, offset: number): Promise<void> =>
  tx.work.add({ key: 'withhold', job: { kind: 'withhold', offset }, runAt: tx.now });

/** Removes the text of stored mail that the policy no longer lets Radar read. */
export async function withholdStored(tx: Transaction, { offset }: JobOf<'withhold'>): Promise<void> {
  const policy = await tx.account.policy();
  const page = await tx.mail.list({}, { offset, limit: AT_A_TIME });
  for (const mail of page) {
    const reason = !mail.withheld && whyUnread(policy, mail);
    if (reason) await withhold(tx, mail, reason);
  }
  if (page.length === AT_A_TIME) await requestWithholding(tx, offset + AT_A_TIME);
}

/**
 * Brings work that is already under way into line with the policy. New work needs none of this, since the policy
 * is read with the user. It is safe to repeat.
 */
export async function followPolicy(tx: Transaction): Promise<void> {
  const [before, policy] = [await tx.memory.get(FOLLOWED), await tx.account.policy()];
  const now = binding(policy);
  if (now.enrolled) await tx.work.takeOffShelf();
  const changed = (Object.keys(now) as (keyof Binding)[]).filter((key) => !isDeepStrictEqual(now[key], before[key]));
  if (changed.length === 0) return;

  await tx.memory.set(FOLLOWED, now);
  if (changed.some((key) => key.startsWith('skip'))) await requestWithholding(tx, 0);
  if (changed.includes('retentionDays')) await requestRetention(tx);
  await reconsiderPlans(tx, policy);
  await tx.record('policy.changed', byRadar(), null, { version: policy.version, terms: changed });
}

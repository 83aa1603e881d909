import { isDeepStrictEqual } from 'node:util';
import type { PolicyEffect } from '../../core/api/admin.ts';
import { type ActionKind, kindOf } from '../../core/autonomy.ts';
import { type Policy, policyFor, settingsInForce, type UserPolicy } from '../../core/policy.ts';
import { counted } from '../../core/wording.ts';
import type { Radar } from '../radar.ts';
import type { Space } from '../space.ts';
import { memberOf, type User } from '../store/users.ts';
import { changesBetween } from './changes.ts';
import { checkPolicy } from './text.ts';

type Pair = [before: UserPolicy, after: UserPolicy];

const MOST_NAMED = 10;

const skipsMore = ([before, after]: Pair): boolean =>
  (['skipLabels', 'skipSenders', 'skipFolders'] as const).some((key) =>
    after[key].some((item) => !before[key].includes(item)),
  );

/**
 * Each line is followed by the users whom it would be true of. None rests on anyone's mail, or an admin could learn
 * who writes to whom by trying policies out.
 */
const EFFECTS: Record<string, (pair: Pair) => boolean> = {
  'Radar stops all work for': ([before, after]) => before.enrolled && !after.enrolled,
  'Radar starts working for': ([before, after]) => !before.enrolled && after.enrolled,
  'All outward action stops for': ([before, after]) => !before.paused && after.paused,
  'Outward action resumes for': ([before, after]) => before.paused && !after.paused,
  'The limits on actions that reach outsiders change for': ([before, after]) =>
    !isDeepStrictEqual([before.outsideAutonomy, before.domains], [after.outsideAutonomy, after.domains]),
  'More mail is left unread, and any of its text that is stored is deleted for good, for': skipsMore,
  'The allowed specialists change for': ([before, after]) => !isDeepStrictEqual(before.specialists, after.specialists),
  'Closed tasks and mail past the retention period are deleted for good, starting now, for': ([before, after]) =>
    (after.retentionDays ?? Infinity) < (before.retentionDays ?? Infinity),
  'The folders for registers change for': ([before, after]) =>
    !isDeepStrictEqual(before.registerFolders, after.registerFolders),
  "The organisation's rules change for": ([before, after]) => before.rules !== after.rules,
};

function listed(users: User[]): string {
  const named = users.slice(0, MOST_NAMED).map(({ email }) => email);
  return `${counted(users.length, 'user')}: ${named.join(', ')}${users.length > MOST_NAMED ? ' and others' : ''}`;
}

/**
 * Whether the user's settings in force would differ, and how many of their queued plans could be treated differently.
 * That goes by the kind of action alone, never by whom it reaches.
 */
async function bearingOn(
  space: Space,
  user: User,
  [before, after]: Pair,
): Promise<{ settings: boolean; plans: number }> {
  const chosen = await space.read.account.choices();
  const limits = (policy: UserPolicy, kind: ActionKind): unknown[] => [
    policy.paused || !policy.enrolled,
    settingsInForce(chosen, policy).autonomy[kind],
    policy.outsideAutonomy[kind],
    policy.outsideAutonomy[kind] !== 'auto' && policy.domains,
  ];
  const plans = (await space.read.plans.unfinished()).filter(({ steps }) =>
    steps.some(
      ({ state, action }) =>
        state === 'pending' && !isDeepStrictEqual(limits(before, kindOf(action)), limits(after, kindOf(action))),
    ),
  );
  return { settings: !isDeepStrictEqual(user.settings, settingsInForce(chosen, after)), plans: plans.length };
}

export async function previewPolicy(radar: Radar, policy: Policy): Promise<PolicyEffect> {
  await checkPolicy(policy);
  const current = await radar.store.policies.current();
  const people: { user: User; pair: Pair; settings: boolean; plans: number }[] = [];
  for (const user of await radar.store.users.all()) {
    const space = radar.space(user.id);
    const after = policyFor(policy, current.version + 1, memberOf(user, await space.read.account.standing()));
    const pair: Pair = [await space.read.account.policy(), after];
    people.push({ user, pair, ...(await bearingOn(space, user, pair)) });
  }

  const effects = Object.entries(EFFECTS).flatMap(([words, holds]) => {
    const users = people.filter(({ pair }) => holds(pair)).map(({ user }) => user);
    return users.length > 0 ? `${words} ${listed(users)}.` : [];
  });
  const bound = people.filter(({ settings }) => settings).length;
  const plans = people.reduce((sum, one) => sum + one.plans, 0);
  if (bound > 0) effects.push(`The settings in force change for ${counted(bound, 'user')}.`);
  if (plans > 0) effects.push(`It may bear on ${counted(plans, 'action')} that Radar has queued.`);

  const { groups = [] } = policy;
  const installed = radar.specialists.all.map(({ name }) => name);
  const warnings = [
    ...groups
      .filter(({ name }) => !people.some(({ pair }) => pair[1].groups.includes(name)))
      .map(({ name }) => `None of today's users is in the group ${name}.`),
    ...[...new Set([policy, ...groups].flatMap(({ specialists = [] }) => specialists))]
      .filter((name) => !installed.includes(name))
      .map((name) => `No specialist is called ${name}. These are: ${installed.join(', ')}.`),
  ];
  return { changes: changesBetween(current.policy, policy), effects, warnings };
}

import { z } from 'zod';
import { ACTION_KINDS, type Autonomy, everyKindAt, LEVELS, type Level } from './autonomy.ts';
import { addressSchema } from './properties.ts';
import { type Settings, type Threshold, thresholdSchema } from './settings.ts';

const level = z.enum(LEVELS);
const cap = z.union(
  [level, z.partialRecord(z.enum(ACTION_KINDS), level)],
  `Give ${LEVELS.join(', ')}, alone or for each of ${ACTION_KINDS.join(', ')}`,
);

const name = z.string().trim().min(1).max(200);
const listOf = <Item extends z.ZodType>(item: Item) => z.array(item).max(5000);
const addressOrDomain = z.union(
  [
    addressSchema,
    z
      .string()
      .trim()
      .toLowerCase()
      .regex(/^@[^\s@]+$/, 'Give an address, or a whole domain as @example.com'),
  ],
  'Give an address, or a whole domain as @example.com',
);

/** What can be said for everyone, and again for a group. An unknown key is an error. */
const termsSchema = z
  .strictObject({
    enrolled: z.boolean(),
    paused: z.boolean(),
    minThreshold: thresholdSchema,
    maxAutonomy: cap,
    outsideAutonomy: cap,
    skipLabels: listOf(name),
    skipSenders: listOf(addressOrDomain),
    skipFolders: listOf(name),
    specialists: listOf(name),
    registerFolders: listOf(
      z
        .string()
        .max(1000)
        .regex(/^(?:\/|[a-z]:[\\/]|\\\\)/i, 'Give the full path of a folder'),
    ),
    retentionDays: z.int().min(1).max(36_500),
    rules: z.string().max(100_000),
  })
  .partial();
export type Terms = z.infer<typeof termsSchema>;

const groupSchema = termsSchema
  .extend({ name, members: listOf(addressOrDomain).optional(), entraGroup: z.guid().toLowerCase().optional() })
  .refine(({ members, entraGroup }) => members?.length || entraGroup, 'Give its members, or its entraGroup');
export type PolicyGroup = z.infer<typeof groupSchema>;

/** The organisation's policy as the admin wrote it. */
export const policySchema = termsSchema.extend({
  domains: listOf(
    z
      .string()
      .trim()
      .toLowerCase()
      .regex(/^[^\s@]+\.[^\s@]+$/, 'Give a domain such as example.com'),
  ).optional(),
  groups: z
    .array(groupSchema)
    .max(200)
    .refine((groups) => new Set(groups.map((group) => group.name)).size === groups.length, 'Two groups have one name')
    .optional(),
});
export type Policy = z.infer<typeof policySchema>;

const autonomy = z.record(z.enum(ACTION_KINDS), level);

/** The policy in force for one user. */
export const userPolicySchema = z.object({
  /** 0 until an admin has set one. */
  version: z.int(),
  /** The policy's groups that they are in. */
  groups: z.array(z.string()),
  /** False for someone whom the policy leaves out, or whose account is disabled. */
  enrolled: z.boolean(),
  paused: z.boolean(),
  minThreshold: thresholdSchema,
  maxAutonomy: autonomy,
  outsideAutonomy: autonomy,
  /** More domains whose people are no outsiders, beside that of the user's main address. */
  domains: z.array(z.string()),
  skipLabels: z.array(z.string()),
  skipSenders: z.array(z.string()),
  skipFolders: z.array(z.string()),
  /** The names of those that are allowed. Null allows all. */
  specialists: z.array(z.string()).nullable(),
  /** The server's folders in which their registers may lie. */
  registerFolders: z.array(z.string()),
  retentionDays: z.int().nullable(),
  /** The organisation's rules, in the rule language. */
  rules: z.string(),
});
export type UserPolicy = z.infer<typeof userPolicySchema>;

/** What a policy tells people apart by. `entraGroups` is null while Radar has not been able to read them. */
export interface Member {
  email: string;
  entraGroups: string[] | null;
  disabled: boolean;
}

export const isAmong = (email: string, list: readonly string[]): boolean =>
  list.some((item) => (item.startsWith('@') ? email.endsWith(item) : email === item));

export const stricterLevel = (a: Level, b: Level): Level => (LEVELS.indexOf(a) <= LEVELS.indexOf(b) ? a : b);

export const stricterThreshold = (a: Threshold, b: Threshold): Threshold =>
  a === 'always' || b === 'always' ? 'always' : Math.max(a, b);

const byKind = (levelOf: (kind: keyof Autonomy) => Level): Autonomy =>
  Object.fromEntries(ACTION_KINDS.map((kind) => [kind, levelOf(kind)])) as Autonomy;

export const levelsOf = (given: Terms['maxAutonomy']): Partial<Autonomy> =>
  typeof given === 'string' ? everyKindAt(given) : (given ?? {});

/**
 * A group's word replaces everyone's, and among groups the strictest wins. A pause, rules and what is never read
 * add up. Someone who may or may not be in a group gets the stricter of the two.
 */
export function policyFor(policy: Policy, version: number, { email, entraGroups, disabled }: Member): UserPolicy {
  const { groups = [] } = policy;
  const certain = groups.filter(
    ({ members = [], entraGroup }) => isAmong(email, members) || (entraGroup && entraGroups?.includes(entraGroup)),
  );
  const possible = groups.filter((group) => group.entraGroup && !entraGroups && !certain.includes(group));
  const all: Terms[] = [policy, ...certain, ...possible];

  function strictest<Value>(
    of: (terms: Terms) => Value | undefined,
    open: Value,
    stricter: (a: Value, b: Value) => Value,
  ) {
    const saidBy = (speakers: Terms[]): Value[] => speakers.map(of).filter((value) => value !== undefined);
    const own = saidBy(certain);
    return [...(own.length > 0 ? own : [of(policy) ?? open]), ...saidBy(possible)].reduce(stricter);
  }
  const capOf = (key: 'maxAutonomy' | 'outsideAutonomy'): Autonomy =>
    byKind((kind) => strictest<Level>((terms) => levelsOf(terms[key])[kind], 'auto', stricterLevel));
  const added = (key: 'skipLabels' | 'skipSenders' | 'skipFolders'): string[] => [
    ...new Set(all.flatMap((terms) => terms[key] ?? [])),
  ];

  return {
    version,
    groups: certain.map((group) => group.name),
    enrolled:
      !disabled &&
      strictest(
        (terms) => terms.enrolled,
        true,
        (a, b) => a && b,
      ),
    paused: all.some(({ paused }) => paused),
    minThreshold: strictest<Threshold>((terms) => terms.minThreshold, 0, stricterThreshold),
    maxAutonomy: capOf('maxAutonomy'),
    outsideAutonomy: capOf('outsideAutonomy'),
    domains: policy.domains ?? [],
    skipLabels: added('skipLabels'),
    skipSenders: added('skipSenders'),
    skipFolders: added('skipFolders'),
    specialists: strictest<string[] | null>(
      (terms) => terms.specialists,
      null,
      (a, b) => (a && b ? a.filter((one) => b.includes(one)) : (a ?? b)),
    ),
    registerFolders: strictest<string[]>(
      (terms) => terms.registerFolders,
      [],
      (a, b) => a.filter((folder) => b.includes(folder)),
    ),
    retentionDays: strictest<number | null>(
      (terms) => terms.retentionDays,
      null,
      (a, b) => (a && b ? Math.min(a, b) : (a ?? b)),
    ),
    rules: all.flatMap(({ rules }) => rules?.trim() || []).join('\n\n'),
  };
}

export const allowsSpecialist = ({ specialists }: UserPolicy, specialist: string): boolean =>
  specialists?.includes(specialist) ?? true;

function withThresholds(settings: Settings, change: (value: Threshold, type?: string) => Threshold): Settings {
  const byType = Object.entries(settings.byType).map(([type, limits]) => [
    type,
    limits.threshold === undefined ? limits : { ...limits, threshold: change(limits.threshold, type) },
  ]);
  return { ...settings, threshold: change(settings.threshold), byType: Object.fromEntries(byType) };
}

/** The user's own choices, tightened where the policy is stricter. These are the settings that all of Radar sees. */
export const settingsInForce = (chosen: Settings, { minThreshold, maxAutonomy }: UserPolicy): Settings => ({
  ...withThresholds(chosen, (value) => stricterThreshold(value, minThreshold)),
  autonomy: byKind((kind) => stricterLevel(chosen.autonomy[kind], maxAutonomy[kind])),
});

/** What the user has chosen, after an edit of the settings in force. A value left as the policy made it is no choice. */
export function choicesAfter(edited: Settings, chosen: Settings, policy: UserPolicy): Settings {
  const shown = settingsInForce(chosen, policy);
  const thresholdIn = (settings: Settings, type?: string): Threshold | undefined =>
    type === undefined ? settings.threshold : settings.byType[type]?.threshold;
  return {
    ...withThresholds(edited, (value, type) =>
      value === thresholdIn(shown, type) ? (thresholdIn(chosen, type) ?? value) : value,
    ),
    autonomy: byKind((kind) => (edited.autonomy[kind] === shown.autonomy[kind] ? chosen : edited).autonomy[kind]),
  };
}

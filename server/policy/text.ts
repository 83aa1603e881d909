import { parse, stringify } from 'yaml';
import type { PolicyState } from '../../core/api/admin.ts';
import { messageOf, Refusal } from '../../core/errors.ts';
import { type Policy, policySchema } from '../../core/policy.ts';
import { validate } from '../../core/validate.ts';
import { addressBook } from '../admin/audit-log.ts';
import type { Radar } from '../radar.ts';
import { parser } from '../rules/shelf.ts';

const VERSIONS_SHOWN = 50;

/** Refuses what the schema cannot see. */
export async function checkPolicy({ rules = '', groups = [] }: Policy): Promise<void> {
  if (!rules && !groups.some((group) => group.rules)) return;
  const { readRules } = await parser();
  const shared = readRules(rules);
  const others = shared.rules.map(({ rule }) => rule);
  const faults = [
    { place: 'rules', ...shared },
    ...groups.map(({ name, rules = '' }) => ({ place: `rules of the group ${name}`, ...readRules(rules, others) })),
  ].flatMap(({ place, errors }) =>
    errors.map(({ line, column, message }) => `${place}, line ${line}, column ${column}: ${message}`),
  );
  if (faults.length > 0) throw new Refusal('invalid', faults.slice(0, 5).join(' '));
}

/** YAML, of which JSON is a part. An empty file is refused, since it would lift every limit: `{}` says that. */
export async function parsePolicy(text: string): Promise<Policy> {
  let value: unknown;
  try {
    value = parse(text, { logLevel: 'error' });
  } catch (error) {
    throw new Refusal('invalid', messageOf(error).replace(/:\n[\s\S]*/, ''));
  }
  if (value === null) throw new Refusal('invalid', 'The file is empty. For no policy at all, write {}.');
  const policy = validate(policySchema, value);
  await checkPolicy(policy);
  return policy;
}

export const policyAsYaml = (policy: Policy): string => stringify(policy, { lineWidth: 0 });

export async function policyState(radar: Radar): Promise<PolicyState> {
  const { version, policy } = await radar.store.policies.current();
  const named = await addressBook(radar);
  return {
    version,
    policy,
    yaml: policyAsYaml(policy),
    versions: (await radar.store.policies.versions(VERSIONS_SHOWN)).map((one) => ({ ...one, by: named(one.by) })),
    specialists: radar.specialists.all,
  };
}

import type { PolicyEffect } from '../../../core/api/admin.ts';
import { messageOf, Refusal } from '../../../core/errors.ts';
import type { Policy } from '../../../core/policy.ts';
import { applyPolicy, setPaused } from '../../policy/apply.ts';
import { changesBetween } from '../../policy/changes.ts';
import { previewPolicy } from '../../policy/preview.ts';
import { parsePolicy, policyAsYaml, policyState } from '../../policy/text.ts';
import { readTextFile } from '../../text-file.ts';
import { type AdminOptions, asAdmin } from '../as-admin.ts';
import { hasData } from '../data-folder.ts';
import { print, show } from '../output.ts';

/** A faulty file is input that failed, and no wrong call. */
const readPolicy = (path: string): Promise<Policy> =>
  readTextFile(path)
    .then(parsePolicy)
    .catch((error) => Promise.reject(new Error(`${path}: ${messageOf(error)}`)));

const effectInWords = ({ changes, effects, warnings }: PolicyEffect): string[] => [
  ...changes.map((line) => `  ${line}`),
  ...effects,
  ...warnings.map((line) => `Warning: ${line}`),
];

export async function check(path: string, options: AdminOptions): Promise<void> {
  const policy = await readPolicy(path);
  const effect = hasData(options.data)
    ? await asAdmin(options, ({ radar }) => previewPolicy(radar, policy))
    : { changes: changesBetween({}, policy), effects: [], warnings: [] };
  const verdict = effect.changes.length > 0 ? 'It would change:' : 'It would change nothing.';
  await show(options.json, effect, () => [`${path} is valid. ${verdict}`, ...effectInWords(effect)].join('\n'));
}

export async function apply(path: string, options: AdminOptions): Promise<void> {
  const given = await readPolicy(path);
  await asAdmin({ ...options, create: true }, async (admin) => {
    const current = await admin.radar.store.policies.current();
    // A file that says nothing of it must not end a pause by the way.
    const policy = { ...given, paused: given.paused ?? current.policy.paused };
    const effect = await previewPolicy(admin.radar, policy);
    const version = await applyPolicy(admin, policy, current.version);
    const verdict = version === current.version ? 'Nothing has changed.' : `Version ${version} is in force.`;
    await show(options.json, { version, ...effect }, () => [verdict, ...effectInWords(effect)].join('\n'));
  });
}

export const exportPolicy = (options: AdminOptions & { at?: number }): Promise<void> =>
  asAdmin(options, async ({ radar: { store } }) => {
    const { at } = options;
    const policy = at === undefined ? (await store.policies.current()).policy : await store.policies.get(at);
    if (!policy) throw new Refusal('not-found', `There is no version ${at}. "radar policy history" lists them.`);
    await show(options.json, policy, () => policyAsYaml(policy).trimEnd());
  });

export const history = (options: AdminOptions): Promise<void> =>
  asAdmin(options, async ({ radar }) => {
    const { versions } = await policyState(radar);
    for (const one of versions)
      await show(options.json, one, ({ version, at, by, changes }) =>
        [`${version}  ${at}  ${by}`, ...changes].join('\n   '),
      );
    if (versions.length === 0 && !options.json) await print('No policy has been set.');
  });

export const pause = (paused: boolean, options: AdminOptions): Promise<void> =>
  asAdmin(options, async (admin) =>
    show(options.json, { paused, version: await setPaused(admin, paused) }, () =>
      paused ? 'All outward action is paused.' : 'Radar acts again. It asks each user about what has waited.',
    ),
  );

import { randomUUID } from 'node:crypto';
import { mkdir, rm } from 'node:fs/promises';
import type { InstalledView, Manifest } from '../../core/api/plug-ins.ts';
import { beyond, type Capability } from '../../core/capabilities.ts';
import { messageOf, Refusal } from '../../core/errors.ts';
import { validate } from '../../core/validate.ts';
import { type Admin, audit } from '../admin/admin.ts';
import type { Radar } from '../radar.ts';
import { PlugInFault } from './fault.ts';
import { type Description, descriptionSchema } from './outputs.ts';
import { PlugInProcess } from './process.ts';
import { need } from './queries.ts';
import { schemaFrom } from './schemas.ts';
import { fetchPlugIn } from './source.ts';

// What an admin does with plug-ins. Each change is a row, which every running server picks up.

/** These name who acted in the log. */
const RESERVED = ['user', 'radar'];

/** Fetches into a new folder, which stays only if `use` keeps it. */
async function withFetched<Result>(
  radar: Radar,
  source: string,
  use: (manifest: Manifest, folder: string) => Promise<Result>,
): Promise<Result> {
  const folder = randomUUID();
  const path = radar.plugIns.pathOf(folder);
  await mkdir(path, { recursive: true, mode: 0o700 });
  try {
    const manifest = await fetchPlugIn(source, path);
    if ([...RESERVED, ...radar.specialists.builtIn.map(({ name }) => name)].includes(manifest.name))
      throw new Refusal('invalid', `The name "${manifest.name}" is Radar's own.`);
    const present = (await radar.store.plugIns.get(manifest.name))?.manifest;
    if (present && present.package !== manifest.package)
      throw new Refusal('invalid', `The package ${present.package} has the name "${manifest.name}". Remove it first.`);
    return await use(manifest, folder);
  } finally {
    if (!(await radar.store.plugIns.all()).some((one) => one.folder === folder))
      await rm(path, { recursive: true, force: true, maxRetries: 10 });
  }
}

/** Runs the plug-in once. It has seen no mail yet, so its own error can be shown. */
async function describe({ plugIns }: Radar, { title, capabilities }: Manifest, folder: string): Promise<Description> {
  const process = new PlugInProcess(plugIns.pathOf(folder), plugIns.limits);
  try {
    const description = validate(descriptionSchema, await process.call('describe'));
    for (const schema of [description.contents, description.settings]) schemaFrom(schema);
    if (description.extracts) need(capabilities, 'new-mail');
    if (description.wakesOn?.length || description.watches?.length) need(capabilities, 'tasks');
    return description;
  } catch (error) {
    const cause = (error instanceof PlugInFault && error.detail) || messageOf(error);
    throw new Refusal('invalid', `${title} could not be loaded: ${cause}`);
  } finally {
    await process.stop();
  }
}

export const previewPlugIn = ({ radar }: Admin, source: string): Promise<{ manifest: Manifest; replaces?: Manifest }> =>
  withFetched(radar, source, async (manifest) => ({
    manifest,
    replaces: (await radar.store.plugIns.get(manifest.name))?.manifest,
  }));

/** An upgrade keeps what the version before it was granted. One that fails to load leaves that version running. */
export async function installPlugIn(
  admin: Admin,
  source: string,
  grant: readonly Capability[] | 'all',
): Promise<Manifest> {
  const { radar } = admin;
  return withFetched(radar, source, async (manifest, folder) => {
    const { name, title, version, capabilities } = manifest;
    const former = await radar.store.plugIns.get(name);
    const lacking = grant === 'all' ? [] : beyond(capabilities, [...grant, ...(former?.manifest.capabilities ?? [])]);
    if (lacking.length > 0) throw new Refusal('forbidden', `${title} has not been granted: ${lacking.join(', ')}.`);
    const description = await describe(radar, manifest, folder);
    const [installedAt, since] = [radar.clock(), former?.since ?? radar.clock()];
    await radar.store.plugIns.save({ manifest, description, source, folder, installedAt, since });
    const details = { name, package: manifest.package, version, capabilities: capabilities.join(' ') };
    await audit(admin, 'plug-in', former ? 'upgraded' : 'installed', details);
    await retire(radar, former?.folder);
    return manifest;
  });
}

async function retire({ plugIns }: Radar, folder?: string): Promise<void> {
  await plugIns.sync();
  if (folder) await rm(plugIns.pathOf(folder), { recursive: true, force: true, maxRetries: 10 });
}

/** Users' switches, settings and tasks stay, for the day that it is back. */
export async function removePlugIn(admin: Admin, name: string): Promise<void> {
  const { radar } = admin;
  const installed = await radar.store.plugIns.get(name);
  if (!installed) throw new Refusal('not-found', `There is no plug-in "${name}".`);
  await radar.store.plugIns.remove(name);
  await audit(admin, 'plug-in', 'removed', { name, version: installed.manifest.version });
  await retire(radar, installed.folder);
}

export async function listPlugIns({ radar }: Admin): Promise<InstalledView[]> {
  return (await radar.store.plugIns.all()).map(({ manifest, description, source, installedAt, health }) => ({
    ...manifest,
    ...{ source, installedAt, health, taskTypes: description.taskTypes },
  }));
}

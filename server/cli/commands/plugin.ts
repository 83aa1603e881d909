import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { InstalledView, Manifest } from '../../../core/api/plug-ins.ts';
import { beyond, CAPABILITIES, type Capability } from '../../../core/capabilities.ts';
import { Refusal } from '../../../core/errors.ts';
import { installPlugIn, listPlugIns, previewPlugIn, removePlugIn } from '../../plugin-host/install.ts';
import { type AdminOptions, asAdmin } from '../as-admin.ts';
import { show, warn } from '../output.ts';

const listed = (capabilities: Capability[]): string =>
  capabilities.map((capability) => `\n  ${capability.padEnd(15)}${CAPABILITIES[capability]}`).join('');

const named = ({ title, name, version }: Manifest): string => `${title} (${name}) ${version}`;

function inWords(plugIn: InstalledView): string {
  const { state, restarts, fault } = plugIn.health;
  const trouble = fault ? `. Restarts: ${restarts}. Last fault, at ${fault.at}: ${fault.text}` : '';
  return `${named(plugIn)}: ${state}${trouble}${listed(plugIn.capabilities)}`;
}

export const list = (options: AdminOptions): Promise<void> =>
  asAdmin(options, async (admin) => {
    const plugIns = await listPlugIns(admin);
    for (const plugIn of plugIns) await show(options.json, plugIn, inWords);
    if (plugIns.length === 0) warn('No plug-ins.');
  });

/** Without `--yes`, it installs only what wants nothing new. */
export const add = (given: string, options: AdminOptions & { yes?: boolean }): Promise<void> =>
  asAdmin({ ...options, create: true }, async (admin) => {
    const source = existsSync(given) ? resolve(given) : given;
    if (!options.yes) {
      const { manifest, replaces } = await previewPlugIn(admin, source);
      const wanted = beyond(manifest.capabilities, replaces?.capabilities ?? []);
      if (!replaces || wanted.length > 0) {
        const wishes = wanted.length > 0 ? `, and for users who switch it on asks to:${listed(wanted)}` : '.';
        throw new Refusal('forbidden', `${named(manifest)} runs code on this server${wishes}\nTo agree, add --yes.`);
      }
    }
    const manifest = await installPlugIn(admin, source, options.yes ? 'all' : []);
    await show(options.json, manifest, () => `Installed ${named(manifest)}.${listed(manifest.capabilities)}`);
  });

export const remove = (name: string, options: AdminOptions): Promise<void> =>
  asAdmin(options, async (admin) => {
    await removePlugIn(admin, name);
    await show(options.json, { removed: name }, () => `Removed ${name}. Its open tasks are paused until it is back.`);
  });

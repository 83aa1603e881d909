import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';
import { installPlugIn, listPlugIns } from '../../../server/plugin-host/install.ts';
import { switchSpecialist } from '../../../server/tasks/switches.ts';
import { openRadar, proposal, scratchFolder } from '../harness.ts';

export const EXAMPLE = fileURLToPath(new URL('../../../examples/expense-approvals', import.meta.url));

export const eventually = (read) => expect.poll(read, { timeout: 50_000, interval: 20 });

/** A plug-in's folder. `run` is the body of its specialist's function, and `more` the rest of its definition. */
export function writePlugIn({
  name = 'errands',
  run = '',
  specialist = '',
  more = '',
  capabilities = [],
  code,
  ...fields
} = {}) {
  const folder = join(scratchFolder(), name);
  mkdirSync(folder);
  const manifest = { name: `radar-${name}`, version: '1.0.0', type: 'module', exports: './index.js' };
  const radar = { name, title: name.toUpperCase(), capabilities };
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ ...manifest, radar, ...fields }));
  writeFileSync(
    join(folder, 'index.js'),
    code ??
      `import { definePlugIn, z } from 'radar-assistant';
      export default definePlugIn({
        specialist: {
          taskTypes: ['errand'],
          contents: z.object({ seen: z.array(z.string()).default([]) }),
          recipe: [],
          async run(task, trigger, context) {
            ${run};
            return { contents: { seen: [...task.contents.seen, trigger.kind] } };
          },
          ${specialist}
        },
        ${more}
      });`,
  );
  return folder;
}

/** The harness with a folder for plug-ins. They run from `dist`, so build first. */
export async function workshop({ limits = {}, ...options } = {}) {
  const faults = [];
  const folder = join(scratchFolder(), 'plug-ins');
  const onFault = (_, { message, detail }) => faults.push([message, detail].filter(Boolean).join(' '));
  const h = await openRadar({ plugIns: { folder, onFault, tick: 100, patience: 400, ...limits }, ...options });
  await h.radar.resume();
  const admin = () => ({ radar: h.radar, actor: 'test' });
  const health = async () => (await listPlugIns(admin()))[0].health;
  const tools = {
    admin,
    faults,
    folder,
    health,
    async install(source, grant = 'all') {
      const manifest = await installPlugIn(admin(), source, grant);
      await h.radar.runner.settle();
      return manifest;
    },
    /** Installs it and switches it on. */
    async use(source, settings = {}) {
      const { name, capabilities } = await tools.install(source);
      await h.write((tx) => switchSpecialist(tx, name, { on: true, agreed: capabilities, settings }));
      await eventually(health).toMatchObject({ state: 'running' });
    },
    errand: (fields = {}) => h.receive({ proposals: [proposal({ type: 'errand', ...fields })] }),
    /** Does the work that is due, and gives the first task. */
    settled: () => h.radar.runner.settle().then(h.task),
    notices: async () => (await h.read.notices.list()).map(({ text }) => text).reverse(),
  };
  return Object.assign(h, tools);
}

import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { DAY } from '../../../core/time/instant.ts';
import { listPlugIns, previewPlugIn, removePlugIn } from '../../../server/plugin-host/install.ts';
import { DATABASES, scratchFolder } from '../harness.ts';
import { workshop, writePlugIn } from './workshop.ts';

function pack(folder) {
  const args = ['pack', '--ignore-scripts', '--offline', '--no-update-notifier', '--silent'];
  return join(folder, execFileSync('npm', args, { cwd: folder, encoding: 'utf8' }).trim());
}

/** npm sees a registry on loopback, which holds these packages and no others. */
async function registryOf(tarballs = {}) {
  const server = createServer(({ url }, response) => {
    const [, name, file] = url.split('/');
    if (!tarballs[name]) return response.writeHead(404).end('{}');
    if (file) return response.end(readFileSync(tarballs[name]));
    const { dependencies } = JSON.parse(readFileSync(join(tarballs[name], '../package.json')));
    const version = { name, version: '1.0.0', dependencies, dist: { tarball: `${address}/${name}/package.tgz` } };
    response.setHeader('Content-Type', 'application/json');
    response.end(JSON.stringify({ name, 'dist-tags': { latest: '1.0.0' }, versions: { '1.0.0': version } }));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const address = `http://127.0.0.1:${server.address().port}`;
  for (const name of Object.keys(process.env).filter((name) => /^npm_config_|_proxy$/i.test(name)))
    vi.stubEnv(name, undefined);
  vi.stubEnv('npm_config_registry', address);
  vi.stubEnv('npm_config_noproxy', '127.0.0.1');
  vi.stubEnv('npm_config_cache', scratchFolder());
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close();
  });
}

const touching = (path) => {
  const touch = `node -e "require('fs').writeFileSync(process.argv[1], '')" ${path}`;
  return { preinstall: touch, install: touch, postinstall: touch, prepare: touch };
};

test('a tarball is installed with its dependency, and no script of either runs', async () => {
  const marker = join(scratchFolder(), 'ran');
  const library = writePlugIn({ name: 'words', code: "export const word = 'Noted';", scripts: touching(marker) });
  const plugIn = writePlugIn({
    run: "return { progress: (await import('radar-words')).word }",
    scripts: touching(marker),
    dependencies: { 'radar-words': '1.0.0' },
    peerDependencies: { 'radar-assistant': '*' },
  });
  // `npm pack` may run `prepare` whatever it is told.
  const [tarball, packedLibrary] = [plugIn, library].map(pack);
  rmSync(marker, { force: true });
  await registryOf({ 'radar-words': packedLibrary });
  const h = await workshop();
  await h.use(tarball);
  await h.errand();
  expect((await h.task()).progress).toBe('Noted');
  expect(existsSync(marker)).toBe(false);
});

test('a package is installed by its name, and one that the registry lacks is named', async () => {
  await registryOf({ 'radar-errands': pack(writePlugIn()) });
  const h = await workshop();
  expect(await h.install('radar-errands@^1.0.0')).toMatchObject({ name: 'errands', version: '1.0.0' });
  await expect(h.install('radar-absent')).rejects.toThrow('the registry has no such package');
});

test('what cannot be installed is refused with its cause, and leaves nothing behind', async () => {
  const h = await workshop();
  const refusals = [
    [join(scratchFolder(), 'absent'), 'is no folder, no .tgz file and no name'],
    ['git+file:///nowhere', 'is no folder'],
    ['--global', 'is no folder'],
    [scratchFolder(), 'Its package.json cannot be used'],
    [writePlugIn({ radar: undefined }), 'this is no plug-in for Radar'],
    [writePlugIn({ capabilities: ['everything'] }), 'radar.capabilities.0'],
    [writePlugIn({ name: 'user' }), "is Radar's own"],
    [writePlugIn({ name: 'scheduling' }), "is Radar's own"],
    [
      writePlugIn({ code: "export default {}; throw new Error('No licence key')" }),
      'could not be loaded: No licence key',
    ],
    [writePlugIn({ code: 'export default {}' }), 'with a specialist or an extract function'],
    [writePlugIn({ more: 'extract: () => []' }), '"new-mail", which it did not declare'],
    [writePlugIn({ more: "settings: z.object({ a: z.object({}).meta({ title: 'A' }) })" }), '"a" has a title, but'],
  ];
  for (const [source, cause] of refusals) await expect(h.install(source)).rejects.toThrow(cause);
  await expect(h.install(writePlugIn({ capabilities: ['send', 'thread'] }), ['thread'])).rejects.toThrow(
    'granted: send',
  );
  expect(readdirSync(h.folder)).toEqual([]);
  expect(await listPlugIns(h.admin())).toEqual([]);
});

test('a preview runs no code, reads a package.json with a byte order mark, and keeps nothing', async () => {
  const h = await workshop();
  const folder = writePlugIn({ code: 'throw new Error()', capabilities: ['send'] });
  writeFileSync(join(folder, 'package.json'), `\ufeff${readFileSync(join(folder, 'package.json'))}\r\n`);
  expect((await previewPlugIn(h.admin(), folder)).manifest.capabilities).toEqual(['send']);
  expect(readdirSync(h.folder)).toEqual([]);
});

test("a link in a plug-in's folder is not copied", async () => {
  const [h, folder] = [await workshop(), writePlugIn()];
  symlinkSync(scratchFolder(), join(folder, 'elsewhere'));
  await h.install(folder);
  const copy = join(h.folder, readdirSync(h.folder)[0], 'node_modules/radar-errands');
  expect(readdirSync(copy).sort()).toEqual(['index.js', 'package.json']);
});

describe.each(DATABASES)('on %s', (database) => {
  test('an upgrade takes over running tasks and upgrades their contents, and a broken one changes nothing', async () => {
    const h = await workshop({ database });
    const wake =
      "return { contents: { seen: ['first'] }, effects: [{ kind: 'wake', key: 'k', at: '2027-03-05T00:00:00Z' }] }";
    await h.use(writePlugIn({ run: wake }));
    await h.errand();
    await expect(h.install(writePlugIn({ version: '2.0.0', code: 'no code' }))).rejects.toThrow('could not be loaded');
    await h.install(
      writePlugIn({ version: '2.0.1', specialist: "upgrades: [({ seen }) => ({ seen: [...seen, 'upgraded'] })]" }),
    );
    await h.restart();
    await h.wait(DAY);
    expect(await h.task()).toMatchObject({ state: 'RUNNING', contents: { seen: ['first', 'upgraded', 'woken'] } });
    expect(readdirSync(h.folder)).toHaveLength(1);

    await removePlugIn(h.admin(), 'errands');
    const audit = await h.radar.store.audit.list({ kind: 'plug-in' }, { offset: 0, limit: 9 });
    expect(audit.map(({ what }) => what)).toEqual(['removed', 'upgraded', 'installed']);
    expect(readdirSync(h.folder)).toEqual([]);
  });
});

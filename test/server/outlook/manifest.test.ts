import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DomUtils, parseDocument } from 'htmlparser2';
import { expect, test } from 'vitest';
import { manifestFor } from '../../../server/outlook/manifest.ts';
import { radar } from '../cli/radar.ts';
import { scratchFolder } from '../harness.ts';

const ORIGIN = 'https://radar.corp.example:8443';
const inRepository = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url));
const manifest = parseDocument(manifestFor(new URL(ORIGIN)), { xmlMode: true });
const all = (name, within = manifest) => DomUtils.getElementsByTagName(name, within.children);
const child = (parent, name) => parent.children.find((one) => one.name === name);
const texts = (name) => all(name).map(DomUtils.textContent);
const having = (attribute, within) => DomUtils.findAll(({ attribs }) => attribute in attribs, within.children);

function pixelsOf(url) {
  const png = inRepository(`addin/public${new URL(url).pathname}`);
  expect(png.toString('latin1', 1, 4)).toBe('PNG');
  expect(png.readUInt32BE(16)).toBe(png.readUInt32BE(20));
  return png.readUInt32BE(16);
}

test('manifest.xml is what the command writes', async () => {
  expect((await radar('manifest')).stdout).toBe(String(inRepository('manifest.xml')));
});

test('the command writes one for any HTTPS address, under an id of its own', async () => {
  const out = join(scratchFolder(), 'company.xml');
  expect((await radar('manifest', '--public-url', ORIGIN, '--out', out)).status).toBe(0);
  expect(readFileSync(out, 'utf8')).toBe(manifestFor(new URL(ORIGIN)));
  expect(texts('Id')).toEqual([expect.stringMatching(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/)]);
  expect(String(inRepository('manifest.xml'))).not.toContain(texts('Id')[0]);
});

test.each([
  ['http://radar.corp.example', 'only from https://'],
  ['https://corp.example/radar', 'from the root'],
])('%s is refused', async (url, cause) => {
  expect(await radar('manifest', '--public-url', url)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(cause),
  });
});

test('every address is the HTTPS origin given', () => {
  const values = [
    ...having('DefaultValue', manifest).map(({ attribs }) => attribs.DefaultValue),
    ...texts('AppDomain'),
  ];
  expect(new Set(values.filter((value) => value.includes('//')).map((url) => new URL(url).origin))).toEqual(
    new Set([ORIGIN]),
  );
});

test.each([0, 1])('in override %i, resource ids resolve, are all used, and keep to their lengths', (index) => {
  const override = all('VersionOverrides')[index];
  const resources = having('id', child(override, 'Resources'));
  const used = new Set(having('resid', child(override, 'Hosts')).map(({ attribs }) => attribs.resid));
  expect(resources.map(({ attribs }) => attribs.id).sort()).toEqual([...used].sort());
  for (const { attribs, parent } of resources) {
    expect(attribs.id.length).toBeLessThanOrEqual(32);
    expect(attribs.DefaultValue.length).toBeLessThanOrEqual(parent.name === 'bt:ShortStrings' ? 125 : 250);
  }
});

test('every icon is a PNG of the size that it is declared as', () => {
  expect(pixelsOf(all('IconUrl')[0].attribs.DefaultValue)).toBe(64);
  expect(pixelsOf(all('HighResolutionIconUrl')[0].attribs.DefaultValue)).toBe(128);
  const urls = new Map(having('id', manifest).map(({ attribs }) => [attribs.id, attribs.DefaultValue]));
  const icons = all('Icon').map((icon) => all('bt:Image', icon).map(({ attribs }) => attribs));
  for (const { size, scale = 1, resid } of icons.flat()) expect(pixelsOf(urls.get(resid))).toBe(size * scale);
  expect(new Set(icons.map((icon) => icon.map(({ size, scale = 1 }) => `${size}x${scale}`).join(' ')))).toEqual(
    new Set(['16x1 32x1 80x1', '25x1 25x2 25x3 32x1 32x2 32x3 48x1 48x2 48x3']),
  );
});

test('it reads, composes, pins and runs on phones, with the least that Outlook can grant', () => {
  const newest = all('VersionOverrides')[1];
  const pinning = all('ExtensionPoint', newest).map((point) => [
    point.attribs['xsi:type'],
    all('SupportsPinning', point).length,
  ]);
  expect(Object.fromEntries(pinning)).toEqual({
    MessageReadCommandSurface: 1,
    MessageComposeCommandSurface: 1,
    MobileMessageReadCommandSurface: 0,
  });
  expect(all('bt:Sets', newest)[0].attribs.DefaultMinVersion).toBe('1.5');
  expect(texts('Permissions')).toEqual(['ReadItem']);
});

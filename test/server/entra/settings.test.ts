import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { allowsFeature, GRAPH_FEATURES } from '../../../server/built-ins.ts';
import { readCredential } from '../../../server/entra/credentials.ts';
import { permissionsFor } from '../../../server/entra/permissions.ts';
import { readSettings, VARIABLE_NAMES } from '../../../server/entra/settings.ts';
import { scratchFolder } from '../harness.ts';
import { clientCertificate } from './certificates.ts';

const settingsWith = (changes = {}) =>
  readSettings({
    RADAR_TENANT_ID: randomUUID(),
    RADAR_CLIENT_ID: randomUUID(),
    RADAR_PUBLIC_URL: 'https://radar.corp.example',
    ...changes,
  });

test.each([
  [{ RADAR_CLIENT_ID: '' }, /Set RADAR_CLIENT_ID/],
  [{ RADAR_TENANT_ID: 'common' }, /RADAR_TENANT_ID: Give the GUID/],
  [{ RADAR_PUBLIC_URL: 'http://radar.corp.example' }, /RADAR_PUBLIC_URL: .*https/],
  [{ RADAR_PUBLIC_URL: 'https://corp.example/radar' }, /RADAR_PUBLIC_URL: .*without a path/],
  [{ RADAR_LOGIN_URL: 'login' }, /RADAR_LOGIN_URL: .*https/],
  [{ RADAR_FEATURES: 'send,fly' }, /"fly" is not one of readMail/],
  [{ RADAR_CLOUD: 'moon' }, /RADAR_CLOUD/],
  [{ HTTPS_PROXY: 'proxy:8080' }, /HTTPS_PROXY/],
])('%o is refused by name', (changes, cause) => {
  expect(() => settingsWith(changes)).toThrow(cause);
});

test('a national cloud sets both hosts', () => {
  expect(settingsWith({ RADAR_CLOUD: 'us-dod' })).toMatchObject({
    loginUrl: 'https://login.microsoftonline.us',
    graphUrl: 'https://dod-graph.microsoft.us',
  });
});

test('a credential that cannot work is refused by name', async () => {
  const [one, other] = [await clientCertificate(), await clientCertificate()];
  const reading = (changes) => () => readCredential(settingsWith(changes).variables);
  expect(reading({})).toThrow(/Set one of/);
  expect(reading({ ...one.env, RADAR_CLIENT_SECRET: 'too' })).toThrow(/Set one of/);
  expect(reading({ RADAR_CLIENT_CERTIFICATE: join(scratchFolder(), 'none.pem') })).toThrow(/cannot be read \(ENOENT/);
  expect(reading({ ...one.env, RADAR_CLIENT_KEY: other.path })).toThrow(/does not belong/);
});

test('the docs list every setting, and every feature with its default and permission', () => {
  const page = (name) => readFileSync(new URL(`../../../docs/${name}.md`, import.meta.url), 'utf8').replace(/ +/g, ' ');
  for (const name of VARIABLE_NAMES) expect(page('install-connected')).toContain(`\`${name}\``);
  for (const [name, { delegated, required }] of Object.entries(GRAPH_FEATURES)) {
    const standing = required ? 'always' : settingsWith().features.includes(name) ? 'on' : 'off';
    expect(page('security')).toContain(`| \`${name}\` | ${standing} | \`${delegated}\` |`);
  }
});

test('by default Radar can neither send mail nor change a calendar', () => {
  const names = permissionsFor(settingsWith()).map(({ name }) => name);
  expect(names.filter((name) => /Send|Write/.test(name))).toEqual(['Mail.ReadWrite']);
});

test('the permissions serve every chosen feature, and none of them can be spared', () => {
  const choices = fc.subarray(Object.keys(GRAPH_FEATURES));
  fc.assert(
    fc.property(choices, fc.constantFrom(undefined, randomUUID()), (features, groupId) => {
      const namesFor = (chosen) => permissionsFor({ features: chosen, groupId }).map(({ name }) => name);
      const serves = (names) => features.every((feature) => allowsFeature(names, feature));
      const names = namesFor(features);
      const spare = names.filter((name) => !namesFor([]).includes(name) && serves(names.filter((one) => one !== name)));
      return serves(names) && spare.length === 0;
    }),
    { seed: 1 },
  );
});

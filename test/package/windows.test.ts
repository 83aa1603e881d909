// What Radar does for Windows, as far as another system can show it.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isStrangeShare } from '../../connectors/registers/file.ts';
import { outwait } from '../../server/rename.ts';
import { writePrivateFile } from '../../server/secrets/private-file.ts';
import { radar } from '../server/cli/radar.ts';
import { scratchFolder } from '../server/harness.ts';

test('a passing fault is outwaited, but no other, and not for ever', () => {
  const folder = scratchFolder();
  let tries = 0;
  const read = (name) => () => {
    if (++tries === 3) writeFileSync(join(folder, 'late'), '');
    readFileSync(join(folder, name));
  };
  outwait(['ENOENT'], read('late'), [1, 1, 1, 1]);
  expect(tries).toBe(3);
  expect(() => outwait(['EBUSY'], read('never'), [1, 1])).toThrow(/ENOENT/);
  expect(tries).toBe(4);
  expect(() => outwait(['ENOENT'], read('never'), [1, 1])).toThrow(/ENOENT/);
  expect(tries).toBe(7);
});

test('a secret that cannot take its place leaves no copy', () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'token'));
  expect(() => writePrivateFile(join(folder, 'token'), 'secret')).toThrow();
  expect(readdirSync(folder)).toEqual(['token']);
});

test('settings are read as PowerShell writes them', async () => {
  const data = scratchFolder();
  writeFileSync(join(data, 'radar.env'), '\uFEFFRADAR_PUBLIC_URL=https://radar.corp.example\r\n', 'utf16le');
  expect((await radar('setup', '--data', data)).stdout).toContain('brk-multihub://radar.corp.example');
});

test.each([
  [String.raw`C:\site\staff.csv`, false],
  [String.raw`\\FILES\web\data\staff.csv`, false],
  [String.raw`\\other\web\data\staff.csv`, true],
  ['//other/web/staff.csv', true],
  [String.raw`\\?\UNC\other\web\staff.csv`, true],
])('%s is on a share that the admin has not named: %s', (path, strange) =>
  expect(isStrangeShare(path, [String.raw`C:\site`, String.raw`\\files\web\data`])).toBe(strange),
);

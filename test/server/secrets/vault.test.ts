import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Keyring, newKey } from '../../../server/secrets/keyring.ts';
import { Vault } from '../../../server/secrets/vault.ts';
import { openRadar, scratchFolder } from '../harness.ts';

async function openVault() {
  const { radar, space } = await openRadar();
  const folder = scratchFolder();
  return {
    id: space.userId,
    keyFile: join(folder, 'encryption-keys'),
    vault: (keys = '') => new Vault(radar.store, folder, keys),
  };
}

test('a sealed secret opens whole, unaltered and for its owner, or not at all', () => {
  const keyring = new Keyring(newKey(), 'keys');
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme', minLength: 1 }), fc.integer({ min: 1, max: 3 }), (secret, index) => {
      const sealed = keyring.seal(secret, 'ada');
      const parts = sealed.split('.');
      const altered = parts.with(index, (parts[index][0] === 'A' ? 'B' : 'A') + parts[index].slice(1)).join('.');
      expect(keyring.open(sealed, 'ada')).toBe(secret);
      expect(keyring.seal(secret, 'ada')).not.toBe(sealed);
      expect([
        keyring.open(sealed, 'bo'),
        keyring.open(altered, 'ada'),
        keyring.open(sealed.slice(0, -6), 'ada'),
      ]).toEqual([null, null, null]);
    }),
    { seed: 1 },
  );
});

test('a running server follows a rotation, after which the old key is of no use', async () => {
  const { id, keyFile, vault } = await openVault();
  const running = vault();
  await running.set(id, 'secret');
  const oldKey = readFileSync(keyFile, 'utf8');
  expect(await vault().rotate()).toEqual({ resealed: 1, unreadable: 0 });
  expect(await running.get(id)).toBe('secret');
  expect(readFileSync(keyFile, 'utf8')).not.toContain(oldKey);
  expect(await vault(oldKey).get(id)).toBeNull();
});

test('a rotation that was cut short loses nothing', async () => {
  const { id, keyFile, vault } = await openVault();
  await vault().set(id, 'secret');
  writeFileSync(keyFile, `${newKey()}\n${readFileSync(keyFile, 'utf8')}`);
  expect(await vault().get(id)).toBe('secret');
  expect(await vault().rotate()).toEqual({ resealed: 1, unreadable: 0 });
});

test('keys that are given from outside rotate too', async () => {
  const { id, vault } = await openVault();
  const [older, newer] = [newKey(), newKey()];
  await vault(older).set(id, 'secret');
  await expect(vault(older).rotate()).rejects.toThrow(/NEW,OLD/);
  await vault(`${newer},${older}`).rotate();
  expect(await vault(newer).get(id)).toBe('secret');
  expect(() => vault('password')).toThrow(/RADAR_ENCRYPTION_KEYS must hold keys of 32 bytes/);
});

test('a lost key costs the secret, and is reported', async () => {
  const { id, keyFile, vault } = await openVault();
  await vault().set(id, 'secret');
  rmSync(keyFile);
  expect(await vault().get(id)).toBeNull();
  expect(await vault().rotate()).toEqual({ resealed: 0, unreadable: 1 });
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../../core/errors.ts';
import type { Slot } from '../store/memory.ts';
import type { Store } from '../store/store.ts';
import { Keyring, newKey } from './keyring.ts';
import { createPrivateFile, writePrivateFile } from './private-file.ts';

export const SEALED: Slot<string | null> = { key: 'secrets.sealed', initial: null };

export interface Rotation {
  resealed: number;
  /** Secrets that no key opens. Their users have to sign in again. */
  unreadable: number;
}

/**
 * One encrypted secret for each user. The keys are read under the user's lock each time, so they can be rotated
 * while the server runs.
 */
export class Vault {
  private readonly keyFile: string;

  /** Without `givenKeys`, Radar keeps a key of its own in the folder. */
  constructor(
    private readonly store: Store,
    folder: string,
    private readonly givenKeys?: string,
  ) {
    this.keyFile = join(folder, 'encryption-keys');
    if (!givenKeys) createPrivateFile(this.keyFile, `${newKey()}\n`);
    this.keyring(); // A bad key stops the start, not the first sign-in.
  }

  get(userId: string): Promise<string | null> {
    return this.store.write(userId, async ({ memory }) => {
      const sealed = await memory.get(SEALED);
      return sealed && this.keyring().open(sealed, userId);
    });
  }

  set(userId: string, secret: string): Promise<void> {
    return this.store.write(userId, ({ memory }) => memory.set(SEALED, this.keyring().seal(secret, userId)));
  }

  remove(userId: string): Promise<void> {
    return this.store.write(userId, ({ memory }) => memory.set(SEALED, null));
  }

  /** Seals everything under a new key. The old keys go last, so a crash half way loses nothing. */
  async rotate(): Promise<Rotation> {
    if (this.givenKeys) {
      if (this.keyring().size > 1) return this.reseal();
      throw new Refusal('invalid', 'Set RADAR_ENCRYPTION_KEYS to "NEW,OLD", restart Radar, and run this again.');
    }
    const key = `${newKey()}\n`;
    writePrivateFile(this.keyFile, key + readFileSync(this.keyFile, 'utf8'));
    const rotation = await this.reseal();
    writePrivateFile(this.keyFile, key);
    return rotation;
  }

  private keyring(): Keyring {
    return this.givenKeys
      ? new Keyring(this.givenKeys, 'RADAR_ENCRYPTION_KEYS')
      : new Keyring(readFileSync(this.keyFile, 'utf8'), this.keyFile);
  }

  private async reseal(): Promise<Rotation> {
    const rotation = { resealed: 0, unreadable: 0 };
    for (const { id } of await this.store.users.all()) {
      await this.store.write(id, async ({ memory }) => {
        const sealed = await memory.get(SEALED);
        if (!sealed) return;
        const keyring = this.keyring();
        const secret = keyring.open(sealed, id);
        if (secret !== null) await memory.set(SEALED, keyring.seal(secret, id));
        rotation[secret === null ? 'unreadable' : 'resealed']++;
      });
    }
    return rotation;
  }
}

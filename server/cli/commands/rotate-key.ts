import { Vault } from '../../secrets/vault.ts';
import { hasData, openDataFolder } from '../data-folder.ts';
import { plural, show, warn } from '../output.ts';

export async function rotateKey(options: { data: string; json?: boolean }): Promise<void> {
  if (!hasData(options.data)) throw new Error(`There is no Radar data in ${options.data}.`);
  const givenKeys = process.env.RADAR_ENCRYPTION_KEYS;
  const radar = await openDataFolder(options.data);
  try {
    const rotation = await new Vault(radar.store, options.data, givenKeys).rotate();
    await show(
      options.json,
      rotation,
      ({ resealed }) => `Encrypted the credentials of ${plural(resealed, 'user')} anew.`,
    );
    if (rotation.unreadable > 0) {
      warn(
        `No key opens the credentials of ${plural(rotation.unreadable, 'user')}, who must sign in or connect again.`,
      );
    } else if (givenKeys) warn('You can now remove all but the first key from RADAR_ENCRYPTION_KEYS.');
  } finally {
    await radar.close();
  }
}

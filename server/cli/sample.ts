import { rm } from 'node:fs/promises';
import { systemClock } from '../../core/time/instant.ts';
import type { Zone } from '../../core/time/local-time.ts';
import { lookForChanges } from '../attend.ts';
import { loadLocalConnector } from '../built-ins.ts';
import { readAllAsNew } from '../intake/sync.ts';
import type { Radar, RadarOptions } from '../radar.ts';
import { addRegister, ownFolderOf, REGISTERS } from '../registers/registers.ts';
import { openDataFolder, sqliteIn } from './data-folder.ts';
import { storageIn } from './storage.ts';

/** Radar on the sample organisation, with its mail read. Today's sample is kept as the user left it. */
export async function openSample(
  folder: string,
  timeZone: Zone,
  options: Partial<RadarOptions> = {},
  which: 'EVERYDAY' | 'CRISIS' = 'EVERYDAY',
): Promise<Radar> {
  const { SAMPLE_USER, isFreshSample, sampleConnector, [which]: sample } = await loadLocalConnector();
  const storage = storageIn(folder);
  if (!isFreshSample(storage, (options.clock ?? systemClock)(), timeZone))
    await rm(folder, { recursive: true, force: true });

  // Invented mail stays out of an organisation's database.
  const radar = await openDataFolder(folder, { connect: () => connector, location: sqliteIn(folder), ...options });
  const space = radar.space((await radar.store.users.enrol({ ...SAMPLE_USER, timeZone, sample: true })).id);
  const connector = sampleConnector(storage, radar.clock, timeZone, () => space.write(lookForChanges), sample);
  if ((await space.read.memory.get(REGISTERS)).length === 0 && (await space.read.mail.count({})) === 0) {
    for (const [name, csv] of Object.entries(sample.registers?.(radar.clock(), timeZone) ?? {})) {
      const file = `${ownFolderOf(space)}/${name.toLowerCase().replaceAll(' ', '-')}.csv`;
      storage.write(file, csv);
      await addRegister(space, { name, path: file });
    }
  }
  if ((await space.read.mail.count({})) === 0) await space.write(readAllAsNew);
  await radar.resume();
  await radar.runner.settle();
  return radar;
}

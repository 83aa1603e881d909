import type { Manifest, PlugInHealth } from '../../core/api/plug-ins.ts';
import type { Instant } from '../../core/time/instant.ts';
import type { Description } from '../plugin-host/outputs.ts';
import { type Database, recordOf } from './tables.ts';

export interface Installed {
  manifest: Manifest;
  description: Description;
  /** As the admin gave it. */
  source: string;
  /** The name of the folder with this version's files. */
  folder: string;
  installedAt: Instant;
  /** When its first version was installed. */
  since: Instant;
}

const NOT_STARTED: PlugInHealth = { state: 'stopped', restarts: 0 };

/** The plug-ins on this server, with their health as the running server last wrote it. */
export class PlugIns {
  constructor(private readonly db: Database) {}

  /** The first to be installed comes first. */
  async all(): Promise<(Installed & { health: PlugInHealth })[]> {
    const rows = await this.db.selectFrom('plug_ins').selectAll().orderBy('since').orderBy('name').execute();
    return rows.map((row) => ({ ...recordOf<Installed>(row), health: JSON.parse(row.health) }));
  }

  async get(name: string): Promise<Installed | undefined> {
    return (await this.all()).find(({ manifest }) => manifest.name === name);
  }

  async save(installed: Installed): Promise<void> {
    const { manifest, folder, since } = installed;
    const values = { folder, since, record: JSON.stringify(installed), health: JSON.stringify(NOT_STARTED) };
    await this.db
      .insertInto('plug_ins')
      .values({ name: manifest.name, ...values })
      .onConflict((conflict) => conflict.column('name').doUpdateSet(values))
      .execute();
  }

  async setHealth(folder: string, health: PlugInHealth): Promise<void> {
    await this.db
      .updateTable('plug_ins')
      .set({ health: JSON.stringify(health) })
      .where('folder', '=', folder)
      .execute();
  }

  async remove(name: string): Promise<void> {
    await this.db.deleteFrom('plug_ins').where('name', '=', name).execute();
  }
}

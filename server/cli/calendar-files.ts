import { inZone } from '../../core/time/local-time.ts';
import { lookForChanges } from '../attend.ts';
import { loadImportedConnector } from '../built-ins.ts';
import { BY_USER, type Space } from '../space.ts';
import { startWatches } from '../tasks/dispatch.ts';
import { warn } from './output.ts';
import { storageIn } from './storage.ts';

/** Loads the user's calendar from files, and has open meetings planned against it. */
export async function importCalendars(
  space: Space,
  paths: string[],
  folder: string,
): Promise<{ entries: number; failed: number }> {
  const { loadCalendars } = await loadImportedConnector();
  const user = await space.read.account.get();
  const { entries, until = space.now, damaged } = loadCalendars(paths, storageIn(folder), user, space.now);
  for (const { source, cause } of damaged) warn(`${source}: ${cause}`);
  if (entries !== null) {
    warn(
      until > space.now
        ? `Radar knows your calendar until ${inZone(until, user.timeZone).toPlainDate()}.`
        : 'The calendar covers only dates that have passed, so Radar cannot tell when you are free. Export it again.',
    );
    await space.write(async (tx) => {
      await tx.record('calendar.changed', BY_USER, null, { change: 'loaded' });
      await startWatches(tx);
      await lookForChanges(tx);
    });
  }
  return { entries: entries ?? 0, failed: damaged.length };
}
